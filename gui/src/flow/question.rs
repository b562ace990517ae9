//! What the flow asks of engines, and what they tell it.

use std::sync::atomic::{AtomicU64, Ordering};

use heibai_protocol::Score;
use heibai_rules::{Color, Move};

/// A place for an engine. Each has a process of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The person's opponent, in either colour.
    Opponent,
    /// One side in watch mode.
    Watched(Color),
    /// Gives hints.
    Adviser,
}

/// Names one question, so that the answer to an earlier one is never taken for its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

/// A request for the best move in the position on the board.
#[derive(Clone, Debug)]
pub struct Question {
    pub ticket: Ticket,
    pub seat: Seat,
    /// The latest word on the search.
    pub progress: Option<Progress>,
    /// A legal answer that waits for its moment to be shown.
    pub(super) answer: Option<Answer>,
}

impl Question {
    pub(super) fn new(seat: Seat) -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        let ticket = Ticket(ISSUED.fetch_add(1, Ordering::Relaxed));
        Self { ticket, seat, progress: None, answer: None }
    }

    pub fn is_answered(&self) -> bool {
        self.answer.is_some()
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub depth: Option<u32>,
    pub score: Option<Score>,
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Play(Move),
    Resign,
}
