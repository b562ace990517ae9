//! One thread's table of recent small searches. It stays in the cache, whereas a probe of the shared
//! table would cost more than it saves.

use std::hint::select_unpredictable;

use heibai_rules::reversi::Board;

use crate::reversi::entry::folded_product;
use crate::reversi::score::{INFINITY, Margin};

const SLOTS: usize = 1 << 14;

/// A slot is a hash above a byte for the bound: its margin, plus one if it is a lower bound. The
/// index is another hash, so a probe mistakes one position for another about once in 2^56.
#[derive(Default)]
pub struct ShallowTable(Option<Box<[u64; SLOTS]>>);

impl ShallowTable {
    /// A bound that decides the test, or else [`INFINITY`]. A hit cannot be predicted, and this
    /// lets the caller go on without a branch.
    #[inline(always)]
    pub fn cutoff(&mut self, board: Board, threshold: Margin) -> Margin {
        let slot = *self.slot(board);
        let (bound, is_lower) = (Margin::from(slot as i8 & !1), slot & 1 == 1);
        let decides = (slot & !0xff == check(board)) & ((bound > threshold) == is_lower);
        select_unpredictable(decides, bound, INFINITY)
    }

    #[inline(always)]
    pub fn store(&mut self, board: Board, bound: Margin, threshold: Margin) {
        *self.slot(board) = check(board) | u64::from(bound as u8) | u64::from(bound > threshold);
    }

    #[inline(always)]
    fn slot(&mut self, board: Board) -> &mut u64 {
        let mixed =
            (board.mover ^ board.opponent.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &mut self.0.get_or_insert_with(Self::empty_slots)[(mixed >> (64 - SLOTS.ilog2())) as usize]
    }

    /// An upper bound of 64 is true of every position.
    #[cold]
    fn empty_slots() -> Box<[u64; SLOTS]> {
        vec![64; SLOTS].try_into().expect("the length is the array's")
    }
}

#[inline(always)]
fn check(board: Board) -> u64 {
    folded_product(board.mover ^ 0x243f_6a88_85a3_08d3, board.opponent ^ 0x1319_8a2e_0370_7344)
        & !0xff
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_decides_only_the_tests_that_it_lies_beyond() {
        let (mut table, board) = (ShallowTable::default(), Board::START);
        for bound in [-62, -2, 0, 62] {
            table.store(board, bound, bound - 1);
            assert_eq!([-1, 1].map(|step| table.cutoff(board, bound + step)), [bound, INFINITY]);
            table.store(board, bound, bound + 1);
            assert_eq!([-1, 1].map(|step| table.cutoff(board, bound + step)), [INFINITY, bound]);
            assert_eq!(table.cutoff(board.pass(), bound + 1), INFINITY);
        }
    }
}
