//! The endgame solver.
//!
//! Every search here is a null-window test: is the mover's final margin above a threshold? Margins
//! are even and thresholds odd, so there is no tie, and the opponent's threshold is the negation. A
//! result above the threshold is a lower bound, and one below it is an upper bound.
//!
//! The fewer the empty squares, the cheaper a node must be: [`deep`] uses the table, ProbCut and
//! an [`ordering`] by search, [`shallow`] orders moves by a [`policy`] or by mobility, and [`last`]
//! by parity.

mod deep;
mod last;
pub(super) mod last_flip;
mod node;
mod ordering;
pub(super) mod policy;
mod shallow;
mod shallow_table;
pub(super) mod stability;

pub use shallow_table::ShallowTable;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
