//! The review of a whole game, which an engine fills in move by move.

use std::sync::Arc;

use heibai_study::{Effort, Review, ReviewedMove};

use super::model::ReviewJob;
use super::state::App;
use crate::flow::{EngineRole, RequestId};

impl App {
    /// The mistake that follows the position on the board, during study.
    pub fn next_mistake(&self) -> Option<&ReviewedMove> {
        let review = self.advice.review.as_ref().filter(|_| self.flow().is_studied())?;
        let children = self.flow().tree()[self.flow().node()].children();
        children.iter().find_map(|&child| review.at(child)).filter(|next| next.is_mistake())
    }

    /// Reviews the line on view. A review of it that was cancelled goes on where it stopped.
    pub(super) fn start_review(&mut self, effort: Effort) {
        let Some(&end) = self.flow().nodes().last() else { return };
        let fresh = Review::new(self.flow().tree(), end);
        let last = |review: &Review| review.moves().last().map(|last| last.node);
        let begun = self
            .advice
            .review
            .take()
            .filter(|old| old.effort == effort && last(&old.review) == last(&fresh));
        let review = begun.map_or_else(|| Arc::new(fresh), |old| old.review);
        let is_running = !review.is_complete();
        self.advice.review = Some(ReviewJob { id: RequestId::new(), review, is_running, effort });
        self.reset_faults(EngineRole::Reviewer);
        self.current.flow.set_studied(true);
    }

    pub(super) fn cancel_review(&mut self) {
        self.advice.review.iter_mut().for_each(|open| open.is_running = false);
    }

    pub(super) fn note_review(&mut self, id: RequestId, review: Arc<Review>) {
        if let Some(open) = self.advice.review.as_mut().filter(|it| it.id == id && it.is_running) {
            (open.is_running, open.review) = (!review.is_complete(), review);
        }
    }

    /// Writes what the review found into the record, as comments and variations.
    pub(super) fn annotate(&mut self) {
        if let Some(open) = &self.advice.review {
            self.current.flow.change_record(|tree| open.review.annotate(tree));
        }
    }
}
