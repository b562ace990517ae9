//! The channels of every point of a board, as they pass from layer to layer.

use super::simd::Lanes;
use super::winograd::TILE;

/// Points in reading order with their channels together. The board has a margin of zeros, which
/// is a convolution's padding and fills up the last tiles.
pub struct Planes {
    pub size: usize,
    /// The vectors of a point.
    pub width: usize,
    /// The points of a row, margin included.
    pub stride: usize,
    pub vectors: Vec<Lanes>,
}

impl Planes {
    pub fn new(size: usize, width: usize) -> Self {
        let stride = size.next_multiple_of(TILE) + 2;
        Self { size, width, stride, vectors: vec![Lanes::default(); stride * stride * width] }
    }

    /// The index of a point's first vector.
    #[inline(always)]
    pub fn offset(&self, row: usize, column: usize) -> usize {
        ((row + 1) * self.stride + column + 1) * self.width
    }

    /// The vectors of a row of the board.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Lanes] {
        &self.vectors[self.offset(row, 0)..][..self.size * self.width]
    }

    /// The channels of each point of the board, in reading order.
    pub fn points(&self) -> impl Iterator<Item = &[f32]> {
        let rows = (0..self.size).map(|row| self.row(row));
        rows.flat_map(|row| row.chunks_exact(self.width)).map(bytemuck::cast_slice)
    }
}
