//! Go: Monte Carlo tree search with RAVE and learned priors, the levels, and dead stones.
//!
//! [`player`] turns a request into a move. It runs a [`search`], whose [`worker`]s grow a [`tree`]
//! by the [`parameters`] and [`priors`], and evaluate each leaf with a [`playout`] on a fast
//! [`board`]. Playouts from the root estimate [`ownership`], and [`passing`] decides when to pass
//! or resign.

mod bench;
mod board;
mod dead_stones;
mod features;
mod greedy;
mod ladder;
mod levels;
mod liberties;
mod model;
mod openings;
mod ownership;
mod parameters;
mod passing;
mod patterns;
mod player;
mod playout;
mod priors;
mod replies;
mod reuse;
mod scoring;
mod search;
mod tactics;
#[cfg(test)]
mod tests;
pub mod training;
mod tree;
mod vertex;
mod worker;

pub(crate) use bench::bench;
pub(crate) use model::Model;
pub(crate) use openings::balanced_opening;
pub(crate) use ownership::judge;
pub(crate) use parameters::TUNABLES;
pub(crate) use player::choose_move;
pub(crate) use reuse::TreeReuse;
