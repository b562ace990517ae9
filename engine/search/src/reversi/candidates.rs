//! A position's moves, handed out in order of promise.

use arrayvec::ArrayVec;
use heibai_rules::reversi::{Board, Kernel, Square, Squares};

#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    pub flips: u64,
    /// Higher is searched earlier.
    pub promise: i32,
}

impl Candidate {
    #[inline(always)]
    pub fn new<K: Kernel>(kernel: K, board: Board, square: Square) -> Self {
        Self { square, flips: kernel.flips(board, square), promise: 0 }
    }

    #[inline(always)]
    pub fn played_on(&self, board: Board) -> Board {
        board.with_move(self.square, self.flips)
    }
}

/// Most lists are given up after a move or two, so each next move is picked, not sorted.
#[derive(Clone, Default)]
pub struct Candidates(ArrayVec<Candidate, 64>);

impl Candidates {
    /// Fills the list in place, as it is too large to move cheaply.
    #[inline(always)]
    pub fn add<K: Kernel>(&mut self, kernel: K, board: Board, moves: u64) {
        for square in Squares(moves) {
            self.0.push(Candidate::new(kernel, board, square));
        }
    }

    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [Candidate] {
        &mut self.0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn take(&mut self, square: Square) -> Option<Candidate> {
        let index = self.0.iter().position(|candidate| candidate.square == square)?;
        self.0.swap_pop(index)
    }

    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Candidate> {
        // The index rides in the low bits, so that the loop needs no branch.
        let mut best = i32::MIN;
        for (index, candidate) in self.0.iter().enumerate() {
            best = best.max(candidate.promise << 6 | index as i32);
        }
        self.0.swap_pop(best as usize & 63)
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
        Self { score: -super::score::INFINITY, square: Square::default() }
    }

    #[inline(always)]
    pub fn consider(&mut self, square: Square, score: i32) {
        if score > self.score {
            *self = Self { score, square };
        }
    }
}
