//! The state of one search thread, and the resources that the threads share.

use heibai_rules::{CodePath, Move};

use super::board::SearchBoard;
use super::cell::Cell;
use super::entry::Entry;
use super::history::History;
use super::net::{Evaluator, Model};
use super::score::Score;
use super::shape::Threat;
use super::tactics::Status;
use super::vcf::VcfCache;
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
    pub board: SearchBoard,
    pub evaluator: Evaluator<'a>,
    pub table: &'a Table,
    pub meter: Meter<'a>,
    pub history: &'a mut History,
    pub vcf_cache: VcfCache,
    /// The best root move of the current iteration so far, with its score or a lower bound.
    pub root_best: Option<RootMove>,
    /// It is false in the first iteration, so that there is always an answer.
    pub may_stop: bool,
    root_stones: usize,
}

/// A move from the root with its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RootMove {
    /// Where it is played.
    pub cell: Cell,
    /// Its score for the mover.
    pub score: Score,
}

impl<'a> Worker<'a> {
    pub fn new(resources: Resources<'a>, board: SearchBoard, history: &'a mut History) -> Self {
        let network = resources.model.network(board.rules());
        Self {
            evaluator: Evaluator::new(network, board.grid().variant(), resources.path),
            table: resources.table,
            meter: Meter::new(resources.budget),
            history,
            vcf_cache: VcfCache::new(),
            root_best: None,
            may_stop: false,
            root_stones: board.stones(),
            board,
        }
    }

    /// The distance from the root.
    #[inline(always)]
    pub fn ply(&self) -> i32 {
        (self.board.stones() - self.root_stones) as i32
    }

    /// Plays a move, runs `search`, and takes the move back.
    #[inline(always)]
    pub fn after<R>(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> R) -> R {
        self.meter.count_node();
        self.board.play(cell);
        let result = search(self);
        self.board.undo();
        result
    }

    /// The principal variation from a root move, at most `plies` long.
    pub fn line_from(&mut self, first: Cell, plies: usize) -> Vec<Move> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(cell) = next.filter(|_| line.len() < plies) {
            let makes_five = self.board.threat(cell, self.board.mover()) == Threat::Five;
            line.push(cell.into());
            self.board.play(cell);
            next = if makes_five { None } else { self.expected_move() };
        }
        line.iter().for_each(|_| self.board.undo());
        line
    }

    fn expected_move(&self) -> Option<Cell> {
        let board = &self.board;
        let table_move = || Entry::load(self.table, board.key(), 0)?.best;
        let block_of = |threat| {
            board.cells_of(board.mover().opponent(), threat).find(|&cell| board.allows(cell))
        };
        match board.status() {
            Status::Won(threat, _) => board.cells_of(board.mover(), threat).next(),
            Status::Forced(block) => Some(block),
            Status::Lost => block_of(Threat::Five),
            Status::Open => table_move()
                .filter(|&cell| board.empties().contains(cell) && board.allows(cell))
                .or_else(|| block_of(Threat::DoubleFour)),
        }
    }
}
