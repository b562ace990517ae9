//! The app's dealings with engines: who sits where, and what to do when one fails.

use heibai_rules::Color;

use super::App;
use crate::engines::{Event, Occupant};
use crate::flow::{Answer, Player, Seat, Ticket};
use crate::notice::{Fault, Notice};
use crate::setup::Computer;

/// After this many faults with no good move between them, a restart is unlikely to help.
const MAX_FAULTS: u32 = 3;

/// A seat's record of trouble.
#[derive(Clone, Copy, Default)]
pub struct Health {
    restarts: u32,
    faults_in_a_row: u32,
}

impl Health {
    pub fn forgive(&mut self) {
        self.faults_in_a_row = 0;
    }
}

impl App {
    pub fn computer(&self, seat: Seat) -> Computer {
        match seat {
            Seat::Opponent => self.opponent.clone(),
            Seat::Watched(color) => self.setup.watched[color.index()].clone(),
            Seat::Adviser => Computer::default(),
        }
    }

    /// The engines that should be running. The adviser joins with the first hint.
    pub fn occupants(&self) -> Vec<Occupant> {
        let occupant = |seat| Occupant {
            seat,
            computer: self.computer(seat),
            restarts: self.health(seat).restarts,
        };
        let seats = self.playing_seats().chain(self.has_adviser.then_some(Seat::Adviser));
        seats.filter(|&seat| !self.is_down(seat)).map(occupant).collect()
    }

    /// Whether the game cannot go on until the person tries an engine again.
    pub fn lacks_a_player(&self) -> bool {
        self.flow.outcome().is_none() && self.playing_seats().any(|seat| self.is_down(seat))
    }

    fn playing_seats(&self) -> impl Iterator<Item = Seat> {
        Color::BOTH.into_iter().filter_map(|color| match self.flow.player(color) {
            Player::Engine(seat) => Some(seat),
            Player::Person => None,
        })
    }

    fn is_down(&self, seat: Seat) -> bool {
        self.health(seat).faults_in_a_row >= MAX_FAULTS
    }

    pub fn hear(&mut self, seat: Seat, event: Event) {
        match event {
            Event::Progress(ticket, progress) => self.flow.note_progress(ticket, progress),
            Event::Answer(ticket, answer) => self.take_answer(seat, ticket, answer),
            Event::Fault(fault) => self.handle_fault(seat, fault),
        }
    }

    pub(super) fn retry_engines(&mut self) {
        self.health.values_mut().for_each(Health::forgive);
        self.notices.retain(|notice| !matches!(notice, Notice::Engine { .. }));
    }

    fn health(&self, seat: Seat) -> Health {
        self.health.get(&seat).copied().unwrap_or_default()
    }

    fn take_answer(&mut self, seat: Seat, ticket: Ticket, answer: Answer) {
        match self.flow.answer(ticket, answer) {
            Ok(()) => self.health.entry(seat).or_default().forgive(),
            Err(played) => {
                let name = self.flow.game().variant().move_name(played);
                self.handle_fault(seat, Fault::IllegalMove(name));
            }
        }
    }

    fn handle_fault(&mut self, seat: Seat, fault: Fault) {
        let health = self.health.entry(seat).or_default();
        health.restarts += 1;
        health.faults_in_a_row += match fault {
            Fault::CannotStart(_) => MAX_FAULTS,
            _ => 1,
        };
        let restarted = !self.is_down(seat);
        if seat == Seat::Adviser && !restarted {
            self.flow.give_up_hint();
        }
        let name = self.computer(seat).name().to_owned();
        self.notify(Notice::Engine { name, fault, restarted });
    }
}
