//! What the flow asks of engines, and what they tell it.

use std::sync::atomic::{AtomicU64, Ordering};

use heibai_protocol::Score;
use heibai_rules::{Color, Move};

use super::{Flow, Player, Run};

/// A place for an engine. Each has a process of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The person's opponent, in either colour.
    Opponent,
    /// One side in watch mode.
    Watched(Color),
    /// Gives hints, and judges dead stones and territory.
    Adviser,
    /// Values the moves on the board.
    Analyst,
    /// Goes through a whole game.
    Reviewer,
}

/// Names one question, so that the answer to an earlier one is never taken for its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

impl Ticket {
    /// One that differs from every other.
    pub fn new() -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self(ISSUED.fetch_add(1, Ordering::Relaxed))
    }
}

/// A request for the best move in the game in play, or for its dead stones while it is counted.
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
        Self { ticket: Ticket::new(), seat, progress: None, answer: None }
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
    pub win_rate: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Play(Move),
    Resign,
}

impl Flow {
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn hint(&self) -> Option<Move> {
        self.hint.filter(|_| self.is_persons_turn())
    }

    /// Engines do not think about a position in which play has stopped, even if it is resumed.
    pub fn can_hint(&self) -> bool {
        self.is_persons_turn() && self.position().outcome().is_none()
    }

    pub fn ask_for_hint(&mut self) {
        if self.can_hint() && self.question.is_none() && self.hint.is_none() {
            self.refusal = None;
            self.question = Some(Question::new(Seat::Adviser));
        }
    }

    /// Goes on with no hint, or with every stone alive.
    pub fn give_up_advice(&mut self) {
        if self.question.take_if(|question| question.seat == Seat::Adviser).is_some() {
            self.take_proposal(&[]);
        }
    }

    pub fn is_paused(&self) -> bool {
        self.run != Run::Freely
    }

    /// Drops the open question, and asks engines for no more moves.
    pub fn pause(&mut self) {
        self.run = Run::Paused;
        self.ask_afresh();
    }

    pub fn resume(&mut self) {
        self.start(Run::Freely);
    }

    /// Lets an engine play one move, and then pauses.
    pub fn step(&mut self) {
        self.start(Run::OneMove);
    }

    /// Makes engines and clocks wait, or lets them go on.
    pub fn hold(&mut self, is_held: bool) {
        if std::mem::replace(&mut self.is_held, is_held) != is_held {
            self.ask_afresh();
        }
    }

    pub fn note_progress(&mut self, ticket: Ticket, progress: Progress) {
        if let Some(question) = self.question.as_mut().filter(|open| open.ticket == ticket) {
            question.progress = Some(progress);
        }
    }

    /// Takes an engine's answer, unless its question is no longer open. An illegal move is
    /// handed back.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) -> Result<(), Move> {
        let legal = self.game_in_play().position().legal_moves();
        let Some(question) = self.question.as_mut().filter(|open| open.ticket == ticket) else {
            return Ok(());
        };
        match (question.seat, answer) {
            (_, Answer::Play(played)) if !legal.contains(&played) => return Err(played),
            (Seat::Adviser, Answer::Play(played)) => {
                (self.hint, self.question) = (Some(played), None)
            }
            (Seat::Adviser, Answer::Resign) => self.question = None,
            _ => question.answer = Some(answer),
        }
        Ok(())
    }

    pub(super) fn waits(&self) -> bool {
        self.is_held || self.is_studied
    }

    /// Drops the open question, and asks whatever the game in play calls for.
    pub(super) fn ask_afresh(&mut self) {
        self.question = None;
        match self.mover() {
            _ if self.waits() => {}
            Some(Player::Engine(seat)) if self.run != Run::Paused => {
                self.question = Some(Question::new(seat));
            }
            None if self.is_counting() && self.dead.is_none() => self.ask_for_dead(),
            _ => {}
        }
    }

    fn start(&mut self, run: Run) {
        self.run = run;
        if self.question.is_none() {
            self.ask_afresh();
        }
    }
}
