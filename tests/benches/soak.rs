//! A long run of fast games in one engine process, with its memory watched.

use clap::Parser;
use heibai_tests::{Soak, resident_kib};

/// Memory is reported for each of so many parts of the run.
const PARTS: usize = 10;
/// How much more the second half may take than the first, for the allocator's variation.
const MOST_GROWTH: f64 = 1.1;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 20_000)]
    games: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { games, seed, .. } = Arguments::parse();
    let mut soak = Soak::start(seed);
    let play_a_part = |part| {
        let mut most = 0;
        while soak.tally.games < games * part / PARTS {
            soak.play_a_game();
            most = most.max(resident_kib(soak.process()).unwrap_or(0));
        }
        println!("{:?}, at most {:.1} MiB", soak.tally, most as f64 / 1024.0);
        most
    };
    let memory: Vec<_> = (1..=PARTS).map(play_a_part).collect();
    let most = |parts: &[u64]| parts.iter().copied().max().unwrap_or(0) as f64;
    let (early, late) = memory.split_at(PARTS / 2);
    assert!(most(late) <= MOST_GROWTH * most(early), "the engine's memory grew");
}
