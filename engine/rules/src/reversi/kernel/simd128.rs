//! The kernel for WebAssembly. Its vectors shift both lanes alike, so the second lane holds the
//! board upside down, where the opposite directions also run toward higher bits.

use std::arch::wasm32::*;

use super::Kernel;
use super::portable::{Portable, past_runs};
use super::rays::{FLANKABLE, STEPS};
use crate::reversi::{Board, Square};

#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Kernel for Simd128 {
    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        let inner = board.opponent & FLANKABLE[0];
        let (mover, opponent) = (both_ways_up(board.mover), both_ways_up(board.opponent));
        let mut moves = u64x2_splat(0);
        for direction in 1..4 {
            let (step, discs) =
                (STEPS[direction], v128_and(opponent, u64x2_splat(FLANKABLE[direction])));
            let pairs = v128_and(discs, u64x2_shl(discs, step));
            let mut runs = v128_and(discs, u64x2_shl(mover, step));
            runs = v128_or(runs, v128_and(discs, u64x2_shl(runs, step)));
            runs = v128_or(runs, v128_and(pairs, u64x2_shl(runs, 2 * step)));
            runs = v128_or(runs, v128_and(pairs, u64x2_shl(runs, 2 * step)));
            moves = v128_or(moves, u64x2_shl(runs, step));
        }
        // A carry runs along a row to the square past each run.
        let right = inner.wrapping_add(inner & (board.mover << 1));
        let left = past_runs(board.mover, inner, |bits, steps| bits >> steps);
        (merged(moves) | right | left) & board.empties()
    }

    /// Counting leading zeros does more here than vectors, which have no such instruction.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        Portable.flips(board, square)
    }

    #[inline(always)]
    fn dot_products<const RELU: bool, const N: usize>(
        self,
        rows: [&[i16; N]; 8],
        vector: &[i16; N],
    ) -> [i32; 8] {
        let load = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
        let mut sums = [0; 8];
        for (sum, row) in sums.iter_mut().zip(rows) {
            let mut lanes = i32x4_splat(0);
            for (left, right) in row.as_chunks().0.iter().zip(vector.as_chunks().0) {
                let left = if RELU { i16x8_max(load(left), i16x8_splat(0)) } else { load(left) };
                lanes = i32x4_add(lanes, i32x4_dot_i16x8(left, load(right)));
            }
            lanes = i32x4_add(lanes, i32x4_shuffle::<2, 3, 0, 1>(lanes, lanes));
            *sum = i32x4_extract_lane::<0>(lanes).wrapping_add(i32x4_extract_lane::<1>(lanes));
        }
        sums
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

#[inline(always)]
fn both_ways_up(bits: u64) -> v128 {
    let both = u64x2_splat(bits);
    u8x16_shuffle::<0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0>(both, both)
}

#[inline(always)]
fn merged(lanes: v128) -> u64 {
    let turned =
        u8x16_shuffle::<15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0>(lanes, lanes);
    u64x2_extract_lane::<0>(v128_or(lanes, turned))
}
