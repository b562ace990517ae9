//! The review of a whole game, which an engine fills in move by move.

use std::sync::Arc;

use heibai_records::NodeId;
use heibai_study::{Effort, Review, ReviewedMove};

use super::App;
use crate::flow::{Seat, Ticket};

pub struct Reviewing {
    pub ticket: Ticket,
    /// As far as it has come.
    pub review: Arc<Review>,
    pub is_running: bool,
    pub(super) effort: Effort,
}

impl Reviewing {
    /// What was found about the move at a node.
    pub fn at(&self, node: NodeId) -> Option<&ReviewedMove> {
        self.review.moves().iter().find(|reviewed| reviewed.node == node)
    }
}

impl App {
    /// The mistake that follows the position on the board, during study.
    pub fn next_mistake(&self) -> Option<&ReviewedMove> {
        let review = self.review.as_ref().filter(|_| self.flow.is_studied())?;
        let children = self.flow.tree()[self.flow.node()].children();
        children.iter().find_map(|&child| review.at(child)).filter(|next| next.is_mistake())
    }

    /// Reviews the line on view. A review of it that was cancelled goes on where it stopped.
    pub(super) fn start_review(&mut self, effort: Effort) {
        let Some(&end) = self.flow.nodes().last() else { return };
        let fresh = Review::new(self.flow.tree(), end);
        let last = |review: &Review| review.moves().last().map(|last| last.node);
        let begun = self
            .review
            .take()
            .filter(|old| old.effort == effort && last(&old.review) == last(&fresh));
        let review = begun.map_or_else(|| Arc::new(fresh), |old| old.review);
        let is_running = !review.is_complete();
        self.review = Some(Reviewing { ticket: Ticket::new(), review, is_running, effort });
        self.forgive(Seat::Reviewer);
        self.flow.set_studied(true);
    }

    pub(super) fn cancel_review(&mut self) {
        self.review.iter_mut().for_each(|open| open.is_running = false);
    }

    pub(super) fn note_review(&mut self, ticket: Ticket, review: Arc<Review>) {
        if let Some(open) = self.review.as_mut().filter(|it| it.ticket == ticket && it.is_running) {
            (open.is_running, open.review) = (!review.is_complete(), review);
        }
    }

    /// Writes what the review found into the record, as comments and variations.
    pub(super) fn annotate(&mut self) {
        if let Some(open) = &self.review {
            self.flow.change_record(|tree| open.review.annotate(tree));
        }
    }
}
