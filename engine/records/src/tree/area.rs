//! Sets of points, a row to a word, so that a rectangle costs little more than a point.

use std::array;

use heibai_rules::Point;

use super::points;

/// A small letter names each column and each row.
const SIDE: usize = 26;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Area([u32; SIDE]);

impl Area {
    /// Reads SGF's points, and its rectangles such as `aa:cd`. Any other value holds no point.
    pub fn read<'a>(values: impl Iterator<Item = &'a str>) -> Self {
        let mut area = Self::default();
        for value in values {
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            if let (Some(from), Some(to)) = (points::read(from), points::read(to)) {
                area.add_rectangle(from, to);
            }
        }
        area
    }

    /// In reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..).zip(self.0).filter(|&(_, bits)| bits != 0).flat_map(|(row, bits)| {
            let columns = (0..SIDE as u8).filter(move |column| bits >> column & 1 != 0);
            columns.map(move |column| Point::new(column, row))
        })
    }

    pub fn with(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub fn without(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    fn add_rectangle(&mut self, from: Point, to: Point) {
        let (left, right) = (from.column.min(to.column), from.column.max(to.column));
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            self.0[usize::from(row)] |= (2 << right) - (1 << left);
        }
    }
}

/// Points that no letters name are on no board, and are left out.
impl FromIterator<Point> for Area {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut area = Self::default();
        let is_named = |point: &Point| usize::from(point.row.max(point.column)) < SIDE;
        points.into_iter().filter(is_named).for_each(|point| area.add_rectangle(point, point));
        area
    }
}
