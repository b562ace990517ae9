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
mod last_flip;
mod near;
mod stability;

pub use near::NearEndTable;
