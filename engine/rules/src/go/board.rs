//! Stones on a grid, and the chains and regions that they form.

use super::flood::{flood, regions};
use crate::{Color, Point, Variant};

/// The letters run out here, since there is no column `i`.
pub const LARGEST_SIZE: u8 = 25;

/// Points of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PointSet {
    rows: [u32; LARGEST_SIZE as usize],
}

impl PointSet {
    pub fn contains(&self, point: Point) -> bool {
        self.rows[usize::from(point.row)] >> point.column & 1 != 0
    }

    /// Says whether the point is new.
    pub fn insert(&mut self, point: Point) -> bool {
        let is_new = !self.contains(point);
        self.rows[usize::from(point.row)] |= 1 << point.column;
        is_new
    }

    pub fn remove(&mut self, point: Point) {
        self.rows[usize::from(point.row)] &= !(1 << point.column);
    }

    pub fn len(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    /// In reading order.
    pub fn iter(self) -> impl Iterator<Item = Point> {
        (0..).zip(self.rows).flat_map(|(row, mut bits)| {
            std::iter::from_fn(move || {
                let column = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
                bits &= bits - 1;
                Some(Point::new(column, row))
            })
        })
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    stones: [PointSet; 2],
}

impl Board {
    pub fn empty(size: u8) -> Self {
        Self { size, stones: Default::default() }
    }

    pub fn stones(&self, color: Color) -> PointSet {
        self.stones[color.index()]
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        Color::BOTH.into_iter().find(|color| self.stones[color.index()].contains(point))
    }

    pub fn place(&mut self, point: Point, color: Color) {
        self.stones[color.index()].insert(point);
    }

    pub fn remove(&mut self, point: Point) {
        self.stones.iter_mut().for_each(|stones| stones.remove(point));
    }

    pub fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        self.steps(point, [(0, -1), (-1, 0), (1, 0), (0, 1)])
    }

    pub fn diagonals(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        self.steps(point, [(-1, -1), (1, -1), (-1, 1), (1, 1)])
    }

    fn steps(&self, point: Point, steps: [(i8, i8); 4]) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        let step = move |(x, y)| {
            Point::new(point.column.wrapping_add_signed(x), point.row.wrapping_add_signed(y))
        };
        steps.into_iter().map(step).filter(move |next| next.column < size && next.row < size)
    }

    /// The connected parts of the points that are `open`.
    pub fn regions(&self, open: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
        let points = (0..self.size).flat_map(|y| (0..self.size).map(move |x| Point::new(x, y)));
        let mut seen = PointSet::default();
        regions(points, |at| self.neighbours(at), |at| open(at) && seen.insert(at))
    }

    pub fn chain(&self, stone: Point) -> Vec<Point> {
        let (color, mut seen) = (self.stone(stone), PointSet::default());
        flood(stone, |at| self.neighbours(at), |at| self.stone(at) == color && seen.insert(at))
    }

    /// The chain of this stone, if it has no liberty.
    pub fn chain_without_liberty(&self, stone: Point) -> Option<Vec<Point>> {
        let chain = (!self.has_liberty(&[stone])).then(|| self.chain(stone))?;
        (!self.has_liberty(&chain)).then_some(chain)
    }

    /// A side's stones in chains that have no liberty.
    pub fn stones_without_liberty(&self, color: Color) -> Vec<Point> {
        let chains = self.regions(|at| self.stones[color.index()].contains(at));
        chains.into_iter().filter(|chain| !self.has_liberty(chain)).flatten().collect()
    }

    fn has_liberty(&self, stones: &[Point]) -> bool {
        stones.iter().flat_map(|&at| self.neighbours(at)).any(|at| self.stone(at).is_none())
    }

    /// Whether a stone of this colour stands beside any of the points.
    pub fn touches(&self, points: &[Point], color: Color) -> bool {
        points.iter().flat_map(|&at| self.neighbours(at)).any(|at| self.stone(at) == Some(color))
    }
}

/// Those of a side's stones that have no liberty, in an arrangement that need not be legal.
pub fn stones_without_liberty(
    variant: Variant,
    stones: impl Iterator<Item = (Point, Color)>,
    color: Color,
) -> Vec<Point> {
    let mut board = Board::empty(variant.size());
    stones.filter(|&(at, _)| variant.contains(at)).for_each(|(at, color)| board.place(at, color));
    board.stones_without_liberty(color)
}
