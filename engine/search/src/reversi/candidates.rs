//! A position's move list, which yields the moves in order of priority.

use arrayvec::ArrayVec;
use heibai_rules::reversi::{Board, Kernel, Square, Squares};

use super::score::INFINITY;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    pub flips: u64,
    /// Higher is searched earlier.
    pub priority: i32,
    /// A search with so many plies fewer must first show that it deserves the full one.
    pub reduction: u32,
}

impl Candidate {
    #[inline(always)]
    pub fn new<K: Kernel>(kernel: K, board: Board, square: Square) -> Self {
        Self { square, flips: kernel.flips(board, square), priority: 0, reduction: 0 }
    }

    #[inline(always)]
    pub fn played_on(&self, board: Board) -> Board {
        board.with_move(self.square, self.flips)
    }
}

/// A cutoff usually comes within a move or two, so each next move is selected without sorting.
#[derive(Clone, Default)]
pub struct Candidates {
    all: ArrayVec<Candidate, 64>,
    /// A bit for each index that has not been taken.
    waiting: u64,
}

impl Candidates {
    /// Fills the list in place, as it is too large to move cheaply.
    #[inline(always)]
    pub fn add<K: Kernel>(&mut self, kernel: K, board: Board, moves: u64) {
        for square in Squares(moves) {
            self.all.push(Candidate::new(kernel, board, square));
            self.waiting = self.waiting << 1 | 1;
        }
    }

    /// The moves that have not been taken.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Candidate> {
        let waiting = self.waiting;
        self.all
            .iter_mut()
            .enumerate()
            .filter_map(move |(i, c)| (waiting >> i & 1 == 1).then_some(c))
    }

    #[inline(always)]
    pub fn highest_priority(&self) -> i32 {
        let priorities = Squares(self.waiting).map(|index| self.all[index.index()].priority);
        priorities.fold(-INFINITY, i32::max)
    }

    /// Gives up the moves with a lower priority, and tells whether there were any.
    #[inline(always)]
    pub fn drop_below(&mut self, priority: i32) -> bool {
        let before = self.waiting;
        for (index, candidate) in self.all.iter().enumerate() {
            self.waiting &= !(u64::from(candidate.priority < priority) << index);
        }
        self.waiting != before
    }

    #[inline(always)]
    pub fn has_several(&self) -> bool {
        self.waiting.count_ones() > 1
    }

    #[inline(always)]
    pub fn take(&mut self, square: Square) -> Option<Candidate> {
        self.take_at(self.all.iter().position(|candidate| candidate.square == square)?)
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Candidate> {
        // The index is packed into the low bits, so that the loop needs no branch.
        let indices = Squares(self.waiting).map(Square::index);
        let best = indices.map(|index| self.all[index].priority << 6 | index as i32).max()?;
        self.take_at(best as usize & 63)
    }

    #[inline(always)]
    fn take_at(&mut self, index: usize) -> Option<Candidate> {
        self.waiting &= !(1 << index);
        self.all.get(index).copied()
    }
}

/// The best move so far, with its score on the scale of the search that found it.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: i32,
    pub square: Square,
}

impl Best {
    #[inline(always)]
    pub fn none() -> Self {
        Self { score: -INFINITY, square: Square::default() }
    }

    #[inline(always)]
    pub fn consider(&mut self, square: Square, score: i32) {
        if score > self.score {
            *self = Self { score, square };
        }
    }
}
