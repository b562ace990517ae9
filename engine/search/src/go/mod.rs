//! Go: the three styles, the levels, and the judgement of dead stones.
//!
//! [`player`] turns a request into a move. It runs an [`analysis`], whose [`worker`]s grow a
//! [`tree`] by its [`recipe`] and [`priors`], and finish each line with a [`playout`] on a fast
//! [`board`]. A [`survey`] of plain playouts tells who holds what, and [`ending`] when to pass.

mod analysis;
mod bench;
mod board;
mod death;
mod ending;
mod features;
mod greedy;
mod keepsake;
mod ladder;
mod levels;
mod liberties;
mod model;
mod motives;
mod openings;
mod player;
mod playout;
mod priors;
mod recipe;
mod scoring;
mod shapes;
mod survey;
mod tactics;
#[cfg(test)]
mod tests;
pub mod training;
mod tree;
mod vertex;
mod worker;

pub(crate) use bench::bench;
pub(crate) use keepsake::Keepsake;
pub(crate) use model::Model;
pub(crate) use openings::balanced_opening;
pub(crate) use player::choose_move;
pub(crate) use survey::judge;
