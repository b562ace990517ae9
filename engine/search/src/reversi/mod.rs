//! Reversi: the three styles, the exact solver and the opening book.
//!
//! [`player`] turns a request into a move. For the best style it runs iterative [`deepening`],
//! whose [`worker`]s call the [`midgame`] search and, near the end of the game, the endgame
//! [`solver`].

mod bench;
mod book;
mod candidates;
mod classic;
mod deepening;
mod entry;
mod eval;
mod evaluation;
#[cfg(test)]
mod fast_paths;
mod greedy;
mod levels;
mod midgame;
mod openings;
mod parameters;
mod player;
mod probcut;
mod pruning;
mod root;
mod score;
mod score_cache;
mod solver;
mod split;
mod time_share;
pub mod training;
mod worker;

pub(crate) use bench::bench;
pub(crate) use openings::balanced_opening;
pub(crate) use parameters::TUNABLES;
pub(crate) use player::{book_moves, choose_move, nodes_to_solve, solve};

const CORNERS: u64 = 0x8100_0000_0000_0081;
