//! The app's dealings with engines: who sits where, and what to do when one fails.

use heibai_rules::Color;

use super::{App, Stage};
use crate::engines::{Event, Occupant, Order, Wish};
use crate::flow::{Answer, Player, Seat, Ticket};
use crate::notice::{Fault, Notice};
use crate::setup::Computer;

/// After this many faults with no good move between them, a restart is unlikely to help.
const MAX_FAULTS: u32 = 3;
/// For an analyst that can be given no time.
const ANALYSIS_DEPTH: u8 = 12;

/// A seat's record of trouble.
#[derive(Clone, Copy, Default)]
pub struct Health {
    restarts: u32,
    faults_in_a_row: u32,
}

impl App {
    pub fn computer(&self, seat: Seat) -> Computer {
        match seat {
            Seat::Opponent => self.opponent.clone(),
            Seat::Watched(color) => self.setup.watched[color.index()].clone(),
            Seat::Adviser => Computer::default(),
            Seat::Analyst | Seat::Reviewer => {
                let engine = self.settings.of(self.game()).analyst;
                Computer { engine, depth: ANALYSIS_DEPTH, ..Computer::default() }
            }
        }
    }

    /// The engines that should be running. The adviser joins with the first question for it.
    pub fn occupants(&self) -> Vec<Occupant> {
        let occupant = |seat| Occupant {
            seat,
            computer: self.computer(seat),
            restarts: self.health(seat).restarts,
        };
        let is_needed = |&seat: &Seat| match seat {
            Seat::Adviser => self.health.contains_key(&seat) || self.order(seat).is_some(),
            Seat::Analyst => self.analysis.is_some(),
            _ => self.order(seat).is_some(),
        };
        let helpers = [Seat::Adviser, Seat::Analyst, Seat::Reviewer].into_iter().filter(is_needed);
        let seats = self.playing_seats().chain(helpers);
        seats.filter(|&seat| !self.is_down(seat)).map(occupant).collect()
    }

    /// What the engine in a seat should be working on.
    pub fn order(&self, seat: Seat) -> Option<Order<'_>> {
        let (flow, shown) = (&self.flow, self.flow.game());
        if let Some(open) = flow.question().filter(|it| it.seat == seat && !it.is_answered()) {
            let game = flow.game_in_play();
            let wish = match seat {
                Seat::Adviser if flow.is_counting() => Wish::Judgement,
                Seat::Adviser => Wish::Hint,
                _ => Wish::Move(flow.clock(game.position().to_move())),
            };
            return Some(Order { ticket: open.ticket, game, wish });
        }
        match seat {
            Seat::Adviser => {
                if let Some(practice) = &self.practice
                    && let Stage::Judging(ticket, tried) = practice.stage
                {
                    let wish = Wish::Attempt(practice.problem.clone(), tried);
                    return Some(Order { ticket, game: practice.flow.game(), wish });
                }
                let open = self.estimate.as_ref().filter(|estimate| estimate.answer.is_none())?;
                Some(Order { ticket: open.ticket, game: shown, wish: Wish::Judgement })
            }
            Seat::Analyst => {
                let open =
                    self.analysis.as_ref().filter(|_| shown.position().outcome().is_none())?;
                Some(Order { ticket: open.ticket, game: shown, wish: Wish::Analysis })
            }
            Seat::Reviewer => {
                let open = self.review.as_ref().filter(|open| open.is_running)?;
                let wish = Wish::Review(open.review.clone(), open.effort.clone());
                Some(Order { ticket: open.ticket, game: shown, wish })
            }
            Seat::Opponent | Seat::Watched(_) => None,
        }
    }

    /// Whether the game cannot go on until the person tries an engine again.
    pub fn lacks_a_player(&self) -> bool {
        self.flow.goes_on() && self.playing_seats().any(|seat| self.is_down(seat))
    }

    fn playing_seats(&self) -> impl Iterator<Item = Seat> {
        Color::BOTH.into_iter().filter_map(|color| match self.flow.player(color) {
            Player::Engine(seat) => Some(seat),
            Player::Person | Player::Remote => None,
        })
    }

    fn is_down(&self, seat: Seat) -> bool {
        self.health(seat).faults_in_a_row >= MAX_FAULTS
    }

    pub fn hear(&mut self, seat: Seat, event: Event) {
        match event {
            Event::Progress(ticket, progress) => self.flow.note_progress(ticket, progress),
            Event::Answer(ticket, answer) => self.take_answer(seat, ticket, answer),
            Event::Judgement(ticket, judgement) => {
                self.forgive(seat);
                self.flow.propose_dead(ticket, &judgement.dead);
                if let Some(estimate) = self.estimate.as_mut().filter(|it| it.ticket == ticket) {
                    estimate.answer = Some(judgement);
                }
            }
            Event::Candidates(ticket, best) => {
                if let Some(analysis) = self.analysis.as_mut().filter(|it| it.ticket == ticket) {
                    analysis.answer = best;
                }
            }
            Event::Review(ticket, review) => self.note_review(ticket, review),
            Event::Attempt(ticket, attempt) => self.take_attempt(ticket, &attempt),
            Event::Fault(fault) => self.handle_fault(seat, fault),
        }
    }

    pub(super) fn retry_engines(&mut self) {
        self.health.values_mut().for_each(|health| health.faults_in_a_row = 0);
        self.notices.retain(|notice| !matches!(notice, Notice::Engine { .. }));
    }

    pub(super) fn forgive(&mut self, seat: Seat) {
        self.health.entry(seat).or_default().faults_in_a_row = 0;
    }

    fn health(&self, seat: Seat) -> Health {
        self.health.get(&seat).copied().unwrap_or_default()
    }

    fn take_answer(&mut self, seat: Seat, ticket: Ticket, answer: Answer) {
        match self.flow.answer(ticket, answer) {
            Ok(()) => self.forgive(seat),
            Err(played) => {
                let name = self.flow.game().variant().move_name(played);
                self.handle_fault(seat, Fault::IllegalMove(name));
            }
        }
    }

    /// The adviser is not started again until it is next needed.
    fn give_up_advice(&mut self) {
        self.flow.give_up_advice();
        self.estimate = None;
        if let Some(practice) =
            self.practice.as_mut().filter(|it| matches!(it.stage, Stage::Judging(..)))
        {
            practice.reset(Stage::Asking, self.now);
        }
        self.health.remove(&Seat::Adviser);
    }

    fn handle_fault(&mut self, seat: Seat, fault: Fault) {
        let health = self.health.entry(seat).or_default();
        health.restarts += 1;
        health.faults_in_a_row += match fault {
            Fault::CannotStart(_) => MAX_FAULTS,
            _ => 1,
        };
        let restarted = !self.is_down(seat);
        match seat {
            _ if restarted => {}
            Seat::Adviser => self.give_up_advice(),
            Seat::Analyst => self.analysis = None,
            Seat::Reviewer => self.cancel_review(),
            Seat::Opponent | Seat::Watched(_) => {}
        }
        let name = self.computer(seat).name().to_owned();
        self.notify(Notice::Engine { name, fault, restarted });
    }
}
