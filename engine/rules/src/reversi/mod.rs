//! Reversi on bitboards: bit 0 is a1 at the top left, and bit 63 is h8.

mod board;
mod kernel;
mod obf;
mod perft;
mod position;
mod square;
mod symmetry;

pub use board::Board;
#[doc(hidden)]
pub use kernel::{Kernel, KernelTask, Portable};
pub use obf::Problem;
pub use position::Position;
pub use square::{Square, Squares};
pub use symmetry::Symmetry;

use crate::kind::Definition;
use crate::{Capabilities, RuleSet};

pub(crate) const DEFINITION: Definition = Definition {
    name: "reversi",
    smallest_size: 8,
    default_size: 8,
    largest_size: 8,
    rule_sets: &[RuleSet::Standard],
    skips_column_i: false,
    numbers_rows_from_top: true,
    capabilities: Capabilities {
        free_pass: false,
        komi: false,
        handicap: false,
        captures: false,
        flips: true,
        score: true,
        territory: false,
    },
};
