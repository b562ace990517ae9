//! Makes the weights and books that the searches embed, by self-play.

#![forbid(unsafe_code)]

mod go;
mod gomoku;
mod least_squares;
mod progress;
mod reversi;
mod workspace;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Makes the weights and books that Heibai embeds. The same command and seed give the same files,
/// with any number of threads, and a run that was killed goes on where it stopped.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Threads to use [default: one for each core]
    #[arg(long, global = true)]
    threads: Option<usize>,

    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Learn Reversi's linear weights and ProbCut margins in rounds of self-play
    ReversiWeights(reversi::rounds::Options),
    /// Learn the network that corrects Reversi's embedded linear weights
    ReversiNetwork(reversi::network::Options),
    /// Learn the move ordering of Reversi's solver
    ReversiPolicy(reversi::policy::Options),
    /// Build Reversi's opening book with the embedded weights
    ReversiBook(reversi::book::Options),
    /// Print Reversi endgames from self-play as OBF, for tuning and benchmarks
    ReversiPositions(reversi::positions::Options),
    /// Print balanced openings of eight moves for Reversi
    ReversiOpenings(reversi::openings::Options),
    /// Learn Gomoku's and Renju's networks in rounds of self-play
    GomokuWeights(gomoku::rounds::Options),
    /// Build Gomoku's opening book with the embedded weights
    GomokuBook(gomoku::book::Options),
    /// Learn Go's playout and prior weights in rounds of self-play
    GoWeights(go::rounds::Options),
    /// Play varied games of Go for network/distil.py, which runs this itself
    GoGames(go::teacher_games::Options),
}

fn main() -> Result<()> {
    let Arguments { threads, task } = Arguments::parse();
    rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build_global()?;
    match task {
        Task::ReversiWeights(options) => reversi::rounds::train(&options),
        Task::ReversiNetwork(options) => reversi::network::train(&options),
        Task::ReversiPolicy(options) => reversi::policy::train(&options),
        Task::ReversiBook(options) => reversi::book::build(&options),
        Task::ReversiPositions(options) => reversi::positions::print(&options),
        Task::ReversiOpenings(options) => reversi::openings::print(&options),
        Task::GomokuWeights(options) => gomoku::rounds::train(&options),
        Task::GomokuBook(options) => gomoku::book::build(&options),
        Task::GoWeights(options) => go::rounds::train(&options),
        Task::GoGames(options) => go::teacher_games::serve(&options),
    }
}

/// An independent stream of random numbers for each path below a seed. Work that draws from its
/// own stream comes out the same on any thread, and after any restart.
fn random_stream(seed: u64, path: &[u64]) -> fastrand::Rng {
    let descend = |seed, &step: &u64| fastrand::Rng::with_seed(seed).u64(..) ^ step;
    fastrand::Rng::with_seed(path.iter().fold(seed, descend)).fork()
}
