//! What engines have been asked about the game on the board, and what they have answered.

use std::sync::Arc;

use heibai_protocol::Info;
use heibai_protocol::client::Judgement;
use heibai_records::NodeId;
use heibai_study::{Effort, Review, ReviewedMove};

use crate::flow::{RequestId, Revision};

#[derive(Default)]
pub struct Advice {
    /// The best moves on the board, the best first.
    pub analysis: Option<PositionQuery<Vec<Info>>>,
    pub estimate: Option<PositionQuery<Option<Judgement>>>,
    pub review: Option<ReviewJob>,
}

/// A request about one position on the board, and the answer so far.
pub struct PositionQuery<T> {
    pub id: RequestId,
    pub board: Revision,
    pub answer: T,
}

impl<T: Default> PositionQuery<T> {
    pub fn about(board: Revision) -> Self {
        Self { id: RequestId::new(), board, answer: T::default() }
    }
}

pub struct ReviewJob {
    pub id: RequestId,
    /// As far as it has come.
    pub review: Arc<Review>,
    pub is_running: bool,
    pub effort: Effort,
}

impl ReviewJob {
    /// What was found about the move at a node.
    pub fn at(&self, node: NodeId) -> Option<&ReviewedMove> {
        self.review.moves().iter().find(|reviewed| reviewed.node == node)
    }
}
