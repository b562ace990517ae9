//! A square of the 8x8 board, and the squares of a bitboard.

use std::fmt;

use crate::{GameKind, Move, Point, Variant};

/// One of the 64 squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square with this index in reading order, if it is below 64.
    #[inline(always)]
    pub const fn new(index: u8) -> Option<Self> {
        if index < 64 { Some(Self(index)) } else { None }
    }

    /// The first square of a bitboard that is not empty.
    #[inline(always)]
    pub const fn first_of(bits: u64) -> Self {
        debug_assert!(bits != 0);
        Self(bits.trailing_zeros() as u8 & 63)
    }

    /// The square at a point, if that is on the board.
    pub const fn at(point: Point) -> Option<Self> {
        if point.column < 8 && point.row < 8 {
            Self::new(point.row * 8 + point.column)
        } else {
            None
        }
    }

    /// Its index in reading order, from 0 to 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks on tables of 64.
        (self.0 & 63) as usize
    }

    /// The bitboard that holds only this square.
    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// Its column and row.
    #[inline(always)]
    pub const fn point(self) -> Point {
        Point::new(self.0 % 8, self.0 / 8)
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(square.point())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Variant::new(GameKind::Reversi).move_name((*self).into()))
    }
}

/// The squares of a bitboard, in reading order.
#[derive(Clone, Debug)]
pub struct Squares(pub u64);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let first = Square::first_of(self.0);
        self.0 &= self.0 - 1;
        Some(first)
    }
}
