//! Practice: a person's mistakes, one after another, until a good move is found in each.

use heibai_rules::{Color, Move};
use heibai_study::{Attempt, Deck, ProblemId, Recall};

use super::model::{Overlay, Practice, PracticeStage, Problems};
use super::state::App;
use crate::flow::{EngineRole, RequestId};
use crate::messages::StoredData;
use crate::platform::time::wall_clock;

const FILE_NAME: &str = "practice.json";

impl App {
    /// The problems whose time has come. They are known once study has begun.
    pub fn due_problems(&self) -> Vec<ProblemId> {
        self.problems.as_ref().map(|it| it.deck.due(wall_clock())).unwrap_or_default()
    }

    pub(super) fn load_problems(&mut self) {
        if self.problems.is_none() {
            let loaded = self.state.load(FILE_NAME).map_err(|notice| self.notify(notice));
            self.problems = Some(loaded.ok().flatten().unwrap_or_default());
        }
    }

    /// Practises a side's mistakes in the review, or else the problems that are due.
    pub(super) fn start_practice(&mut self, side: Option<Color>) {
        let review = self.current.review.as_ref().map(|open| open.review.clone());
        let queue = match review.zip(side) {
            Some((review, side)) => self.change_deck(|deck| deck.add(&review, side, wall_clock())),
            None => self.due_problems(),
        };
        self.cancel_review();
        self.show_problem(queue, 0);
    }

    pub(super) fn next_problem(&mut self) {
        if let Some(practice) = self.practice().filter(|it| it.has_next()) {
            self.show_problem(practice.queue.clone(), practice.index + 1);
        }
    }

    pub(super) fn attempt(&mut self, tried: Move) {
        let Some(practice) = self.practice_mut().filter(|it| it.is_open()) else { return };
        let before = practice.flow.node();
        practice.flow.choose(tried);
        if practice.flow.node() != before {
            practice.stage = PracticeStage::Judging(RequestId::new(), tried);
            self.reset_faults(EngineRole::Adviser);
        }
    }

    pub(super) fn take_attempt(&mut self, id: RequestId, attempt: &Attempt) {
        let now = self.now;
        let Some(practice) = self.practice_mut() else { return };
        match practice.stage {
            PracticeStage::Judging(open, tried) if open == id && attempt.is_good => {
                practice.stage = PracticeStage::Solved(tried);
                self.record(Recall::Found);
            }
            PracticeStage::Judging(open, tried) if open == id => {
                practice.reset(PracticeStage::Missed(tried, attempt.loss), now);
                self.record(Recall::Missed);
            }
            _ => {}
        }
    }

    pub(super) fn show_answer(&mut self) {
        let now = self.now;
        if let Some(practice) = self.practice_mut().filter(|it| it.is_open()) {
            practice.reset(PracticeStage::Answered, now);
            self.record(Recall::Missed);
        }
    }

    fn show_problem(&mut self, queue: Vec<ProblemId>, index: usize) {
        let problem = queue.get(index).and_then(|&id| self.problems.as_ref()?.deck.get(id));
        let practice = problem.cloned().map(|it| Practice::new(it, queue, index, self.now));
        self.overlay = practice.map(|it| Overlay::Practice(Box::new(it)));
    }

    fn record(&mut self, recall: Recall) {
        if let Some(practice) = self.practice_mut().filter(|it| !it.is_recorded) {
            practice.is_recorded = true;
            let id = practice.queue[practice.index];
            self.change_deck(|deck| deck.record(id, recall, wall_clock()));
        }
    }

    /// Makes a change here, and merges it with what other windows have saved.
    fn change_deck<T>(&mut self, change: impl FnOnce(&mut Deck) -> T) -> T {
        self.load_problems();
        let ours = self.problems.get_or_insert_default();
        let changed = change(&mut ours.deck);
        let merge = |stored: &mut Problems| stored.deck.merge(ours.deck.clone());
        let saved = self.state.update(FILE_NAME, ours, merge);
        self.report_save(StoredData::Practice, saved);
        changed
    }
}
