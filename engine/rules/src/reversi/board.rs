//! The discs as the side to move sees them.

use std::cmp::Ordering;

use super::{Kernel, Portable, Square};

/// Two bitboards with no square in common. Which colour is to move makes no difference to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    /// The discs of the side to move.
    pub mover: u64,
    /// The other side's discs.
    pub opponent: u64,
}

impl Board {
    /// The usual start, with Black to move.
    pub const START: Self = Self { mover: 0x0000_0008_1000_0000, opponent: 0x0000_0010_0800_0000 };

    /// The empty squares.
    #[inline(always)]
    pub const fn empties(self) -> u64 {
        !(self.mover | self.opponent)
    }

    /// How many squares are empty.
    #[inline(always)]
    pub const fn empty_count(self) -> u32 {
        self.empties().count_ones()
    }

    /// The squares where the mover may play. Hot loops ask a [`Kernel`] instead.
    pub fn moves(self) -> u64 {
        Portable.moves(self)
    }

    /// The board after a legal move. Hot loops ask a [`Kernel`] instead.
    pub fn play(self, square: Square) -> Self {
        Portable.play(self, square)
    }

    /// The board after a move whose flips are known.
    #[inline(always)]
    pub const fn with_move(self, square: Square, flips: u64) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ flips ^ square.bit() }
    }

    /// The board after a pass.
    #[inline(always)]
    pub const fn pass(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.moves() == 0 && self.pass().moves() == 0
    }

    /// The mover's margin in discs if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub fn final_margin(self) -> i32 {
        let (mine, theirs) = (self.mover.count_ones() as i32, self.opponent.count_ones() as i32);
        match mine.cmp(&theirs) {
            Ordering::Greater => 64 - 2 * theirs,
            Ordering::Equal => 0,
            Ordering::Less => 2 * mine - 64,
        }
    }
}
