//! One thread's state. The searches are its methods, each in a file of its own.

use std::sync::Arc;

use heibai_rules::reversi::Kernel;

use super::eval::{Model, Node};
use super::score::{self, Score};
use super::solver::NearEndTable;
use super::split::{Split, Team};
use crate::budget::{Budget, Interrupted, Meter};
use crate::table::Table;

/// What the threads of one search have in common.
#[derive(Clone, Copy)]
pub struct Resources<'a> {
    pub model: &'a Model,
    pub table: &'a Table,
    pub budget: &'a Budget,
}

pub struct Worker<'a, K> {
    pub kernel: K,
    pub model: &'a Model,
    pub table: &'a Table,
    pub meter: Meter<'a>,
    pub near_end_table: NearEndTable,
    /// For each number of empty squares, the last move that refuted something one ply from a leaf.
    pub killers: [u64; 65],
    /// Absent when this thread searches alone.
    pub team: Option<&'a Team>,
    /// The innermost split that this thread is working for.
    pub split: Option<Arc<Split>>,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub fn new(kernel: K, resources: Resources<'a>, team: Option<&'a Team>) -> Self {
        Self {
            kernel,
            model: resources.model,
            table: resources.table,
            meter: Meter::new(resources.budget),
            near_end_table: NearEndTable::default(),
            killers: [0; 65],
            team,
            split: None,
        }
    }

    /// Fails if the budget has run out, or another thread has made this one's work needless.
    #[inline(always)]
    pub fn checkpoint(&mut self) -> Result<(), Interrupted> {
        self.meter.check()?;
        if self.split.as_ref().is_some_and(|split| split.is_moot()) {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub fn evaluate(&self, node: &Node) -> Score {
        self.evaluate_with_moves(node, self.kernel.moves(node.board))
    }

    #[inline(always)]
    pub fn evaluate_with_moves(&self, node: &Node, moves: u64) -> Score {
        let opponent_moves = self.kernel.moves(node.board.pass());
        if moves == 0 {
            return self.evaluate_without_a_move(node, opponent_moves);
        }
        self.model.phase(node.board.empty_count()).evaluate(&node.features, moves, opponent_moves)
    }

    #[cold]
    fn evaluate_without_a_move(&self, node: &Node, opponent_moves: u64) -> Score {
        if opponent_moves == 0 {
            return score::finished(node.board);
        }
        let phase = self.model.phase(node.board.empty_count());
        -phase.evaluate(&node.pass().features, opponent_moves, 0)
    }
}
