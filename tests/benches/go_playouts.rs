//! Playouts a second in Go beside another program, the two taking turns on an empty board.

use std::path::PathBuf;

use clap::Parser;
use heibai_tests::{engine, median, run};

#[derive(Parser)]
struct Arguments {
    /// The command of a GTP engine on one thread. {} in it stands for the playouts
    #[arg(long)]
    peer: Option<String>,
    /// The folder in which the peer runs
    #[arg(long, default_value = ".")]
    peer_dir: PathBuf,
    /// What follows the peer's speed on its standard error
    #[arg(long, default_value = "games/s")]
    unit: String,
    /// How often each program runs
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { peer: Some(peer), peer_dir, unit, rounds, .. } = Arguments::parse() else {
        return eprintln!("passed over: give --peer (see docs/benchmarks.md)");
    };
    for (size, playouts) in [(9, 20_000), (19, 5_000)] {
        let mut ratios = Vec::new();
        for round in 1..=rounds {
            let flags = ["--game", "go", "--network", "none", "--size", &size.to_string()];
            let ours = run(engine().args(flags), format!("go nodes {playouts}\n")).lines.join(" ");
            let ours = speed(&ours, |[word, number]| (word == "nps").then_some(number));

            let mut command = heibai_tests::peer(&peer, &playouts.to_string(), &peer_dir);
            let theirs =
                run(&mut command, format!("boardsize {size}\nclear_board\ngenmove b\nquit\n"))
                    .errors;
            let theirs = speed(&theirs, |[number, word]| (word == unit).then_some(number));
            println!("{size}x{size}, round {round}: heibai {ours}, peer {theirs}");
            ratios.push(ours / theirs);
        }
        println!("{size}x{size}: {:.2} times the peer's playouts (median)", median(ratios));
    }
}

/// The last number that `pick` finds in two neighbouring words.
fn speed<'a>(text: &'a str, pick: impl Fn([&'a str; 2]) -> Option<&'a str>) -> f64 {
    let words: Vec<_> = text.split(|it: char| it.is_whitespace() || "(),".contains(it)).collect();
    let found = words.array_windows().rev().find_map(|&pair| pick(pair)?.parse().ok());
    found.unwrap_or_else(|| panic!("no speed in: {text}"))
}
