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
