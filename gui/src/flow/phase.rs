//! The phases of the game in play, each with the data that exists only then.

use heibai_records::Verdict;
use heibai_rules::{Move, Point};

use super::ids::RequestId;
use super::request::{Answer, Request};

/// What the game in play is waiting for.
#[derive(Clone, Debug)]
pub enum Phase {
    /// A person is to move, here or on another machine, or an engine that is paused.
    Waiting(Hint),
    /// An engine is searching for its move.
    Thinking(Request),
    /// The engine has answered, and its move waits until the last move has been shown.
    Animating(Request, Answer),
    /// Two passes have ended play, and the players have yet to agree on the dead stones.
    Counting(DeadStones),
    Over {
        verdict: Verdict,
        /// The count that was under way, to which undo goes back.
        counting: Option<DeadStones>,
        /// Whether the person has closed the result to see the board.
        is_dismissed: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Hint {
    Unasked,
    Asked(Request),
    Given(Move),
}

#[derive(Clone, Debug)]
pub enum DeadStones {
    Unknown,
    Asked(Request),
    Marked(Vec<Point>),
}

impl Phase {
    /// The phase before any engine is asked.
    pub(super) fn new(verdict: Option<Verdict>, counting: Option<DeadStones>) -> Self {
        match (verdict, counting) {
            (Some(verdict), counting) => Self::Over { verdict, counting, is_dismissed: false },
            (None, Some(dead)) => Self::Counting(dead),
            (None, None) => Self::Waiting(Hint::Unasked),
        }
    }

    pub(super) fn request(&self) -> Option<&Request> {
        match self {
            Self::Waiting(Hint::Asked(request))
            | Self::Thinking(request)
            | Self::Animating(request, _)
            | Self::Counting(DeadStones::Asked(request)) => Some(request),
            _ => None,
        }
    }

    pub(super) fn request_mut(&mut self, id: RequestId) -> Option<&mut Request> {
        match self {
            Self::Waiting(Hint::Asked(request))
            | Self::Thinking(request)
            | Self::Animating(request, _)
            | Self::Counting(DeadStones::Asked(request)) => Some(request).filter(|it| it.id == id),
            _ => None,
        }
    }

    /// Drops the open request, and any answer to it that has not been played.
    pub(super) fn cancel_request(&mut self) {
        match self {
            Self::Counting(dead @ DeadStones::Asked(_)) => *dead = DeadStones::Unknown,
            _ if self.request().is_some() => *self = Self::Waiting(Hint::Unasked),
            _ => {}
        }
    }

    /// The count that is under way, or was when the game ended.
    pub(super) fn counting(&self) -> Option<&DeadStones> {
        match self {
            Self::Counting(dead) | Self::Over { counting: Some(dead), .. } => Some(dead),
            _ => None,
        }
    }

    pub(super) fn dead(&self) -> Option<&[Point]> {
        if let DeadStones::Marked(dead) = self.counting()? { Some(dead) } else { None }
    }
}
