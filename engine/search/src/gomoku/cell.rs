//! Points as indices, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use heibai_rules::gomoku::{Direction, LARGEST_SIZE};
use heibai_rules::{Move, Point};

const STRIDE: u16 = LARGEST_SIZE as u16;

/// The bits that hold any cell's number.
pub const CELL_BITS: u32 = 9;
pub const CELLS: usize = 1 << CELL_BITS;

/// A point, numbered as on the largest board whatever the size in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    /// The cell at a point of the board.
    pub const fn at(point: Point) -> Self {
        Self(point.row as u16 * STRIDE + point.column as u16)
    }

    /// The cell's point.
    #[inline(always)]
    pub const fn point(self) -> Point {
        Point::new((self.0 % STRIDE) as u8, (self.0 / STRIDE) as u8)
    }

    /// The cell whose number is in the low bits.
    #[inline(always)]
    pub(super) const fn from_bits(bits: u64) -> Self {
        Self(bits as u16 % CELLS as u16)
    }

    /// The remainder changes nothing, but spares each array access its bounds check.
    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    #[inline(always)]
    pub(super) const fn walk(self, direction: Direction, steps: i8) -> Self {
        let (columns, rows) = direction.step();
        let stride = rows as i16 * STRIDE as i16 + columns as i16;
        Self(self.0.wrapping_add_signed(stride * steps as i16))
    }

    /// How many columns and rows lie between two cells, the smaller count first.
    #[inline(always)]
    pub(super) const fn distances(self, other: Self) -> (u8, u8) {
        let (here, there) = (self.point(), other.point());
        let (columns, rows) = (here.column.abs_diff(there.column), here.row.abs_diff(there.row));
        if columns < rows { (columns, rows) } else { (rows, columns) }
    }

    /// Whether stones on both cells could be in one five.
    #[inline(always)]
    pub(super) const fn lines_up_with(self, other: Self) -> bool {
        let (less, more) = self.distances(other);
        more < 5 && (less == 0 || less == more)
    }

    /// The candidate moves around a stone: two steps in any direction, or three along a line.
    #[inline(always)]
    pub(super) fn neighbourhood(self) -> CellSet {
        static NEIGHBOURHOODS: [CellSet; CELLS] = neighbourhoods();
        NEIGHBOURHOODS[self.index()]
    }
}

const fn neighbourhoods() -> [CellSet; CELLS] {
    let mut sets = [CellSet::EMPTY; CELLS];
    let mut index = 0;
    while index < CELLS * 49 {
        let centre = Cell((index / 49) as u16);
        let column = (centre.point().column + (index % 7) as u8).wrapping_sub(3);
        let row = (centre.point().row + (index / 7 % 7) as u8).wrapping_sub(3);
        if column < LARGEST_SIZE && row < LARGEST_SIZE {
            let other = Cell::at(Point::new(column, row));
            let is_near = centre.distances(other).1 < 3 || centre.lines_up_with(other);
            sets[centre.index()].set(other, is_near);
        }
        index += 1;
    }
    sets
}

impl From<Cell> for Move {
    fn from(cell: Cell) -> Self {
        Self::Place(cell.point())
    }
}

/// A bit for each cell. It iterates in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet([u64; CELLS / 64]);

impl CellSet {
    pub const EMPTY: Self = Self([0; CELLS / 64]);

    #[inline(always)]
    pub const fn set(&mut self, cell: Cell, is_member: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64], cell.index() % 64);
        *word = *word & !(1 << bit) | (is_member as u64) << bit;
    }

    #[inline(always)]
    pub const fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let cell = Cell(index as u16 * 64 + word.trailing_zeros() as u16);
            word &= word - 1;
            Some(cell)
        })
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.set(cell, true));
        set
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
