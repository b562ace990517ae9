//! A chain's liberties in one word: their count, their sum and the sum of their squares.
//!
//! Adding or removing one is a single addition, and the last one or two can be read back.

use std::ops::{AddAssign, SubAssign};

use super::vertex::Vertex;

const SUM_SHIFT: u32 = 12;
const SQUARES_SHIFT: u32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Liberties(u64);

impl Liberties {
    /// For vertices without a chain, so that they never appear short of liberties.
    pub const MANY: Self = Self(100);

    #[inline(always)]
    pub fn of(vertex: Vertex) -> Self {
        let index = u64::from(vertex.0);
        Self((index * index) << SQUARES_SHIFT | index << SUM_SHIFT | 1)
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0 as u32 % (1 << SUM_SHIFT)
    }

    /// The liberty, when there is one.
    #[inline(always)]
    pub fn only(self) -> Vertex {
        Vertex((self.0 >> SUM_SHIFT) as u16)
    }

    /// The liberties, when there are two.
    #[inline(always)]
    pub fn both(self) -> [Vertex; 2] {
        let (sum, squares) = (self.0 as u32 >> SUM_SHIFT, (self.0 >> SQUARES_SHIFT) as u32);
        let gap = ((2 * squares - sum * sum) as f32).sqrt() as u32;
        [(sum - gap) / 2, (sum + gap) / 2].map(|index| Vertex(index as u16))
    }

    #[inline(always)]
    pub fn without(mut self, vertex: Vertex) -> Self {
        self -= Self::of(vertex);
        self
    }
}

impl AddAssign for Liberties {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl SubAssign for Liberties {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        self.0 = self.0.wrapping_sub(other.0);
    }
}
