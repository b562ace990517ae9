//! Go: a search with a network, a search with playouts, the levels, and dead stones.
//!
//! [`evaluator`] chooses between the two searches. [`puct`] is the one with a network. The other is
//! Monte Carlo tree search with RAVE: [`player`] runs a [`search`], whose [`worker`]s grow a
//! [`tree`] by the [`parameters`] and [`priors`], and evaluate each leaf with a [`playout`] on a
//! fast [`board`]. Both share the [`root`], and [`passing`] decides when either passes or resigns.

mod bench;
mod board;
mod dead_stones;
mod evaluator;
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
mod puct;
mod replies;
mod reuse;
mod root;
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
pub use evaluator::GoEvaluator;
pub(crate) use evaluator::{Memory, choose_move, judge, playing_network};
pub(crate) use openings::balanced_opening;
pub(crate) use parameters::TUNABLES;
pub(crate) use puct::TUNABLES as PUCT_TUNABLES;
