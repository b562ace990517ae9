//! The guest's end: it connects and shakes hands, again and again until it is in.

use std::io::{self, ErrorKind};
use std::mem;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use mio::Registry;

use super::errand::Errand;
use super::frame::LONGEST_IN_HANDSHAKE;
use super::handshake::{Knock, Proved};
use super::wire::Wire;
use super::{Channel, Errands, Timing};
use crate::{Address, Session, Trouble};

/// A code may have to wait behind this many wrong ones before the host looks at it.
const GUESSES_AHEAD: u32 = 30;

enum Stage {
    Resting(Duration),
    Connecting(Errand<TcpStream>),
    Knocked(Wire, Box<Knock>),
    Proved(Wire, Proved),
}

pub struct Dialer {
    timing: Timing,
    stage: Stage,
    since: Instant,
    /// Set when the host did not know our game, so that the next attempt shows the code alone.
    as_newcomer: bool,
}

impl Dialer {
    pub fn new(timing: Timing) -> Self {
        let stage = Stage::Resting(Duration::ZERO);
        Self { timing, stage, since: Instant::now(), as_newcomer: false }
    }

    /// Begins the pause before the next attempt.
    pub fn rest(&mut self) {
        self.enter(Stage::Resting(self.timing.retry));
        self.as_newcomer = false;
    }

    /// Goes on with the attempt. After an error it rests, and then makes another.
    pub fn attend(
        &mut self,
        session: &Session,
        registry: &Registry,
        errands: &Errands,
    ) -> Result<Option<Channel>, Trouble> {
        let result = self.step(session, registry, errands);
        match result {
            Ok(None) => {}
            Err(Trouble::WrongCode) if session.id().is_some() && !self.as_newcomer => {
                self.enter(Stage::Resting(Duration::ZERO));
                self.as_newcomer = true;
                return Ok(None);
            }
            Ok(Some(_)) | Err(_) => self.rest(),
        }
        result
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.since) = (stage, Instant::now());
    }

    fn step(
        &mut self,
        session: &Session,
        registry: &Registry,
        errands: &Errands,
    ) -> Result<Option<Channel>, Trouble> {
        let (waited, Timing { silence, guess, .. }) = (self.since.elapsed(), self.timing);
        let id = session.id().filter(|_| !self.as_newcomer);
        match &mut self.stage {
            Stage::Resting(pause) if waited < *pause => {}
            Stage::Resting(_) => {
                let address = session.invitation.address.clone();
                self.enter(Stage::Connecting(errands.start(move || connect(&address, silence))));
            }
            Stage::Connecting(errand) => {
                if let Some(stream) = errand.result()? {
                    let stream = mio::net::TcpStream::from_std(stream);
                    let mut wire = Wire::new(stream, registry).map_err(unreachable)?;
                    let knock = Knock::new(&session.invitation.code, id);
                    wire.send(&knock.opening);
                    self.enter(Stage::Knocked(wire, Box::new(knock)));
                }
            }
            Stage::Knocked(wire, _) | Stage::Proved(wire, _) => {
                match wire.receive(LONGEST_IN_HANDSHAKE) {
                    Ok(Some(frame)) => return self.take(&frame),
                    Err(Trouble::Oversized(_)) => return Err(Trouble::NotHeibai),
                    Err(trouble) => return Err(trouble),
                    Ok(None) => {}
                }
                let is_queued = id.is_none() && matches!(self.stage, Stage::Proved(..));
                if waited > silence + if is_queued { guess * GUESSES_AHEAD } else { Duration::ZERO }
                {
                    return Err(Trouble::Silent);
                }
            }
        }
        Ok(None)
    }

    fn take(&mut self, frame: &[u8]) -> Result<Option<Channel>, Trouble> {
        match mem::replace(&mut self.stage, Stage::Resting(self.timing.retry)) {
            Stage::Knocked(mut wire, knock) => {
                let (proved, proof) = knock.prove(frame)?;
                wire.send(&proof);
                self.enter(Stage::Proved(wire, proved));
                Ok(None)
            }
            Stage::Proved(wire, proved) => Ok(Some(Channel::new(wire, proved.enter(frame)?))),
            Stage::Resting(_) | Stage::Connecting(_) => Ok(None),
        }
    }
}

/// Tries each of a name's addresses. A refusal says the most, since some machine gave it.
fn connect(address: &Address, patience: Duration) -> Result<TcpStream, Trouble> {
    let mut trouble = Trouble::UnknownName;
    for place in address.resolve().unwrap_or_default() {
        match TcpStream::connect_timeout(&place, patience) {
            Ok(stream) => {
                return stream.set_nonblocking(true).map(|()| stream).map_err(unreachable);
            }
            Err(cause) if trouble != Trouble::Refused => trouble = unreachable(cause),
            Err(_) => {}
        }
    }
    Err(trouble)
}

fn unreachable(cause: io::Error) -> Trouble {
    match cause.kind() {
        ErrorKind::ConnectionRefused => Trouble::Refused,
        ErrorKind::TimedOut => Trouble::Silent,
        _ => Trouble::Unreachable(cause.to_string()),
    }
}
