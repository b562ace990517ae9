//! The convolutions that are plain sums: the 1x1 ones, and the one over the sparse input planes.

use super::matrix::multiply;
use super::output::Output;
use super::planes::Planes;
use super::simd::{Lanes, Simd};
use crate::input::PLANES;

pub fn convolve_pointwise<S: Simd>(
    simd: S,
    input: &Planes,
    weights: &[Lanes],
    output: &mut Output,
    scratch: &mut Vec<Lanes>,
) {
    let Planes { size, width, .. } = *output.activated;
    scratch.resize(scratch.len().max(size * width), Lanes::default());
    simd.enter(
        #[inline(always)]
        || {
            for row in 0..size {
                multiply(simd, (input.row(row), input.width), weights, (scratch, width));
                let (first, mut writer) = (output.activated.offset(row, 0), output.writer());
                for (column, sums) in scratch.chunks_exact(width).take(size).enumerate() {
                    for (vector, sum) in sums.iter().enumerate() {
                        writer.write(simd, first + column * width, vector, simd.load(sum));
                    }
                }
            }
        },
    );
}

/// The first layer of a network.
pub struct InputLayer<'a> {
    pub kernel: usize,
    /// A row of weights for each tap and plane.
    pub rows: &'a [Lanes],
    /// What the global inputs add to every point.
    pub bias: &'a [Lanes],
}

impl InputLayer<'_> {
    /// `planes` has a word for each point, with a bit for each plane. Few bits are set, so the
    /// convolution is a sum of the rows of weights that they select.
    pub fn convolve<S: Simd>(&self, simd: S, planes: &[u32], output: &mut Output) {
        let Planes { size, width, .. } = *output.activated;
        let mut selected = Vec::new();
        simd.enter(
            #[inline(always)]
            || {
                for point in 0..size * size {
                    let (row, column) = (point / size, point % size);
                    self.select_rows(planes, size, (row, column), &mut selected);
                    let offset = output.activated.offset(row, column);
                    let (mut writer, pairs) = (output.writer(), self.rows.as_chunks::<2>().0);
                    for (pair, [low, high]) in self.bias.as_chunks().0.iter().enumerate() {
                        let (mut low, mut high) = (simd.load(low), simd.load(high));
                        for index in &selected {
                            let weights = &pairs[index * (width / 2) + pair];
                            low = simd.add(low, simd.load(&weights[0]));
                            high = simd.add(high, simd.load(&weights[1]));
                        }
                        writer.write(simd, offset, 2 * pair, low);
                        writer.write(simd, offset, 2 * pair + 1, high);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn select_rows(&self, planes: &[u32], size: usize, at: (usize, usize), rows: &mut Vec<usize>) {
        let reach = self.kernel / 2;
        let around = |line: usize| line.saturating_sub(reach)..size.min(line + reach + 1);
        rows.clear();
        for row in around(at.0) {
            for column in around(at.1) {
                let tap = (row + reach - at.0) * self.kernel + column + reach - at.1;
                let mut bits = planes[row * size + column];
                while bits != 0 {
                    rows.push(tap * PLANES + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                }
            }
        }
    }
}
