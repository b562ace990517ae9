//! Synchronises one side's log with the other's. It handles messages, and has no sockets.

use std::mem;
use std::time::Duration;

use crate::link::Message;
use crate::play::{Entry, GameLog, LogDigest};
use crate::{Act, LinkError, Refusal, Role, Session, Terms};

/// The thinking time is stored this often, so killing the program regains at most this much.
const STORE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// There is no link, or no `Hello` and `Welcome` on it yet.
    Disconnected,
    /// A guest is being sent the log up to this length.
    CatchingUp(usize),
    Synced,
}

pub struct Replica {
    pub session: Session,
    stage: Stage,
    outbox: Vec<Message>,
    /// Whether the session has changed since it was last stored.
    needs_storing: bool,
    unstored_time: Duration,
    /// Whether this side joined during the running turn, and so has not timed it.
    joined_mid_turn: bool,
}

impl Replica {
    pub const fn new(session: Session) -> Self {
        Self {
            session,
            stage: Stage::Disconnected,
            outbox: Vec::new(),
            needs_storing: true,
            unstored_time: Duration::ZERO,
            joined_mid_turn: false,
        }
    }

    pub fn is_synced(&self) -> bool {
        self.stage == Stage::Synced
    }

    pub const fn is_catching_up(&self) -> bool {
        matches!(self.stage, Stage::CatchingUp(_))
    }

    /// Whether the session must be stored now. That comes before the outbox is sent, so that the
    /// other side never knows of an act that this side could lose.
    pub fn take_needs_storing(&mut self) -> bool {
        mem::take(&mut self.needs_storing)
    }

    pub fn take_outbox(&mut self) -> Vec<Message> {
        mem::take(&mut self.outbox)
    }

    /// After storing has failed: takes only the messages before the first that tells of the log's
    /// entries. A player who leaves has no game to resume, so that is sent in any case.
    pub fn take_outbox_unstored(&mut self) -> Vec<Message> {
        self.needs_storing = true;
        let has_left =
            self.session.table().is_some_and(|table| table.left() == Some(self.session.role));
        let must_wait = |message: &Message| {
            matches!(message, Message::Entry(_) | Message::Have(_)) && !has_left
        };
        let count = self.outbox.iter().position(must_wait).unwrap_or(self.outbox.len());
        self.outbox.drain(..count).collect()
    }

    /// Stores the port that the system chose, so that a restart listens on it again.
    pub fn listening_on(&mut self, port: u16) {
        self.session.invitation.address = self.session.invitation.address.with_port(port);
        self.needs_storing = true;
    }

    pub fn connected(&mut self) {
        self.disconnected();
        if self.session.role == Role::Guest {
            let log = self.session.log.as_ref();
            let known = log.and_then(|log| log.digest_of(log.len()));
            self.outbox.push(Message::Hello { known });
        }
    }

    pub fn disconnected(&mut self) {
        self.needs_storing |= self.is_synced();
        self.stage = Stage::Disconnected;
        self.outbox.clear();
    }

    /// Does an act of this side's player. Without a link, only resigning and leaving are possible.
    pub fn act(&mut self, act: Act, seen: usize) -> Result<(), Refusal> {
        let is_synced = self.is_synced();
        let may_act = is_synced || matches!(act, Act::Resign | Act::Leave);
        let log = self.session.log.as_mut().filter(|log| log.stored.has_begun);
        let entry = log.filter(|_| may_act).ok_or(Refusal::LinkDown)?.act(act, seen)?;
        self.outbox.extend(is_synced.then_some(Message::Entry(entry)));
        self.needs_storing = true;
        Ok(())
    }

    /// Runs the mover's clock, unless the link is down. Each side reports only its own loss on
    /// time.
    pub fn advance_clock(&mut self, elapsed: Duration) {
        let is_synced = self.is_synced();
        let Some(log) = self.session.log.as_mut().filter(|_| is_synced) else { return };
        log.stored.thinking_time = log.stored.thinking_time.saturating_add(elapsed);
        let (round, color) = (log.table().round(), log.table().color(self.session.role));
        let own_turn =
            round.clocks(log.stored.thinking_time).filter(|_| round.mover() == Some(color));
        let Some(clocks) = own_turn else { return };
        self.unstored_time += elapsed;
        if self.unstored_time >= STORE_INTERVAL {
            (self.unstored_time, self.needs_storing) = (Duration::ZERO, true);
        }
        if clocks[color.index()].has_run_out() {
            let seen = log.len();
            _ = self.act(Act::TimeUp, seen);
        }
    }

