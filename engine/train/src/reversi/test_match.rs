//! A quick match between two models, which tells whether a round has gained strength.

use std::cmp::Ordering;

use heibai_rules::reversi::Board;
use heibai_search::reversi_training::{Model, ModelSearcher, random_move};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::quick_searcher;
use crate::random_stream;

const DEPTH: u32 = 4;
const SOLVED_EMPTIES: u32 = 10;
const OPENING_PLIES: usize = 8;

/// The challenger's share of the points from `pairs` random openings, each played from both sides.
pub fn score(
    challenger: &Model,
    previous: &Model,
    pairs: usize,
    seed: u64,
    progress: &ProgressBar,
) -> f64 {
    let play_pair = |searchers: &mut [ModelSearcher; 2], pair: usize| {
        let mut rng = random_stream(seed, &[pair as u64]);
        let opening = (0..OPENING_PLIES).fold(Board::START, |board, _| {
            random_move(board, &mut rng).map_or(board, |square| board.play(square))
        });
        progress.inc(1);
        half_points(searchers, opening, 0) + half_points(searchers, opening, 1)
    };
    let searchers = || [challenger, previous].map(quick_searcher);
    let total: u32 = (0..pairs).into_par_iter().map_init(searchers, play_pair).sum();
    f64::from(total) / (4 * pairs) as f64
}

/// What the first analyst gets from one game, in which analyst number `mover` starts.
fn half_points(searchers: &mut [ModelSearcher; 2], mut board: Board, mut mover: usize) -> u32 {
    searchers.iter_mut().for_each(ModelSearcher::forget);
    while !board.is_over() {
        let empties = board.empty_count();
        let depth = if empties <= SOLVED_EMPTIES { empties } else { DEPTH };
        board = match board.moves() {
            0 => board.pass(),
            _ => board.play(searchers[mover].search(board, depth).square),
        };
        mover = 1 - mover;
    }
    match if mover == 0 { board } else { board.pass() }.final_margin().cmp(&0) {
        Ordering::Greater => 2,
        Ordering::Equal => 1,
        Ordering::Less => 0,
    }
}
