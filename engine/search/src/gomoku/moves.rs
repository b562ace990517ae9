//! A position's moves, handed out in order of promise.

use arrayvec::ArrayVec;
use heibai_rules::Color;

use super::cell::{CELL_BITS, CELLS, Cell, CellSet};
use super::entry::{Depth, PLY};
use super::net::{PROMISE_UNIT, Promise};
use super::worker::Worker;

/// The most that success elsewhere in the tree adds to a move's promise, or failure takes away.
const HISTORY_LIMIT: Promise = 2 * PROMISE_UNIT;

/// By colour and cell: how a move has fared in other positions of this search.
pub struct History(Box<[[i16; CELLS]; 2]>);

impl History {
    pub fn new() -> Self {
        Self(Box::new([[0; CELLS]; 2]))
    }

    #[inline(always)]
    pub fn note(&mut self, color: Color, cell: Cell, depth: Depth, was_best: bool) {
        let step = (8 + 12 * depth / PLY).min(HISTORY_LIMIT / 2);
        let value = &mut self.0[color.index()][cell.index()];
        let pull = if was_best { step } else { -step / 2 };
        *value += (pull - Promise::from(*value) * pull.abs() / HISTORY_LIMIT) as i16;
    }
}

/// Most lists are given up after a few moves, so each next move is picked, not sorted.
#[derive(Clone)]
pub struct MoveList {
    /// Each move's promise, above its cell.
    moves: ArrayVec<i32, CELLS>,
    first: Option<Cell>,
    highest: Promise,
}

impl MoveList {
    pub fn new() -> Self {
        Self { moves: ArrayVec::new(), first: None, highest: Promise::MIN }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell, promise: Promise) {
        self.moves.push(promise << CELL_BITS | cell.index() as i32);
        self.highest = self.highest.max(promise);
    }

    /// Takes a move out of the list, and tells whether it was there.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) -> bool {
        let index = self.moves.iter().position(|&packed| Cell::from_bits(packed as u64) == cell);
        index.map(|index| self.moves.swap_remove(index)).is_some()
    }

    /// Has a move tried before all others, if it is in the list.
    #[inline(always)]
    pub fn lead_with(&mut self, cell: Option<Cell>) {
        self.first = cell.filter(|&cell| self.remove(cell));
    }

    /// Takes back what [`MoveList::lead_with`] put in front.
    pub fn take_leader(&mut self) -> Option<Cell> {
        self.first.take()
    }

    /// The next move, and how much less it promises than the most promising one.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(Cell, Promise)> {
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
        let history = &self.history.0[self.field.mover().index()];
        self.evaluator.rate(&self.field, cells, |cell, promise| {
            list.add(cell, promise + Promise::from(history[cell.index()]));
        });
    }
}
