//! Gomoku and Renju: the three styles, the levels and the opening book.
//!
//! [`player`] turns a request into a move. For the best style it runs iterative [`deepening`],
//! whose threads call the [`alpha_beta`] search on a [`board`] of line [`patterns`]. Leaves are
//! evaluated by static [`tactics`], by a [`vcf`] search and by a small network, in [`net`].

mod alpha_beta;
mod bench;
mod board;
mod book;
mod cell;
mod cell_state;
mod classic;
mod correction;
mod deepening;
mod entry;
mod greedy;
mod hash;
mod history;
mod levels;
mod moves;
mod net;
mod opening_steps;
mod openings;
mod parameters;
mod patterns;
mod player;
mod prover;
mod score;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;
pub mod training;
mod vcf;
mod worker;

pub(crate) use bench::bench;
pub(crate) use history::History;
pub(crate) use opening_steps::choose_step;
pub(crate) use openings::balanced_opening;
pub(crate) use parameters::TUNABLES;
pub(crate) use player::{book_moves, choose_move, forced_win};
pub use prover::Threats;
