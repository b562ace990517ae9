//! What earlier results say about a move. It lasts from one search of a game to the next.

use super::board::SearchBoard;
use super::cell::{CELLS, Cell};
use super::correction::{Corrections, LAST_MOVES, add_within, last_move_index};
use super::entry::{Depth, PLY};
use super::net::Logit;
use super::parameters;

/// Each colour has tables for its free moves and for its defences, which have little in common.
const KINDS: usize = 4;

/// The history heuristic, killer moves, countermoves and correction history.
#[derive(Clone)]
pub struct History {
    /// By kind of node and cell: what a move's cutoffs and failures add to its logit.
    bonuses: Box<[[i16; CELLS]; KINDS]>,
    /// By number of stones: the latest move that caused a cutoff.
    killers: Box<[Option<Cell>; CELLS]>,
    /// By the side to move and the last move: the latest reply that caused a cutoff.
    countermoves: Box<[Option<Cell>; LAST_MOVES]>,
    pub corrections: Corrections,
}

impl Default for History {
    fn default() -> Self {
        Self {
            bonuses: Box::new([[0; _]; _]),
            killers: Box::new([None; _]),
            countermoves: Box::new([None; _]),
            corrections: Corrections::default(),
        }
    }
}

impl History {
    /// Halves the bonuses, so that those of a new search soon outweigh them.
    pub fn age(&mut self) {
        self.bonuses.as_flattened_mut().iter_mut().for_each(|bonus| *bonus /= 2);
    }

    /// What to add to each cell's logit in this position.
    #[inline(always)]
    pub fn bonuses(&self, board: &SearchBoard) -> impl Fn(Cell) -> Logit {
        let (bonuses, killer) = (&self.bonuses[kind_of(board)], self.killers[board.stones()]);
        let countermove = self.countermoves[last_move_index(board)];
        move |cell| {
            Logit::from(bonuses[cell.index()])
                + parameters::KILLER_BONUS.get() * Logit::from(killer == Some(cell))
                + parameters::COUNTERMOVE_BONUS.get() * Logit::from(countermove == Some(cell))
        }
    }

    /// Takes note of a cutoff, and of the moves that failed before it.
    #[inline(always)]
    pub fn update(&mut self, board: &SearchBoard, depth: Depth, best: Cell, failed: &[Cell]) {
        let limit = parameters::HISTORY_LIMIT.get();
        let step = (14 + 22 * depth / PLY).min(limit / 2);
        let bonuses = &mut self.bonuses[kind_of(board)];
        add_within(&mut bonuses[best.index()], step, limit);
        failed.iter().for_each(|cell| add_within(&mut bonuses[cell.index()], -step / 2, limit));
        self.countermoves[last_move_index(board)] = Some(best);
        self.killers[board.stones()] = Some(best);
    }
}

#[inline(always)]
fn kind_of(board: &SearchBoard) -> usize {
    2 * board.mover().index() + usize::from(board.is_threatened())
}
