//! What one thread of a search owns, and what it shares.

use heibai_rules::{CodePath, Move};

use super::cell::Cell;
use super::entry::Entry;
use super::field::Field;
use super::fours::Refuted;
use super::moves::History;
use super::net::{Evaluator, Model};
use super::score::Score;
use super::shape::Force;
use super::tactics::Verdict;
use crate::budget::{Budget, Meter};
use crate::table::Table;

#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub model: &'a Model,
    pub table: &'a Table,
    pub budget: &'a Budget,
    pub path: CodePath,
}

pub struct Worker<'a> {
    pub field: Field,
    pub evaluator: Evaluator<'a>,
    pub table: &'a Table,
    pub meter: Meter<'a>,
    pub history: History,
    pub refuted: Refuted,
    /// The last root move to beat all those before it, with its score or a lower bound of that.
    pub root_leader: Option<RootMove>,
    root_stones: usize,
}

/// A move from the root with its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RootMove {
    /// Where it is played.
    pub cell: Cell,
    /// What it is worth to the mover.
    pub score: Score,
}

impl<'a> Worker<'a> {
    pub fn new(resources: Resources<'a>, field: Field) -> Self {
        Self {
            evaluator: Evaluator::new(resources.model.network(field.rules()), resources.path),
            table: resources.table,
            meter: Meter::new(resources.budget),
            history: History::new(),
            refuted: Refuted::new(),
            root_leader: None,
            root_stones: field.stones(),
            field,
        }
    }

    /// The distance from the root.
    #[inline(always)]
    pub fn ply(&self) -> i32 {
        (self.field.stones() - self.root_stones) as i32
    }

    /// Runs `look` with a move on the board, and takes the move back whatever comes of it.
    #[inline(always)]
    pub fn after<R>(&mut self, cell: Cell, look: impl FnOnce(&mut Self) -> R) -> R {
        self.meter.count_node();
        self.field.play(cell);
        let seen = look(self);
        self.field.undo();
        seen
    }

    /// A root move and the play that is expected to follow, at most `plies` in all.
    pub fn line_from(&mut self, first: Cell, plies: usize) -> Vec<Move> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(cell) = next.filter(|_| line.len() < plies) {
            let makes_five = self.field.force(cell, self.field.mover()) == Force::Five;
            line.push(cell.into());
            self.field.play(cell);
            next = if makes_five { None } else { self.expected_move() };
        }
        line.iter().for_each(|_| self.field.undo());
        line
    }

    fn expected_move(&self) -> Option<Cell> {
        let field = &self.field;
        let remembered = || Entry::load(self.table, field.key(), 0)?.best;
        let last_stand = |force| {
            field.cells_of(field.mover().opponent(), force).find(|&cell| field.allows(cell))
        };
        match field.verdict() {
            Verdict::Won(force, _) => field.cells_of(field.mover(), force).next(),
            Verdict::Forced(block) => Some(block),
            Verdict::Lost => last_stand(Force::Five),
            Verdict::Open => remembered()
                .filter(|&cell| field.empties().contains(cell) && field.allows(cell))
                .or_else(|| last_stand(Force::Unstoppable)),
        }
    }
}
