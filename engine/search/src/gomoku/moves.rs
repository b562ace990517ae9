//! Move ordering in stages: the table's move, and then the rest by policy and history.

use arrayvec::ArrayVec;

use super::cell::{CELL_BITS, CELLS, Cell, CellSet};
use super::net::Logit;
use super::worker::Worker;

/// A cutoff usually comes within a few moves, so each next move is selected without sorting.
#[derive(Clone)]
pub struct MoveList {
    /// Each move's logit, packed above its cell.
    moves: ArrayVec<i32, CELLS>,
    first: Option<Cell>,
    /// The moves that the policy has yet to rate, and the one that was first. If that cuts, the
    /// policy never runs.
    unrated: Option<(CellSet, Option<Cell>)>,
    highest: Logit,
}

impl MoveList {
    pub fn new() -> Self {
        Self { moves: ArrayVec::new(), first: None, unrated: None, highest: Logit::MIN }
    }

    /// Fills an empty list in place, as it is too large to move cheaply.
    #[inline(always)]
    pub fn stage(&mut self, cells: CellSet, first: Option<Cell>) {
        self.first = first.filter(|&cell| cells.contains(cell));
        self.unrated = Some((cells, self.first));
    }

    #[inline(always)]
    pub fn add(&mut self, cell: Cell, logit: Logit) {
        self.moves.push(logit << CELL_BITS | cell.index() as i32);
        self.highest = self.highest.max(logit);
    }

    /// Takes a move out of the list, and tells whether it was there.
    #[inline(always)]
    fn remove(&mut self, cell: Cell) -> bool {
        let index = self.moves.iter().position(|&packed| Cell::from_bits(packed as u64) == cell);
        index.map(|index| self.moves.swap_remove(index)).is_some()
    }

    /// Puts a move before all others, if it is in the list.
    #[inline(always)]
    pub fn put_first(&mut self, cell: Option<Cell>) {
        self.first = cell.filter(|&cell| self.remove(cell));
    }

    #[inline(always)]
    fn next(&mut self) -> Option<(Cell, Logit)> {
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
    /// The next move, and the gap between its logit and the highest.
    #[inline(always)]
    pub fn next_move(&mut self, list: &mut MoveList) -> Option<(Cell, Logit)> {
        if list.first.is_none() {
            self.rate_moves(list);
        }
        list.next()
    }

    /// A copy of the list without its first move, if it has one.
    pub fn moves_after_first(&mut self, list: &mut MoveList) -> Option<MoveList> {
        list.first?;
        self.rate_moves(list);
        Some(MoveList { first: None, ..list.clone() })
    }

    #[inline(always)]
    fn rate_moves(&mut self, list: &mut MoveList) {
        if let Some((cells, first)) = list.unrated.take() {
            let bonus = self.history.bonuses(&self.board);
            self.evaluator
                .rate(&self.board, cells, |cell, logit| list.add(cell, logit + bonus(cell)));
            if let Some(first) = first {
                list.remove(first);
            }
        }
    }
}
