//! Move ordering, by the policy logit and the history heuristic.

use arrayvec::ArrayVec;
use heibai_rules::Color;

use super::cell::{CELL_BITS, CELLS, Cell, CellSet};
use super::entry::{Depth, PLY};
use super::net::{LOGIT_UNIT, Logit};
use super::worker::Worker;

/// The most that history adds to a move's logit, or takes from it.
const HISTORY_LIMIT: Logit = 2 * LOGIT_UNIT;

/// The history heuristic, by colour and cell: how often a move caused a cutoff in this search.
pub struct History(Box<[[i16; CELLS]; 2]>);

impl History {
    pub fn new() -> Self {
        Self(Box::new([[0; CELLS]; 2]))
    }

    #[inline(always)]
    pub fn update(&mut self, color: Color, cell: Cell, depth: Depth, was_best: bool) {
        let step = (8 + 12 * depth / PLY).min(HISTORY_LIMIT / 2);
        let value = &mut self.0[color.index()][cell.index()];
        let bonus = if was_best { step } else { -step / 2 };
        *value += (bonus - Logit::from(*value) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}

/// A cutoff usually comes within a few moves, so each next move is selected without sorting.
#[derive(Clone)]
pub struct MoveList {
    /// Each move's logit, packed above its cell.
    moves: ArrayVec<i32, CELLS>,
    first: Option<Cell>,
    highest: Logit,
}

impl MoveList {
    pub fn new() -> Self {
        Self { moves: ArrayVec::new(), first: None, highest: Logit::MIN }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell, logit: Logit) {
        self.moves.push(logit << CELL_BITS | cell.index() as i32);
        self.highest = self.highest.max(logit);
    }

    /// Takes a move out of the list, and tells whether it was there.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) -> bool {
        let index = self.moves.iter().position(|&packed| Cell::from_bits(packed as u64) == cell);
        index.map(|index| self.moves.swap_remove(index)).is_some()
    }

    /// Puts a move before all others, if it is in the list.
    #[inline(always)]
    pub fn put_first(&mut self, cell: Option<Cell>) {
        self.first = cell.filter(|&cell| self.remove(cell));
    }

    /// Removes the move that [`MoveList::put_first`] put first.
    pub fn take_first(&mut self) -> Option<Cell> {
        self.first.take()
    }

    /// The next move, and the gap between its logit and the highest.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(Cell, Logit)> {
        if let Some(first) = self.first.take() {
            return Some((first, 0));
        }
        let best = self.moves.iter().copied().max()?;
        let cell = Cell::from_bits(best as u64);
        self.remove(cell);
        Some((cell, self.highest - (best >> CELL_BITS)))
    }
}

impl Worker<'_> {
    /// Fills the list in place, as it is too large to move cheaply.
    #[inline(always)]
    pub fn rate_moves(&mut self, cells: CellSet, list: &mut MoveList) {
        let history = &self.history.0[self.board.mover().index()];
        self.evaluator.rate(&self.board, cells, |cell, logit| {
            list.add(cell, logit + Logit::from(history[cell.index()]));
        });
    }
}
