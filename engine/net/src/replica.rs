//! Keeps one side's log in step with the other's: messages in, messages out, and no sockets.

use std::mem;
use std::time::Duration;

use crate::link::Message;
use crate::play::{Bookmark, Entry, Ledger};
use crate::{Act, Refusal, Role, Session, Terms, Trouble};

/// A kill gives back at most this much of a player's thinking time.
const THOUGHT_KEPT_EVERY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// There is no link, or no greeting on it yet.
    Apart,
    /// A guest is being sent the log up to this length.
    CatchingUp(usize),
    InStep,
}

pub struct Replica {
    pub session: Session,
    stage: Stage,
    outbox: Vec<Message>,
    /// Whether the session has changed since it was last kept.
    is_unkept: bool,
    unkept_thought: Duration,
    /// Whether this side has no measure of its own of the running turn.
    is_new_here: bool,
}

impl Replica {
    pub const fn new(session: Session) -> Self {
        Self {
            session,
            stage: Stage::Apart,
            outbox: Vec::new(),
            is_unkept: true,
            unkept_thought: Duration::ZERO,
            is_new_here: false,
        }
    }

    pub fn is_in_step(&self) -> bool {
        self.stage == Stage::InStep
    }

    pub const fn is_catching_up(&self) -> bool {
        matches!(self.stage, Stage::CatchingUp(_))
    }

    /// Whether the session must be kept now. That comes before the outbox is sent, so that the
    /// other side never knows of an act that this one could forget.
    pub fn take_unkept(&mut self) -> bool {
        mem::take(&mut self.is_unkept)
    }

    pub fn take_outbox(&mut self) -> Vec<Message> {
        mem::take(&mut self.outbox)
    }

    /// The port that the system chose is the one to come back to.
    pub fn listening_on(&mut self, port: u16) {
        self.session.invitation.address = self.session.invitation.address.with_port(port);
        self.is_unkept = true;
    }

    pub fn connected(&mut self) {
        self.disconnected();
        if self.session.role == Role::Guest {
            let ledger = self.session.ledger.as_ref();
            let known = ledger.and_then(|ledger| ledger.bookmark(ledger.len()));
            self.outbox.push(Message::Hello { known });
        }
    }

    pub fn disconnected(&mut self) {
        self.is_unkept |= self.is_in_step();
        self.stage = Stage::Apart;
        self.outbox.clear();
    }

    /// Does an act of this side's player. Without a link, one can only give up.
    pub fn act(&mut self, act: Act, seen: usize) -> Result<(), Refusal> {
        let is_in_step = self.is_in_step();
        let may_act = is_in_step || matches!(act, Act::Resign | Act::Leave);
        let ledger = self.session.ledger.as_mut().filter(|ledger| ledger.stored.has_begun);
        let entry = ledger.filter(|_| may_act).ok_or(Refusal::LinkDown)?.act(act, seen)?;
        self.outbox.extend(is_in_step.then_some(Message::Entry(entry)));
        self.is_unkept = true;
        Ok(())
    }

    /// Runs the mover's clock, unless the link is down. Only a side's own program calls its time.
    pub fn let_pass(&mut self, elapsed: Duration) {
        let is_in_step = self.is_in_step();
        let Some(ledger) = self.session.ledger.as_mut().filter(|_| is_in_step) else { return };
        ledger.stored.thought = ledger.stored.thought.saturating_add(elapsed);
        let (round, color) = (ledger.table().round(), ledger.table().color(self.session.role));
        let own_turn = round.clocks(ledger.stored.thought).filter(|_| round.mover() == Some(color));
        let Some(clocks) = own_turn else { return };
        self.unkept_thought += elapsed;
        if self.unkept_thought >= THOUGHT_KEPT_EVERY {
            (self.unkept_thought, self.is_unkept) = (Duration::ZERO, true);
        }
        if clocks[color.index()].has_run_out() {
            let seen = ledger.len();
            _ = self.act(Act::TimeUp, seen);
        }
    }

