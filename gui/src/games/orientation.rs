//! The eight ways in which a board can lie on the screen.

use heibai_rules::Point;

/// A mirroring from left to right, followed by quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    is_mirrored: bool,
    turns: u8,
}

impl Orientation {
    /// What is on the screen, turned a quarter clockwise.
    pub fn rotated(self) -> Self {
        Self { turns: (self.turns + 1) % 4, ..self }
    }

    /// What is on the screen, mirrored from left to right.
    pub fn mirrored(self) -> Self {
        Self { is_mirrored: !self.is_mirrored, turns: (4 - self.turns) % 4 }
    }

    /// Where a point is drawn.
    pub fn to_screen(self, point: Point, size: u8) -> Point {
        let last = size - 1;
        let column = if self.is_mirrored { last - point.column } else { point.column };
        (0..self.turns)
            .fold(Point::new(column, point.row), |at, _| Point::new(last - at.row, at.column))
    }

    /// The point that is drawn at a place.
    pub fn to_board(self, place: Point, size: u8) -> Point {
        let inverse =
            if self.is_mirrored { self } else { Self { turns: (4 - self.turns) % 4, ..self } };
        inverse.to_screen(place, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_change_acts_on_what_is_on_the_screen() {
        let (point, mut orientation) = (Point::new(1, 0), Orientation::default());
        for change in "rmrrmrmrrr".chars() {
            let Point { column, row } = orientation.to_screen(point, 8);
            let (next, expected) = match change {
                'r' => (orientation.rotated(), Point::new(7 - row, column)),
                _ => (orientation.mirrored(), Point::new(7 - column, row)),
            };
            assert_eq!((next.to_screen(point, 8), next.to_board(expected, 8)), (expected, point));
            orientation = next;
        }
    }
}
