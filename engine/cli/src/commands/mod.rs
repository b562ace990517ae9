//! The subcommands, a file each.

mod bench;
mod matches;
mod perft;
mod report;
mod solve;

use anyhow::Result;

use crate::flags::Flags;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the lines of play of some length, to check and time move generation
    Perft(perft::Arguments),
    /// Find the exact score of each Reversi position in an OBF file
    Solve(solve::Arguments),
    /// Do a fixed search, and print the code path, the node count and the speed
    Bench,
    /// Play engines against each other
    Match(Box<matches::Arguments>),
    /// Give the result of a match from its files
    Report(report::Arguments),
}

impl Command {
    pub fn run(self, flags: &Flags) -> Result<()> {
        match self {
            Self::Perft(arguments) => perft::run(&arguments, flags),
            Self::Solve(arguments) => solve::run(&arguments, flags),
            Self::Bench => bench::run(flags),
            Self::Match(arguments) => matches::run(&arguments, flags),
            Self::Report(arguments) => report::run(&arguments),
        }
    }
}
