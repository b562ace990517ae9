//! `perft`: counts the leaves of the game tree, on one thread and with no table.

use std::time::Instant;

use anyhow::{Context, Result};
use heibai_rules::Position;

use crate::eprint_line;
use crate::flags::{Flags, WrongUsage};
use crate::print_line;
use crate::session::per_second;

const EXAMPLES: &str = "\
Examples:
  heibai-engine perft 9
  heibai-engine perft 4 --fen \"8/8/8/3ox3/3xxx2/8/8/8 o\"
  heibai-engine perft 3 --game go --size 9";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Plies to play. A pass is a ply
    depth: u8,
    /// The position to count from, as a FEN or an OBF board [default: the start]
    #[arg(long, allow_hyphen_values = true)]
    fen: Option<String>,
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<()> {
    let session = flags.session()?;
    let position = match &arguments.fen {
        Some(fen) => Position::from_fen(session.variant(), fen)
            .with_context(|| WrongUsage("--fen".to_owned()))?,
        None => session.position().clone(),
    };
    let (path, started) = (session.code_path(), Instant::now());
    let leaves = position.perft(arguments.depth, path);
    let elapsed = started.elapsed();
    let speed = per_second(leaves, elapsed);
    eprint_line(format_args!("{path}: {} ms, {speed} leaves a second", elapsed.as_millis()));
    Ok(print_line(leaves)?)
}
