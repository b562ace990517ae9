//! Practice: a person's mistakes, one after another, until a good move is found in each.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use heibai_records::Tree;
use heibai_rules::{Color, Move};
use heibai_study::{Attempt, Deck, Problem, ProblemId, Recall};
use serde::{Deserialize, Serialize};

use super::App;
use crate::flow::{Flow, Seat, Ticket};
use crate::notice::Kept;
use crate::state::Stored;

const FILE_NAME: &str = "practice.json";

/// Every problem that the person has collected.
#[derive(Default, Serialize, Deserialize)]
pub struct Problems {
    deck: Deck,
}

impl Stored for Problems {
    const WHAT: Kept = Kept::Practice;
    const MAX_MIB: u64 = 64;
}

pub struct Practice {
    /// The problem's position, with the move that is being tried.
    pub flow: Flow,
    pub problem: Arc<Problem>,
    pub stage: Stage,
    /// This sitting's problems, and which of them is on the board.
    pub queue: Vec<ProblemId>,
    pub index: usize,
    /// Only the first outcome of a showing counts for the schedule.
    is_recorded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Asking,
    Judging(Ticket, Move),
    /// The move was not good enough, and lost this much. The person tries again.
    Missed(Move, Option<f32>),
    Solved(Move),
    Answered,
}

impl Practice {
    /// Whether the person may try a move.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Asking | Stage::Missed(..))
    }

    pub fn has_next(&self) -> bool {
        self.index + 1 < self.queue.len()
    }

    /// Takes the move that was tried off the board.
    pub(super) fn reset(&mut self, stage: Stage, now: Instant) {
        (self.flow, self.stage) = (position_of(&self.problem, now), stage);
    }
}

fn position_of(problem: &Problem, now: Instant) -> Flow {
    Flow::idle(Tree::from_game(&problem.game()), now)
}

impl App {
    /// The problems whose time has come. They are known once study has begun.
    pub fn due_problems(&self) -> Vec<ProblemId> {
        self.problems.as_ref().map(|it| it.deck.due(SystemTime::now())).unwrap_or_default()
    }

    pub(super) fn load_problems(&mut self) {
        if self.problems.is_none() {
            let loaded = self.state.load(FILE_NAME).map_err(|notice| self.notify(notice));
            self.problems = Some(loaded.ok().flatten().unwrap_or_default());
        }
    }

    /// Practises a side's mistakes in the review, or else the problems that are due.
    pub(super) fn start_practice(&mut self, side: Option<Color>) {
        let review = self.review.as_ref().map(|open| open.review.clone());
        let queue = match review.zip(side) {
            Some((review, side)) => {
                self.change_deck(|deck| deck.add(&review, side, SystemTime::now()))
            }
            None => self.due_problems(),
        };
        self.cancel_review();
        self.pose(queue, 0);
    }

    pub(super) fn next_problem(&mut self) {
        if let Some(Practice { queue, index, .. }) = self.practice.take_if(|it| it.has_next()) {
            self.pose(queue, index + 1);
        }
    }

    pub(super) fn attempt(&mut self, tried: Move) {
        let Some(practice) = self.practice.as_mut().filter(|it| it.is_open()) else { return };
        let before = practice.flow.node();
        practice.flow.choose(tried);
        if practice.flow.node() != before {
            practice.stage = Stage::Judging(Ticket::new(), tried);
            self.forgive(Seat::Adviser);
        }
    }

    pub(super) fn take_attempt(&mut self, ticket: Ticket, attempt: &Attempt) {
        let Some(practice) = &mut self.practice else { return };
        match practice.stage {
            Stage::Judging(open, tried) if open == ticket && attempt.is_good => {
                practice.stage = Stage::Solved(tried);
                self.record(Recall::Found);
            }
            Stage::Judging(open, tried) if open == ticket => {
                practice.reset(Stage::Missed(tried, attempt.loss), self.now);
                self.record(Recall::Missed);
            }
            _ => {}
        }
    }

    pub(super) fn show_answer(&mut self) {
        if let Some(practice) = self.practice.as_mut().filter(|it| it.is_open()) {
            practice.reset(Stage::Answered, self.now);
            self.record(Recall::Missed);
        }
    }

    fn pose(&mut self, queue: Vec<ProblemId>, index: usize) {
        let problem = queue.get(index).and_then(|&id| self.problems.as_ref()?.deck.get(id));
        self.practice = problem.cloned().map(|problem| Practice {
            flow: position_of(&problem, self.now),
            problem: Arc::new(problem),
            stage: Stage::Asking,
            queue,
            index,
            is_recorded: false,
        });
    }

    fn record(&mut self, recall: Recall) {
        if let Some(practice) = self.practice.as_mut().filter(|it| !it.is_recorded) {
            practice.is_recorded = true;
            let id = practice.queue[practice.index];
            self.change_deck(|deck| deck.record(id, recall, SystemTime::now()));
        }
    }

    /// Makes a change here, and merges it with what other windows have saved.
    fn change_deck<T>(&mut self, change: impl FnOnce(&mut Deck) -> T) -> T {
        self.load_problems();
        let ours = self.problems.get_or_insert_default();
        let changed = change(&mut ours.deck);
        let merge = |stored: &mut Problems| stored.deck.merge(ours.deck.clone());
        if let Err(notice) = self.state.update(FILE_NAME, ours, merge) {
            self.notify(notice);
        }
        changed
    }
}
