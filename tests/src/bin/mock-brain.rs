//! A Gomocup engine for tests. It plays the first empty point, with a quirk of some real engine.

#![forbid(unsafe_code)]

use std::io;

use clap::{Parser, ValueEnum};
use heibai_protocol::gomocup::{Command, Reply};
use heibai_rules::{GameKind, Point, Variant};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Quirk {
    /// Say nothing to ABOUT
    Nameless,
    /// Know neither ABOUT nor RESTART
    Minimal,
    /// Call itself Rapfi, and lose the line after each move
    DeafAfterMove,
    /// Suggest each move, and not play it
    Suggesting,
    /// Refuse every size but 15
    OneSize,
}

#[derive(Parser)]
struct Mock {
    #[arg(value_enum)]
    quirk: Quirk,
}

fn main() -> io::Result<()> {
    let Mock { quirk } = Mock::parse();
    let mut variant = Variant::new(GameKind::Gomoku);
    // `BOARD` adds to these without clearing them, as it does in PentaZen.
    let mut taken: Vec<Point> = Vec::new();
    let mut is_deaf = false;
    println!("Mock 1.0, a banner");
    for line in io::stdin().lines() {
        let command = Command::parse(&line?).expect("the client's lines are well formed");
        if std::mem::take(&mut is_deaf) {
            continue;
        }
        match (&command, quirk) {
            (Command::About, Quirk::DeafAfterMove) => println!("name=\"Rapfi\""),
            (Command::About | Command::Restart, Quirk::Minimal) => println!("UNKNOWN"),
            (&Command::Start(size), Quirk::OneSize) if size != 15 => println!("ERROR only 15"),
            (Command::Start(_) | Command::Restart, _) => {
                if let Command::Start(size) = command {
                    variant = variant.with_size(size).expect("the size is one of ours");
                }
                taken.clear();
                println!("OK");
            }
            (Command::Stone(stone), _) if taken.contains(&stone.point) => println!("ERROR taken"),
            (Command::Stone(stone), _) => taken.push(stone.point),
            (Command::Turn(point), _) => taken.push(*point),
            (Command::End, _) => break,
            _ => {}
        }
        if matches!(command, Command::Begin | Command::Turn(_) | Command::Done) {
            let point = variant.points().find(|at| !taken.contains(at)).expect("a point is empty");
            println!("MESSAGE thinking of 1,1");
            if quirk == Quirk::Suggesting {
                println!("{}", Reply::Suggest(point));
            } else {
                taken.push(point);
                println!("{}", Reply::Move(point));
            }
            is_deaf = quirk == Quirk::DeafAfterMove;
        }
    }
    Ok(())
}