    /// Takes a message. After an error the link must be dropped; the game is as it was.
    pub fn hear(&mut self, message: Message) -> Result<(), Trouble> {
        match (self.session.role, self.stage, message) {
            (_, _, Message::Unknown) => Ok(()),
            (_, _, Message::Farewell(farewell)) => Err(farewell.into()),
            (Role::Host, Stage::Apart, Message::Hello { known }) => self.welcome(known),
            (Role::Guest, Stage::Apart, Message::Welcome { id, terms, length }) => {
                self.sit_down(id, terms, length)
            }
            (_, Stage::CatchingUp(_) | Stage::InStep, Message::Entry(entry)) => self.enter(entry),
            (_, Stage::InStep, Message::Thought { turn, ms }) => {
                let (role, is_new_here) = (self.session.role, mem::take(&mut self.is_new_here));
                let ledger = self.ledger()?;
                let is_theirs = ledger.table().round().mover() != Some(ledger.table().color(role));
                if ledger.table().turn().0 == turn && (is_theirs || is_new_here) {
                    ledger.stored.thought = Duration::from_millis(ms);
                }
                Ok(())
            }
            (Role::Host, Stage::InStep, Message::Have(length)) => {
                let ledger = self.ledger()?;
                ledger.stored.delivered = length.min(ledger.len());
                self.is_unkept |= ledger.table().round().is_over();
                Ok(())
            }
            _ => Err(Trouble::Garbled),
        }
    }

    fn ledger(&mut self) -> Result<&mut Ledger, Trouble> {
        self.session.ledger.as_mut().ok_or(Trouble::Garbled)
    }

    fn welcome(&mut self, known: Option<Bookmark>) -> Result<(), Trouble> {
        let ledger = self.session.ledger.as_mut().ok_or(Trouble::Garbled)?;
        let known = known.filter(|known| known.id == ledger.stored.id);
        if known.as_ref().is_some_and(|known| ledger.bookmark(known.length).as_ref() != Some(known))
        {
            return Err(Trouble::RecordsDiffer);
        }
        ledger.stored.has_begun = true;
        let (id, terms, length) = (ledger.stored.id.clone(), ledger.stored.terms, ledger.len());
        self.outbox.push(Message::Welcome { id, terms, length });
        let missed = &ledger.stored.log[known.map_or(0, |known| known.length)..];
        self.outbox.extend(missed.iter().cloned().map(Message::Entry));
        self.fall_in_step()
    }

    fn sit_down(&mut self, id: String, terms: Terms, length: usize) -> Result<(), Trouble> {
        match &self.session.ledger {
            Some(ledger) if ledger.stored.id == id => {
                if ledger.stored.terms != terms || length < ledger.len() {
                    return Err(Trouble::RecordsDiffer);
                }
            }
            // The host may have begun again, but cannot hand over another past for a game in play.
            Some(_) if length > 0 && self.session.is_unfinished() => {
                return Err(Trouble::RecordsDiffer);
            }
            _ => {
                self.session.ledger = Some(Ledger::new(Role::Guest, id, terms, length));
                self.is_new_here = true;
            }
        }
        self.stage = Stage::CatchingUp(length);
        self.fall_in_step()
    }

    fn enter(&mut self, entry: Entry) -> Result<(), Trouble> {
        self.ledger()?.receive(entry.clone())?;
        self.is_unkept = true;
        match (self.session.role, self.stage) {
            (Role::Host, _) => self.outbox.push(Message::Entry(entry)),
            (Role::Guest, Stage::InStep) => {
                let length = self.ledger()?.len();
                self.outbox.push(Message::Have(length));
            }
            (Role::Guest, _) => self.fall_in_step()?,
        }
        Ok(())
    }

    /// Once both have the same log, sends what the other side missed of this one's doings.
    fn fall_in_step(&mut self) -> Result<(), Trouble> {
        let ledger = self.session.ledger.as_ref().ok_or(Trouble::Garbled)?;
        if matches!(self.stage, Stage::CatchingUp(length) if ledger.len() < length) {
            return Ok(());
        }
        if self.session.role == Role::Guest {
            self.outbox.push(Message::Have(ledger.len()));
            self.outbox.extend(ledger.stored.pending.iter().cloned().map(Message::Entry));
        }
        if !self.is_new_here {
            let (turn, ms) = (ledger.table().turn().0, ledger.thought_ms());
            self.outbox.push(Message::Thought { turn, ms });
        }
        (self.stage, self.is_unkept) = (Stage::InStep, true);
        Ok(())
    }
}
