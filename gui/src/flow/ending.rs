//! How a game ends. The result is kept in the record, where files find it too.

use heibai_records::{Margin, Verdict};
use heibai_rules::{Color, Outcome};

use super::line::Place;
use super::{Flow, Player, Ticket};

impl Flow {
    /// The result of the game in play.
    pub fn result(&self) -> Option<Verdict> {
        self.verdict_at(self.line.in_play())
    }

    /// The result at the position on the board.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict_at(self.line.shown())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.verdict().map(outcome)
    }

    /// Ends the game in play where it stands.
    pub fn end(&mut self, verdict: Verdict) {
        self.line.tree_mut().set_verdict(Some(verdict));
        self.ended_at = Some(self.line.in_play().node);
        (self.question, self.hint, self.refusal, self.held_click) = (None, None, None, None);
        (self.result_put_aside, self.play_stamp) = (false, Ticket::new());
    }

    /// The side that a person here would give up for: their own, or else the one to move.
    pub fn resigner(&self) -> Option<Color> {
        let side = self.lone_person().unwrap_or(self.game_in_play().position().to_move());
        (self.result().is_none() && self.player(side) == Player::Person).then_some(side)
    }

    pub fn resign(&mut self, loser: Color) {
        self.end(Verdict::Win(loser.opponent(), Margin::Resignation));
    }

    pub fn put_result_aside(&mut self) {
        self.result_put_aside = true;
    }

    /// The result, once a game: undoing and finishing again does not give a second one.
    pub fn take_result(&mut self) -> Option<Outcome> {
        let verdict = self.result().filter(|_| !self.result_taken)?;
        self.result_taken = true;
        Some(outcome(verdict))
    }

    /// Keeps a game that did not begin fairly from moving the adaptive level.
    pub fn disregard_result(&mut self) {
        self.result_taken = true;
    }

    /// Whether the game ended by a person's own doing, and not by a move: undo then takes back
    /// only that.
    pub(super) fn can_reopen(&self) -> bool {
        match self.result() {
            _ if self.is_watched() => false,
            Some(Verdict::Win(winner, Margin::Resignation | Margin::Time)) => {
                self.player(winner.opponent()) == Player::Person
            }
            Some(_) => self.dead.is_some(),
            None => false,
        }
    }

    pub(super) fn forget_result(&mut self) {
        if self.ended_at.take().is_some() {
            self.line.tree_mut().set_verdict(None);
        }
    }

    /// A position of Go has no result until it has been counted.
    pub(super) fn verdict_at(&self, place: &Place) -> Option<Verdict> {
        let stated = self.tree().verdict().filter(|_| self.ended_at == Some(place.node));
        let is_go = place.game.position().as_go().is_some();
        stated.or_else(|| Verdict::of(&place.game).filter(|_| !is_go))
    }
}

fn outcome(verdict: Verdict) -> Outcome {
    match verdict {
        Verdict::Draw => Outcome::Draw,
        Verdict::Win(winner, _) => Outcome::Win(winner),
    }
}