    /// Handles a message. After an error the link must be dropped, and the game is unchanged.
    pub fn receive(&mut self, message: Message) -> Result<(), LinkError> {
        match (self.session.role, self.stage, message) {
            (_, _, Message::Unknown) => Ok(()),
            (_, _, Message::Farewell(farewell)) => Err(farewell.into()),
            (Role::Host, Stage::Disconnected, Message::Hello { known }) => self.welcome(known),
            (Role::Guest, Stage::Disconnected, Message::Welcome { id, terms, length }) => {
                self.join(id, terms, length)
            }
            (_, Stage::CatchingUp(_) | Stage::Synced, Message::Entry(entry)) => self.append(entry),
            (_, Stage::Synced, Message::ThinkingTime { turn, ms }) => {
                let (role, joined_mid_turn) =
                    (self.session.role, mem::take(&mut self.joined_mid_turn));
                let log = self.log()?;
                let is_theirs = log.table().round().mover() != Some(log.table().color(role));
                if log.table().turn().0 == turn && (is_theirs || joined_mid_turn) {
                    log.stored.thinking_time = Duration::from_millis(ms);
                }
                Ok(())
            }
            (Role::Host, Stage::Synced, Message::Have(length)) => {
                let log = self.log()?;
                log.stored.delivered = length.min(log.len());
                self.needs_storing |= log.table().round().is_over();
                Ok(())
            }
            _ => Err(LinkError::Garbled),
        }
    }

    fn log(&mut self) -> Result<&mut GameLog, LinkError> {
        self.session.log.as_mut().ok_or(LinkError::Garbled)
    }

    fn welcome(&mut self, known: Option<LogDigest>) -> Result<(), LinkError> {
        let log = self.session.log.as_mut().ok_or(LinkError::Garbled)?;
        let known = known.filter(|known| known.id == log.stored.id);
        if known.as_ref().is_some_and(|known| log.digest_of(known.length).as_ref() != Some(known)) {
            return Err(LinkError::RecordsDiffer);
        }
        log.stored.has_begun = true;
        let (id, terms, length) = (log.stored.id.clone(), log.stored.terms, log.len());
        self.outbox.push(Message::Welcome { id, terms, length });
        let missed = &log.stored.entries[known.map_or(0, |known| known.length)..];
        self.outbox.extend(missed.iter().cloned().map(Message::Entry));
        self.finish_sync()
    }

    fn join(&mut self, id: String, terms: Terms, length: usize) -> Result<(), LinkError> {
        match &self.session.log {
            Some(log) if log.stored.id == id => {
                if log.stored.terms != terms || length < log.len() {
                    return Err(LinkError::RecordsDiffer);
                }
            }
            // The host may start a new game, but may not replace the history of a game in play.
            Some(_) if length > 0 && self.session.is_unfinished() => {
                return Err(LinkError::RecordsDiffer);
            }
            _ => {
                self.session.log = Some(GameLog::new(Role::Guest, id, terms, length));
                self.joined_mid_turn = true;
            }
        }
        self.stage = Stage::CatchingUp(length);
        self.finish_sync()
    }

    fn append(&mut self, entry: Entry) -> Result<(), LinkError> {
        self.log()?.receive(entry.clone())?;
        self.needs_storing = true;
        match (self.session.role, self.stage) {
            (Role::Host, _) => self.outbox.push(Message::Entry(entry)),
            (Role::Guest, Stage::Synced) => {
                let length = self.log()?.len();
                self.outbox.push(Message::Have(length));
            }
            (Role::Guest, _) => self.finish_sync()?,
        }
        Ok(())
    }

    /// Once both sides have the same log, sends the acts of this side that the other has missed.
    fn finish_sync(&mut self) -> Result<(), LinkError> {
        let log = self.session.log.as_ref().ok_or(LinkError::Garbled)?;
        if matches!(self.stage, Stage::CatchingUp(length) if log.len() < length) {
            return Ok(());
        }
        if self.session.role == Role::Guest {
            self.outbox.push(Message::Have(log.len()));
            self.outbox.extend(log.stored.pending.iter().cloned().map(Message::Entry));
        }
        if !self.joined_mid_turn {
            let (turn, ms) = (log.table().turn().0, log.thinking_ms());
            self.outbox.push(Message::ThinkingTime { turn, ms });
        }
        (self.stage, self.needs_storing) = (Stage::Synced, true);
        Ok(())
    }
}
