//! The review of a whole game, which an engine fills in move by move.

use std::sync::Arc;

use heibai_records::NodeId;
use heibai_study::{Effort, Review, ReviewedMove};

use super::model::ReviewJob;
use super::state::App;
use crate::flow::{EngineRole, RequestId};

impl App {
    /// The mistake that follows the position on the board, during study.
    pub fn next_mistake(&self) -> Option<&ReviewedMove> {
        let review = self.current.review.as_ref().filter(|_| self.flow().is_studied())?;
        let (tree, here) = (self.flow().tree(), self.flow().node());
        let next = review.review.moves().iter().find(|one| tree[one.node].parent() == Some(here));
        next.filter(|next| next.is_mistake() && tree.contains(next.node))
    }

    /// The position before the nearest mistake on the line on view, later or else earlier.
    pub fn nearest_mistake(&self, is_later: bool) -> Option<NodeId> {
        let (flow, review) = (self.flow(), &self.current.review.as_ref()?.review);
        let here = flow.nodes().iter().position(|&node| node == flow.node())?;
        let mistakes = review.moves().iter().filter(|one| one.is_mistake());
        let places = mistakes
            .filter_map(|one| flow.nodes().iter().position(|&it| it == one.node)?.checked_sub(1));
        let found = if is_later {
            places.filter(|&it| it > here).min()
        } else {
            places.filter(|&it| it < here).max()
        };
        found.map(|place| flow.nodes()[place])
    }

    /// Reviews the line on view. A review of it that was cancelled goes on where it stopped.
    pub(super) fn start_review(&mut self, effort: Effort) {
        let Some(&end) = self.flow().nodes().last() else { return };
        let fresh = Review::new(self.flow().tree(), end);
        let last = |review: &Review| review.moves().last().map(|last| last.node);
        let begun = self
            .current
            .review
            .take()
            .filter(|old| old.effort == effort && last(&old.review) == last(&fresh));
        let review = begun.map_or_else(|| Arc::new(fresh), |old| old.review);
        let is_running = !review.is_complete();
        self.current.review = Some(ReviewJob { id: RequestId::new(), review, is_running, effort });
        self.retry(EngineRole::Reviewer);
        self.current.flow.set_studied(true);
        self.current.flow.mark_as_edited();
    }

    pub(super) fn cancel_review(&mut self) {
        self.current.review.iter_mut().for_each(|open| open.is_running = false);
    }

    pub(super) fn note_review(&mut self, id: RequestId, review: Arc<Review>) {
        if let Some(open) = self.current.review.as_mut().filter(|it| it.id == id && it.is_running) {
            (open.is_running, open.review) = (!review.is_complete(), review);
            if !open.is_running {
                self.autosave.forget_revision();
                self.withdraw_engine_notice(EngineRole::Reviewer);
            }
        }
    }

    /// Writes what the review found into the record, as comments and variations.
    pub(super) fn annotate(&mut self) {
        if let Some(open) = &self.current.review {
            self.current.flow.change_record(|tree| open.review.annotate(tree));
        }
    }
}
