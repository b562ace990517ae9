//! Zobrist hashing, for the table.

use heibai_rules::{Color, Variant};

use super::cell::{CELLS, Cell};
use super::patterns::{RULE_SETS, index_of};
use crate::table::Key;

const WHITE_TO_MOVE: u128 = random_bits(2 * CELLS);

static STONES: [[u128; CELLS]; 2] = {
    let (mut hashes, mut i) = ([[0; CELLS]; 2], 0);
    while i < 2 * CELLS {
        hashes[i / CELLS][i % CELLS] = random_bits(i);
        i += 1;
    }
    hashes
};

/// A hash of the stones, the size and the rules.
#[derive(Clone, Copy)]
pub struct Hash(u128);

impl Hash {
    pub fn of_empty_board(variant: Variant) -> Self {
        let number = RULE_SETS.len() * usize::from(variant.size()) + index_of(variant.rules());
        Self(random_bits(2 * CELLS + 1 + number))
    }

    #[inline(always)]
    pub fn with(self, cell: Cell, color: Color) -> Self {
        Self(self.0 ^ STONES[color.index()][cell.index()])
    }

    #[inline(always)]
    pub fn key(self, mover: Color) -> Key {
        let bits = if mover == Color::Black { self.0 } else { self.0 ^ WHITE_TO_MOVE };
        Key { bucket: (bits >> 64) as u64, check: bits as u64 }
    }
}

/// Two outputs of SplitMix64.
const fn random_bits(index: usize) -> u128 {
    const fn mix(step: usize) -> u128 {
        let bits = (step as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ bits >> 31) as u128
    }
    mix(2 * index + 1) << 64 | mix(2 * index + 2)
}
