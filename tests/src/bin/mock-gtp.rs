//! A Go engine for tests. It has the commands that it is told, passes, and prints an analysis in
//! KataGo's form for a 2x2 board.

#![forbid(unsafe_code)]

use std::{env, io};

const REQUIRED: &str =
    "protocol_version name list_commands boardsize clear_board komi play genmove";

/// The moves are out of order, one only mirrors another, and some fields are unknown to us.
const REPORT: &str = "info move B1 visits 30 utility -0.5 winrate 0.25 scoreLead -1.5 prior 0.125 \
    order 2 pv B1 pvVisits 30 \
    info move A2 visits 70 winrate 0.75 scoreMean 2.25 scoreStdev 9 prior 0.5 order 0 pv A2 pass \
    info move B2 visits 70 winrate 0.75 scoreLead 2.25 isSymmetryOf A2 order 1 pv \
    rootInfo visits 101 winrate 0.5 ownership 1 0.5 0 -0.25";

fn main() -> io::Result<()> {
    let commands: Vec<_> =
        REQUIRED.split(' ').map(str::to_owned).chain(env::args().skip(1)).collect();
    let mut is_analysing = false;
    for line in io::stdin().lines() {
        let line = line?;
        if std::mem::take(&mut is_analysing) {
            println!();
        }
        match line.split(' ').next().unwrap_or_default() {
            "quit" => break,
            name if !commands.iter().any(|known| known == name) => println!("? unknown command\n"),
            "list_commands" => println!("= {}\n", commands.join("\n")),
            "genmove" => println!("= PASS\n"),
            "fixed_handicap" => println!("= G7 C3\n"),
            "final_status_list" => println!("= A1\nB2\n"),
            "kata-genmove_analyze" => println!("=\n{REPORT}\nplay A2\n"),
            "kata-analyze" if line.contains("allow") => println!("? no such option\n"),
            "kata-analyze" => {
                is_analysing = true;
                println!("=\n{REPORT}");
            }
            _ => println!("=\n"),
        }
    }
    Ok(())
}
