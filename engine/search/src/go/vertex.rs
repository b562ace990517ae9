//! Vertices of the padded board that playouts use, and arrays indexed by them.

use std::ops::{Index, IndexMut};

use heibai_rules::go::LARGEST_SIZE;
use heibai_rules::{Move, Point};

/// A power of two, so that a mask can stand in for the bounds check.
const CAPACITY: usize = 1024;
const _: () = assert!(Grid::new(LARGEST_SIZE).extent() <= CAPACITY);

/// An index into a [`Grid`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Vertex(pub u16);

impl Vertex {
    /// A corner of the padding. It also stands for no vertex and no chain.
    pub const PASS: Self = Self(0);
}

/// Rows of `size` points with one column of padding between them, and a row above and below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    stride: u16,
}

impl Grid {
    pub const fn new(size: u8) -> Self {
        Self { stride: size as u16 + 1 }
    }

    pub const fn size(self) -> u8 {
        self.stride as u8 - 1
    }

    /// The number of points.
    pub const fn area(self) -> usize {
        (self.size() as usize).pow(2)
    }

    /// The number of vertices, padding included.
    pub const fn extent(self) -> usize {
        self.stride as usize * (self.stride as usize + 1) + 1
    }

    pub fn vertex(self, point: Point) -> Vertex {
        Vertex((u16::from(point.row) + 1) * self.stride + u16::from(point.column) + 1)
    }

    pub fn point(self, Vertex(index): Vertex) -> Point {
        Point::new((index % self.stride - 1) as u8, (index / self.stride - 1) as u8)
    }

    pub fn vertex_of(self, played: Move) -> Vertex {
        if let Move::Place(point) = played { self.vertex(point) } else { Vertex::PASS }
    }

    pub fn move_to(self, vertex: Vertex) -> Move {
        if vertex == Vertex::PASS { Move::Pass } else { Move::Place(self.point(vertex)) }
    }

    /// The points in reading order.
    pub fn vertices(self) -> impl Iterator<Item = Vertex> {
        let row = move |row| (1..self.stride).map(move |column| Vertex(row * self.stride + column));
        (1..self.stride).flat_map(row)
    }

    /// Up, right, down and left.
    #[inline(always)]
    pub fn neighbours(self, Vertex(at): Vertex) -> [Vertex; 4] {
        [at - self.stride, at + 1, at + self.stride, at - 1].map(Vertex)
    }

    /// Clockwise from the upper right, so that each follows the neighbour of the same index.
    #[inline(always)]
    pub fn diagonals(self, Vertex(at): Vertex) -> [Vertex; 4] {
        let (up, down) = (at - self.stride, at + self.stride);
        [up + 1, down + 1, down - 1, up - 1].map(Vertex)
    }
}

#[derive(Clone)]
pub struct PerVertex<T>([T; CAPACITY]);

impl<T: Copy> PerVertex<T> {
    pub fn filled(value: T) -> Self {
        Self([value; CAPACITY])
    }

    /// Copies only the part that this grid uses.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self, grid: Grid) {
        self.0[..grid.extent()].copy_from_slice(&other.0[..grid.extent()]);
    }
}

impl<T> Index<Vertex> for PerVertex<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, vertex: Vertex) -> &T {
        &self.0[usize::from(vertex.0) % CAPACITY]
    }
}

impl<T> IndexMut<Vertex> for PerVertex<T> {
    #[inline(always)]
    fn index_mut(&mut self, vertex: Vertex) -> &mut T {
        &mut self.0[usize::from(vertex.0) % CAPACITY]
    }
}
