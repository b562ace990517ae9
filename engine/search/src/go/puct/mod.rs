//! Go with a network: PUCT search, as in AlphaZero and KataGo.
//!
//! [`player`] turns a request into a move. Its [`search`] grows a [`tree`] of [`leaf`] evaluations,
//! in which [`selection`] chooses by prior and utility. [`judge`] finds the dead stones, and
//! [`rollouts`] settle the doubtful ones.

mod judge;
mod leaf;
mod levels;
mod player;
mod rollouts;
mod search;
mod selection;
mod tree;

pub use judge::{dead_stones, judge};
pub use player::{Memory, choose_move};
pub use rollouts::ownership_by_rollouts;
pub use selection::TUNABLES;
