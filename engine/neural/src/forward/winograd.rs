//! 3x3 convolutions by Winograd's F(4x4, 3x3), after Lavin and Gray, "Fast Algorithms for
//! Convolutional Neural Networks".
//!
//! The board is cut into tiles of 4x4 outputs. Each tile's 6x6 inputs are transformed into 36
//! components, each component is one matrix product over all tiles, and the products are
//! transformed back. That takes a quarter of the multiplications of the plain sum.

use std::ops::Range;

use super::matrix::multiply;
use super::output::Output;
use super::planes::Planes;
use super::simd::{Lanes, Simd};

pub const TILE: usize = 4;
const SPAN: usize = TILE + 2;
pub const COMPONENTS: usize = SPAN * SPAN;

/// The weight of each of a kernel's three taps in each component along one axis.
const KERNEL_TRANSFORM: [[f32; 3]; SPAN] = [
    [1.0 / 4.0, 0.0, 0.0],
    [-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
    [-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
    [1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
    [1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
    [0.0, 0.0, 1.0],
];

/// The weight of each of a kernel's nine taps in a component.
pub fn tap_weights(component: usize) -> [f32; 9] {
    let (down, across) = (KERNEL_TRANSFORM[component / SPAN], KERNEL_TRANSFORM[component % SPAN]);
    std::array::from_fn(|tap| down[tap / 3] * across[tap % 3])
}

/// The tiles of a board.
///
/// The last component along an axis serves only a tile's fourth output. Where that lies off the
/// board, the tile is left out of the product. The order of the tiles keeps the rest together:
/// the last column, the inner tiles, the last row, and the corner.
pub struct Tiling {
    /// The row and the column of each tile's first point.
    corners: Vec<(usize, usize)>,
    /// The tiles along the last row or column without the corner, if they lack a fourth output.
    short_edge: Option<usize>,
}

impl Tiling {
    pub fn new(size: usize) -> Self {
        let last = size.div_ceil(TILE) - 1;
        let inner = (0..last).flat_map(|row| (0..last).map(move |column| (row, column)));
        let tiles = (0..last).map(|row| (row, last)).chain(inner);
        let tiles = tiles.chain((0..=last).map(|column| (last, column)));
        Self {
            corners: tiles.map(|(row, column)| (row * TILE, column * TILE)).collect(),
            short_edge: (!size.is_multiple_of(TILE)).then_some(last),
        }
    }

    fn needing(&self, component: usize) -> Range<usize> {
        let all = self.corners.len();
        let Some(edge) = self.short_edge else { return 0..all };
        match (component / SPAN == SPAN - 1, component % SPAN == SPAN - 1) {
            (false, false) => 0..all,
            (true, false) => 0..all - 1 - edge,
            (false, true) => edge..all - 1,
            (true, true) => edge..all - 1 - edge,
        }
    }
}

pub fn convolve<S: Simd>(
    simd: S,
    tiling: &Tiling,
    input: &Planes,
    weights: &[Lanes],
    output: &mut Output,
    scratch: &mut Vec<Lanes>,
) {
    let (inputs, outputs) = (input.width, output.activated.width);
    // The product of a component goes where the inputs of the one before it were, which halves
    // the memory that must stay in the cache. An extra line keeps the slots in different sets.
    let slot = tiling.corners.len() * inputs.max(outputs) + 2;
    scratch.resize(scratch.len().max((COMPONENTS + 1) * slot), Lanes::default());
    simd.enter(
        #[inline(always)]
        || transform_inputs(simd, tiling, input, &mut scratch[slot..], slot),
    );
    simd.enter(
        #[inline(always)]
        || {
            for (component, weights) in weights.chunks_exact(weights.len() / COMPONENTS).enumerate()
            {
                let (product, factors) = scratch[component * slot..].split_at_mut(slot);
                let tiles = tiling.needing(component);
                let factors = (&factors[tiles.start * inputs..tiles.end * inputs], inputs);
                multiply(simd, factors, weights, (&mut product[tiles.start * outputs..], outputs));
            }
        },
    );
    simd.enter(
        #[inline(always)]
        || transform_products(simd, tiling, scratch, slot, output),
    );
}

#[inline(always)]
fn transform_inputs<S: Simd>(
    simd: S,
    tiling: &Tiling,
    input: &Planes,
    slots: &mut [Lanes],
    slot: usize,
) {
    let (width, stride, zero) = (input.width, input.stride, simd.splat(0.0));
    let vectors = &input.vectors[..];
    for (tile, &(top, left)) in tiling.corners.iter().enumerate() {
        for vector in 0..width {
            // The margin shifts the planes by one, so this is the point before the tile's first.
            let origin = (top * stride + left) * width + vector;
            let mut rows = [[zero; SPAN]; SPAN];
            for (row, transformed) in rows.iter_mut().enumerate() {
                let mut line = [zero; SPAN];
                for (column, value) in line.iter_mut().enumerate() {
                    *value = simd.load(&vectors[origin + (row * stride + column) * width]);
                }
                *transformed = input_line(simd, line);
            }
            for column in 0..SPAN {
                let line = input_line(simd, std::array::from_fn(|row| rows[row][column]));
                for (row, value) in line.into_iter().enumerate() {
                    slots[(row * SPAN + column) * slot + tile * width + vector] = simd.lanes(value);
                }
            }
        }
    }
}

#[inline(always)]
fn transform_products<S: Simd>(
    simd: S,
    tiling: &Tiling,
    slots: &[Lanes],
    slot: usize,
    output: &mut Output,
) {
    let Planes { size, width, stride, .. } = *output.activated;
    let (mut writer, zero) = (output.writer(), simd.splat(0.0));
    for (tile, &(top, left)) in tiling.corners.iter().enumerate() {
        for vector in 0..width {
            let mut columns = [[zero; TILE]; SPAN];
            for (column, transformed) in columns.iter_mut().enumerate() {
                let mut line = [zero; SPAN];
                for (row, value) in line.iter_mut().enumerate() {
                    *value =
                        simd.load(&slots[(row * SPAN + column) * slot + tile * width + vector]);
                }
                *transformed = output_line(simd, line);
            }
            for row in 0..TILE.min(size - top) {
                let line = output_line(simd, columns.each_ref().map(|column| column[row]));
                let first = ((top + row + 1) * stride + left + 1) * width;
                for (column, sum) in line.into_iter().enumerate() {
                    if left + column < size {
                        writer.write(simd, first + column * width, vector, sum);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn input_line<S: Simd>(simd: S, d: [S::Vector; SPAN]) -> [S::Vector; SPAN] {
    let (four, minus_four, two) = (simd.splat(4.0), simd.splat(-4.0), simd.splat(2.0));
    let (even, odd) = (simd.mul_add(minus_four, d[2], d[4]), simd.mul_add(minus_four, d[1], d[3]));
    let (outer, inner) = (simd.sub(d[4], d[2]), simd.sub(d[3], d[1]));
    [
        simd.mul_add(four, simd.sub(d[0], d[2]), outer),
        simd.add(even, odd),
        simd.sub(even, odd),
        simd.mul_add(two, inner, outer),
        simd.mul_add(simd.splat(-2.0), inner, outer),
        simd.mul_add(minus_four, inner, simd.sub(d[5], d[3])),
    ]
}

#[inline(always)]
fn output_line<S: Simd>(simd: S, m: [S::Vector; SPAN]) -> [S::Vector; TILE] {
    let (sum_1, difference_1) = (simd.add(m[1], m[2]), simd.sub(m[1], m[2]));
    let (sum_2, difference_2) = (simd.add(m[3], m[4]), simd.sub(m[3], m[4]));
    [
        simd.add(simd.add(m[0], sum_1), sum_2),
        simd.mul_add(simd.splat(2.0), difference_2, difference_1),
        simd.mul_add(simd.splat(4.0), sum_2, sum_1),
        simd.add(simd.mul_add(simd.splat(8.0), difference_2, difference_1), m[5]),
    ]
}
