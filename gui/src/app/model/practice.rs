//! The problem that is being practised, and the deck that it comes from.

use std::sync::Arc;

use heibai_records::Tree;
use heibai_rules::Move;
use heibai_study::{Deck, Problem, ProblemId};
use serde::{Deserialize, Serialize};

use crate::flow::{Flow, RequestId};
use crate::messages::StoredData;
use crate::platform::time::Instant;
use crate::store::Stored;

/// Every problem that the person has collected.
#[derive(Default, Serialize, Deserialize)]
pub struct Problems {
    pub deck: Deck,
}

impl Stored for Problems {
    const WHAT: StoredData = StoredData::Practice;
    const MAX_MIB: u64 = 64;
}

pub struct Practice {
    /// The problem's position, with the move that is being tried.
    pub flow: Flow,
    pub problem: Arc<Problem>,
    pub stage: PracticeStage,
    /// This session's problems, and which of them is on the board.
    pub queue: Vec<ProblemId>,
    pub index: usize,
    /// Only the first outcome of a showing counts for the schedule.
    pub is_recorded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PracticeStage {
    Asking,
    Judging(RequestId, Move),
    /// The move was not good enough, and lost this much. The person tries again.
    Missed(Move, Option<f32>),
    Solved(Move),
    Answered,
}

impl Practice {
    pub fn new(problem: Problem, queue: Vec<ProblemId>, index: usize, now: Instant) -> Self {
        let (flow, stage) = (position_of(&problem, now), PracticeStage::Asking);
        Self { flow, problem: Arc::new(problem), stage, queue, index, is_recorded: false }
    }

    /// Whether the person may try a move.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, PracticeStage::Asking | PracticeStage::Missed(..))
    }

    pub fn has_next(&self) -> bool {
        self.index + 1 < self.queue.len()
    }

    /// Takes the move that was tried off the board.
    pub fn reset(&mut self, stage: PracticeStage, now: Instant) {
        (self.flow, self.stage) = (position_of(&self.problem, now), stage);
    }
}

fn position_of(problem: &Problem, now: Instant) -> Flow {
    Flow::idle(Tree::from_game(&problem.game()), now)
}
