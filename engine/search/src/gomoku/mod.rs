//! Gomoku and Renju: the three styles, the levels and the opening book.
//!
//! [`player`] turns a request into a move. For the best style it runs an [`analysis`], whose
//! threads call the [`alpha_beta`] search on a [`field`] of line [`patterns`]. Leaves are judged by
//! [`tactics`], by a search of continuous [`fours`] and by a small network, in [`net`].

mod alpha_beta;
mod analysis;
mod bench;
mod book;
mod cell;
mod classic;
mod entry;
mod field;
mod fours;
mod greedy;
mod hash;
mod levels;
mod moves;
mod net;
mod openings;
mod patterns;
mod player;
mod score;
mod shape;
mod spot;
mod tactics;
#[cfg(test)]
mod tests;
pub mod training;
mod worker;

pub(crate) use bench::bench;
pub(crate) use openings::balanced_opening;
pub(crate) use player::choose_move;
