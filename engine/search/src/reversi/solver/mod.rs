//! The search to the end of the game.
//!
//! Every search here asks one question: is the mover's final margin above a threshold? Margins are
//! even and thresholds odd, so there is no tie, and the opponent's threshold is just the negation.
//! An answer above the threshold is a lower bound, and one below it is an upper bound.
//!
//! The closer the end, the less a node can afford: [`far`] uses every tool, [`near`] orders moves
//! by mobility alone, and [`last`] only tries the empty squares in turn.

mod far;
mod last;
pub(super) mod last_flip;
mod near;
pub(super) mod stability;
mod turn;

pub use near::NearEndTable;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
