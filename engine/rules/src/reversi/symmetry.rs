//! The eight ways to turn and mirror the board.

use super::{Board, Square};

/// A rotation or reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    mirror_columns: bool,
    mirror_rows: bool,
    /// Applied last.
    transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = {
        let mut all = [Self { mirror_columns: false, mirror_rows: false, transpose: false }; 8];
        let mut i = 0;
        while i < 8 {
            all[i] =
                Self { mirror_columns: i & 1 != 0, mirror_rows: i & 2 != 0, transpose: i >= 4 };
            i += 1;
        }
        all
    };

    /// Where a square goes.
    pub const fn square(self, square: Square) -> Square {
        Square::first_of(self.bits(square.bit()))
    }

    /// Where a board's discs go.
    pub const fn board(self, board: Board) -> Board {
        Board { mover: self.bits(board.mover), opponent: self.bits(board.opponent) }
    }

    const fn bits(self, mut bits: u64) -> u64 {
        if self.mirror_columns {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.mirror_rows {
            bits = bits.swap_bytes();
        }
        if self.transpose {
            bits = swap_bits(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = swap_bits(bits, 0x0000_cccc_0000_cccc, 14);
            bits = swap_bits(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        bits
    }
}

impl Board {
    /// The one board that stands for this one and its seven images.
    pub fn canonical(self) -> Self {
        Symmetry::ALL.iter().fold(self, |least, symmetry| least.min(symmetry.board(self)))
    }
}

/// Exchanges the bits under `mask` with those `distance` places above them.
const fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ (bits >> distance)) & mask;
    bits ^ differing ^ (differing << distance)
}
