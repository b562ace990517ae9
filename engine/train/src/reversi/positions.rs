//! Endgames from self-play, so that the solver can be tuned and timed on fresh positions.

use std::io::Write;

use anyhow::Result;
use heibai_rules::Color;
use heibai_rules::reversi::Position;
use heibai_search::reversi_training::Model;

use super::quick_searcher;
use super::self_play::{SelfPlay, play_game};
use crate::random_stream;

#[derive(clap::Args)]
pub struct Options {
    /// Empty squares. Several numbers, with commas between them, are taken in turn
    #[arg(long, required = true, value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=50))]
    empties: Vec<u32>,
    /// Positions to print
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// Seed of every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

const SELF_PLAY: SelfPlay = SelfPlay { depth: 4, solved_empties: 0 };

pub fn print(options: &Options) -> Result<()> {
    let mut searcher = quick_searcher(Model::embedded());
    let mut rng = random_stream(options.seed, &[]);
    let mut out = std::io::stdout().lock();
    for &empties in options.empties.iter().cycle().take(options.count) {
        let games = std::iter::repeat_with(|| play_game(&mut searcher, SELF_PLAY, &mut rng));
        let found = games.flatten().find(|turn| turn.board.empty_count() == empties);
        if let Some(turn) = found {
            writeln!(out, "{};", Position::new(turn.board, Color::Black).obf())?;
        }
    }
    Ok(())
}
