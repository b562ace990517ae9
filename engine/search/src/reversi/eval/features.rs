//! The pattern codes of a board, updated incrementally.

use heibai_rules::reversi::{Board, Square, Squares};

use super::network_inputs::{CODES, square_in_code};
use super::patterns::{ALL_INSTANCES, INSTANCES};

const LENGTH: usize = INSTANCES + CODES;

/// One code for each instance of the linear patterns, and then of the network's. The loops over
/// them compile to six AVX2 operations each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Features(pub [i16; LENGTH]);

/// What a mover's disc on each square adds.
static OF_DISC: [Features; 64] = {
    let mut all = [Features([0; LENGTH]); 64];
    let mut instance = 0;
    while instance < INSTANCES {
        let mut place = 0;
        while place < ALL_INSTANCES[instance].len() {
            all[ALL_INSTANCES[instance].square(place).index()].0[instance] = 3i16.pow(place as u32);
            place += 1;
        }
        instance += 1;
    }
    while instance < LENGTH {
        let mut place = 0;
        while let Some(square) = square_in_code(instance - INSTANCES, place) {
            all[square.index()].0[instance] = 3i16.pow(place as u32);
            place += 1;
        }
        instance += 1;
    }
    all
};

impl Features {
    /// Computes the codes from scratch.
    #[inline(always)]
    pub fn of(board: Board) -> Self {
        Self::sum(board.mover).combine(&Self::sum(board.opponent), i16::wrapping_sub)
    }

    #[inline(always)]
    pub fn network(&self) -> &[i16] {
        &self.0[INSTANCES..]
    }

    #[inline(always)]
    fn sum(discs: u64) -> Self {
        let mut sum = Self([0; LENGTH]);
        for square in Squares(discs) {
            sum = sum.combine(&OF_DISC[square.index()], i16::wrapping_add);
        }
        sum
    }

    #[inline(always)]
    fn combine(mut self, other: &Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for instance in 0..LENGTH {
            self.0[instance] = operation(self.0[instance], other.0[instance]);
        }
        self
    }
}

/// A board with its features.
#[derive(Clone, Copy)]
pub struct Node {
    pub features: Features,
    pub board: Board,
}

impl Node {
    #[inline(always)]
    pub fn new(board: Board) -> Self {
        Self { features: Features::of(board), board }
    }

    #[inline(always)]
    pub fn with_move(&self, square: Square, flips: u64) -> Self {
        // A flip turns a digit from -1 to 1. Then the turn changes hands, which negates all.
        let features = Features::sum(flips)
            .combine(&OF_DISC[square.index()], |flipped, new| {
                flipped.wrapping_mul(2).wrapping_add(new)
            })
            .combine(&self.features, |gained, old| gained.wrapping_add(old).wrapping_neg());
        Self { features, board: self.board.with_move(square, flips) }
    }

    #[inline(always)]
    pub fn pass(&self) -> Self {
        Self {
            features: Features(self.features.0.map(i16::wrapping_neg)),
            board: self.board.pass(),
        }
    }
}
