//! The stones, kept as bits along every row, column and diagonal.

use super::{Line, REACH};
use crate::{Color, Point, RuleSet, Variant};

/// The most points along a side. With [`REACH`] points of wall at each end, a line fills 32 bits.
pub const LARGEST_SIZE: u8 = 22;

const DIAGONALS: usize = 2 * LARGEST_SIZE as usize - 1;

/// One of the four ways in which stones line up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the right.
    Across,
    /// To the bottom.
    Down,
    /// To the bottom right.
    Falling,
    /// To the top right.
    Rising,
}

impl Direction {
    /// All four, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Across, Self::Down, Self::Falling, Self::Rising];

    /// The columns and rows that one step adds.
    #[inline(always)]
    pub const fn step(self) -> (i8, i8) {
        [(1, 0), (0, 1), (1, 1), (1, -1)][self as usize]
    }

    /// The point this many steps away, which may be off the board.
    #[inline(always)]
    pub const fn walk(self, from: Point, steps: i8) -> Point {
        let (columns, rows) = self.step();
        Point::new(
            from.column.wrapping_add_signed(columns * steps),
            from.row.wrapping_add_signed(rows * steps),
        )
    }

    /// The number of a point's line, and its place along that line.
    #[inline(always)]
    const fn locate(self, Point { column, row }: Point) -> (usize, u32) {
        let (line, place) = match self {
            Self::Across => (row, column),
            Self::Down => (column, row),
            Self::Falling => (column + (LARGEST_SIZE - 1) - row, column),
            Self::Rising => (column + row, column),
        };
        (line as usize, place as u32)
    }
}

/// Stones on a board, with no turns. Every point given to it must be on the board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    variant: Variant,
    /// By direction, line and colour. The wall around the board has both colours' bits.
    lines: [[[u32; 2]; DIAGONALS]; 4],
}

impl Board {
    /// An empty board.
    pub fn new(variant: Variant) -> Self {
        let mut board = Self { variant, lines: [[[u32::MAX; 2]; DIAGONALS]; 4] };
        variant.points().for_each(|point| board.remove(point));
        board
    }

    /// The size and the rules.
    #[inline(always)]
    pub const fn variant(&self) -> Variant {
        self.variant
    }

    /// The stone on a point.
    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        let bits = self.bits(point, Direction::Across);
        Color::BOTH
            .into_iter()
            .find(|color| bits[color.index()] >> (REACH + u32::from(point.column)) & 1 != 0)
    }

    /// Puts a stone on an empty point, whatever the rules say.
    #[inline(always)]
    pub fn place(&mut self, point: Point, color: Color) {
        for direction in Direction::ALL {
            let (line, place) = direction.locate(point);
            self.lines[direction as usize][line][color.index()] |= 1 << (REACH + place);
        }
    }

    /// Empties a point.
    #[inline(always)]
    pub fn remove(&mut self, point: Point) {
        for direction in Direction::ALL {
            let (line, place) = direction.locate(point);
            let bits = &mut self.lines[direction as usize][line];
            *bits = bits.map(|bits| bits & !(1 << (REACH + place)));
        }
    }

    /// Each colour's stones along a line, with the point at bit `2 * REACH`, which leaves room for
    /// its neighbours' surroundings. Points beyond the edge, up to [`REACH`], are set for both.
    #[inline(always)]
    pub fn surroundings(&self, point: Point, direction: Direction) -> [u32; 2] {
        let (_, place) = direction.locate(point);
        self.bits(point, direction).map(|bits| ((u64::from(bits) << REACH) >> place) as u32)
    }

    /// The line through a point, as it would be with this colour's stone there.
    #[inline]
    pub fn line(&self, point: Point, direction: Direction, color: Color) -> Line {
        let near = self.surroundings(point, direction).map(|bits| (bits >> REACH) as u16);
        let (own, other) = (near[color.index()], near[color.opponent().index()]);
        Line::new(own & !other, !(own | other), self.variant.rules().needs_exactly_five(color))
    }

    /// A direction in which this colour's stone on the point makes a winning row.
    pub fn five_through(&self, point: Point, color: Color) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.line(point, direction, color).is_five())
    }

    #[inline(always)]
    fn bits(&self, point: Point, direction: Direction) -> [u32; 2] {
        self.lines[direction as usize][direction.locate(point).0]
    }
}

impl RuleSet {
    /// Whether six or more in a row fail to win for this side in Gomoku.
    #[inline(always)]
    pub const fn needs_exactly_five(self, color: Color) -> bool {
        matches!((self, color), (Self::Standard, _) | (Self::Renju, Color::Black))
    }

    /// Whether some empty points can be forbidden to this side in Gomoku.
    #[inline(always)]
    pub const fn restricts(self, color: Color) -> bool {
        matches!((self, color), (Self::Renju, Color::Black))
    }
}
