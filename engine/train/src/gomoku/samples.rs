//! Positions with their training targets.

use std::collections::HashMap;

use heibai_rules::{Game, Variant};
use heibai_search::gomoku_training::{Cell, Inputs, SearchBoard};

use super::record::Record;

pub struct Sample {
    pub inputs: Inputs,
    pub win_rate: f32,
    /// An index into the candidates, unless every move loses.
    pub best: Option<usize>,
}

/// Replays games. It keeps a board of each variant, as a new one is slow to make.
#[derive(Default)]
pub struct Sampler(HashMap<Variant, SearchBoard>);

impl Sampler {
    /// Appends those of a game's searched positions that `keep` accepts.
    pub fn add(&mut self, game: &Record, mut keep: impl FnMut() -> bool, out: &mut Vec<Sample>) {
        let empty = || SearchBoard::of(&Game::new(game.variant));
        let board = self.0.entry(game.variant).or_insert_with(empty);
        for turn in &game.turns {
            if let Some(best) = turn.best
                && keep()
            {
                let (inputs, win_rate) = (board.inputs(), turn.win_rate);
                let best = inputs.candidates.iter().position(|(cell, _)| cell.point() == best);
                out.push(Sample { inputs, win_rate, best: best.filter(|_| win_rate > 0.0) });
            }
            board.play(Cell::at(turn.played));
        }
        game.turns.iter().for_each(|_| board.undo());
    }
}
