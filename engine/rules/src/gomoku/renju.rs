//! Black's forbidden points in Renju.

use std::fmt;

use super::{Board, Direction, Line};
use crate::{Color, Point};

/// Why a point is forbidden to Black. Where several reasons hold, the first one is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, which may be on one line.
    DoubleFour,
    /// Two threes at once, each of which an allowed move can make a straight four.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

impl Board {
    /// Why this side may not play on an empty point, if it may not.
    pub fn foul(&self, point: Point, color: Color) -> Option<Foul> {
        if !self.variant().rules().restricts(color) {
            return None;
        }
        let lines = Direction::ALL.map(|direction| self.line(point, direction, color));
        if lines.iter().any(|line| line.is_five()) {
            None
        } else if lines.iter().any(|line| line.run() > 5) {
            Some(Foul::Overline)
        } else if lines.iter().map(|line| line.fours()).sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else {
            self.makes_two_threes(point, lines).then_some(Foul::DoubleThree)
        }
    }

    /// Each level of nesting adds a stone, so the recursion ends.
    fn makes_two_threes(&self, point: Point, lines: [Line; 4]) -> bool {
        let mut apparent =
            lines.iter().filter(|line| line.straight_four_points().next().is_some()).count();
        if apparent < 2 {
            return false;
        }
        let mut after = self.clone();
        after.place(point, Color::Black);
        let mut real = 0;
        for (direction, line) in Direction::ALL.into_iter().zip(lines) {
            let mut points = line.straight_four_points().peekable();
            if points.peek().is_none() {
                continue;
            }
            if points.any(|step| after.allows_four_at(direction.walk(point, step))) {
                real += 1;
            } else {
                apparent -= 1;
            }
            if real == 2 || apparent < 2 {
                break;
            }
        }
        real == 2
    }

    /// As in the international rules, a move that makes five does not count as making a four.
    fn allows_four_at(&self, point: Point) -> bool {
        self.five_through(point, Color::Black).is_none() && self.foul(point, Color::Black).is_none()
    }
}
