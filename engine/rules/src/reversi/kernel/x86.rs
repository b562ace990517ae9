//! The vector kernels, with one of the four lines through a square in each 64-bit lane.

#![allow(unsafe_code, reason = "calls code that needs instructions checked at run time")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Kernel;
use super::rays::{FLANKABLE, RAYS, STEPS};
use crate::CodePath;
use crate::reversi::{Board, Square};

/// Proof that the CPU has AVX2 and, if `AVX512` is set, AVX-512 too.
#[derive(Clone, Copy)]
pub(super) struct Vector<const AVX512: bool>(());

pub(super) type Avx2 = Vector<false>;
pub(super) type Avx512 = Vector<true>;

impl<const AVX512: bool> Vector<AVX512> {
    pub fn new() -> Option<Self> {
        let path = if AVX512 { CodePath::Avx512 } else { CodePath::Avx2 };
        path.is_supported().then_some(Self(()))
    }
}

impl<const AVX512: bool> Kernel for Vector<AVX512> {
    #[inline(always)]
    fn moves(self, board: Board) -> u64 {
        // SAFETY: `self` exists only on a CPU with AVX2.
        unsafe { moves(board) }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> u64 {
        // SAFETY: `self` exists only on a CPU with AVX2.
        unsafe { flips(board, square) }
    }

    #[inline(always)]
    fn dot_products<const RELU: bool, const N: usize>(
        self,
        rows: [&[i16; N]; 8],
        vector: &[i16; N],
    ) -> [i32; 8] {
        // SAFETY: `self` exists only on a CPU with AVX2.
        unsafe { dot_products::<RELU, N>(rows, vector) }
    }

    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        // SAFETY: `new` checked each feature that the chosen function enables.
        unsafe { if AVX512 { with_avx512(body) } else { with_avx2(body) } }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512vl")]
fn with_avx512<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[inline]
#[target_feature(enable = "avx2")]
fn moves(board: Board) -> u64 {
    let (one, two) = (steps(1), steps(2));
    let anchors = splat(board.mover);
    let discs = _mm256_and_si256(splat(board.opponent), lanes(FLANKABLE));
    let forward_pairs = _mm256_and_si256(discs, _mm256_sllv_epi64(discs, one));
    let backward_pairs = _mm256_srlv_epi64(forward_pairs, one);

    let mut forward = _mm256_and_si256(discs, _mm256_sllv_epi64(anchors, one));
    let mut backward = _mm256_and_si256(discs, _mm256_srlv_epi64(anchors, one));
    forward = extend(forward, discs, _mm256_sllv_epi64(forward, one));
    backward = extend(backward, discs, _mm256_srlv_epi64(backward, one));
    for _ in 0..2 {
        forward = extend(forward, forward_pairs, _mm256_sllv_epi64(forward, two));
        backward = extend(backward, backward_pairs, _mm256_srlv_epi64(backward, two));
    }
    let ends = _mm256_or_si256(_mm256_sllv_epi64(forward, one), _mm256_srlv_epi64(backward, one));
    merge_lanes(ends) & board.empties()
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(board: Board, square: Square) -> u64 {
    let (mover, opponent) = (splat(board.mover), splat(board.opponent));
    let rays = &RAYS[square.index()];

    // Subtracting one carries through the opponent's discs to the first square that is not one.
    let ray = lanes(rays.forward);
    let stops = _mm256_andnot_si256(opponent, ray);
    let borrowed = _mm256_xor_si256(stops, _mm256_add_epi64(stops, splat(u64::MAX)));
    let through_stop = _mm256_and_si256(borrowed, ray);
    let run = _mm256_andnot_si256(mover, through_stop);
    let forward = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, through_stop), run);

    // No carry runs backward. The nearest square is the highest bit, so a comparison tells
    // whether an own disc comes before any gap, and a smear hides all that lies behind it.
    let ray = lanes(rays.backward);
    let anchors = _mm256_and_si256(mover, ray);
    let gaps = _mm256_xor_si256(_mm256_andnot_si256(opponent, ray), anchors);
    let mut hidden = anchors;
    for distance in [1, 2, 4] {
        hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, steps(distance)));
    }
    let anchored_ray = _mm256_and_si256(ray, _mm256_cmpgt_epi64(anchors, gaps));
    let backward = _mm256_andnot_si256(hidden, anchored_ray);

    merge_lanes(_mm256_or_si256(forward, backward))
}

#[inline]
#[target_feature(enable = "avx2")]
fn dot_products<const RELU: bool, const N: usize>(
    rows: [&[i16; N]; 8],
    vector: &[i16; N],
) -> [i32; 8] {
    // SAFETY: the two types have one size, and every bit pattern is valid in both.
    let load = |values: &[i16; 16]| unsafe { transmute::<[i16; 16], __m256i>(*values) };
    let lanes = |index: usize| {
        let mut sums = _mm256_setzero_si256();
        for (left, right) in rows[index].as_chunks().0.iter().zip(vector.as_chunks().0) {
            let left = if RELU {
                _mm256_max_epi16(load(left), _mm256_setzero_si256())
            } else {
                load(left)
            };
            sums = _mm256_add_epi32(sums, _mm256_madd_epi16(left, load(right)));
        }
        sums
    };
    let low = _mm256_hadd_epi32(
        _mm256_hadd_epi32(lanes(0), lanes(1)),
        _mm256_hadd_epi32(lanes(2), lanes(3)),
    );
    let high = _mm256_hadd_epi32(
        _mm256_hadd_epi32(lanes(4), lanes(5)),
        _mm256_hadd_epi32(lanes(6), lanes(7)),
    );
    let crossed = _mm256_permute2x128_si256::<0x21>(low, high);
    let sums = _mm256_add_epi32(_mm256_blend_epi32::<0xf0>(low, high), crossed);
    // SAFETY: as above.
    unsafe { transmute::<__m256i, [i32; 8]>(sums) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn extend(runs: __m256i, discs: __m256i, shifted_runs: __m256i) -> __m256i {
    _mm256_or_si256(runs, _mm256_and_si256(discs, shifted_runs))
}

/// The shift in each lane for a walk of `count` squares.
#[inline]
#[target_feature(enable = "avx2")]
fn steps(count: u32) -> __m256i {
    let [a, b, c, d] = STEPS;
    lanes([(a * count).into(), (b * count).into(), (c * count).into(), (d * count).into()])
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_set_epi64x(d as i64, c as i64, b as i64, a as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(bits: u64) -> __m256i {
    _mm256_set1_epi64x(bits as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn merge_lanes(all: __m256i) -> u64 {
    let two = _mm_or_si128(_mm256_castsi256_si128(all), _mm256_extracti128_si256::<1>(all));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
}
