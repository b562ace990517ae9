//! The guest's endpoint: it connects and runs the handshake, and retries until it is admitted.

use std::io::{self, ErrorKind};
use std::mem;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use mio::Registry;

use super::frame::LONGEST_IN_HANDSHAKE;
use super::handshake::{GuestHello, GuestProof};
use super::stream::FramedStream;
use super::task::Task;
use super::{Channel, Spawner, Timing};
use crate::{Address, LinkError, Session};

/// A code may have to wait behind this many wrong ones before the host checks it.
const GUESSES_AHEAD: u32 = 30;

enum Stage {
    Waiting(Duration),
    Connecting(Task<TcpStream>),
    HelloSent(FramedStream, Box<GuestHello>),
    ProofSent(FramedStream, GuestProof),
}

pub struct Dialer {
    timing: Timing,
    stage: Stage,
    since: Instant,
    /// Set when the host did not know our game, so that the next attempt uses the code alone.
    without_id: bool,
}

impl Dialer {
    pub fn new(timing: Timing) -> Self {
        let stage = Stage::Waiting(Duration::ZERO);
        Self { timing, stage, since: Instant::now(), without_id: false }
    }

    /// Begins the pause before the next attempt.
    pub fn wait(&mut self) {
        self.enter(Stage::Waiting(self.timing.retry));
        self.without_id = false;
    }

    /// Continues the attempt. After an error it waits, and then starts another.
    pub fn poll(
        &mut self,
        session: &Session,
        registry: &Registry,
        spawner: &Spawner,
    ) -> Result<Option<Channel>, LinkError> {
        let result = self.step(session, registry, spawner);
        match result {
            Ok(None) => {}
            Err(LinkError::WrongCode) if session.id().is_some() && !self.without_id => {
                self.enter(Stage::Waiting(Duration::ZERO));
                self.without_id = true;
                return Ok(None);
            }
            Ok(Some(_)) | Err(_) => self.wait(),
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
        spawner: &Spawner,
    ) -> Result<Option<Channel>, LinkError> {
        let (waited, Timing { silence, guess, .. }) = (self.since.elapsed(), self.timing);
        let id = session.id().filter(|_| !self.without_id);
        match &mut self.stage {
            Stage::Waiting(pause) if waited < *pause => {}
            Stage::Waiting(_) => {
                let address = session.invitation.address.clone();
                self.enter(Stage::Connecting(spawner.start(move || connect(&address, silence))));
            }
            Stage::Connecting(task) => {
                if let Some(stream) = task.result()? {
                    let stream = mio::net::TcpStream::from_std(stream);
                    let mut framed = FramedStream::new(stream, registry).map_err(unreachable)?;
                    let hello = GuestHello::new(&session.invitation.code, id);
                    framed.send(&hello.opening);
                    self.enter(Stage::HelloSent(framed, Box::new(hello)));
                }
            }
            Stage::HelloSent(framed, _) | Stage::ProofSent(framed, _) => {
                match framed.receive(LONGEST_IN_HANDSHAKE) {
                    Ok(Some(frame)) => return self.take(&frame),
                    Err(LinkError::Oversized(_)) => return Err(LinkError::NotHeibai),
                    Err(error) => return Err(error),
                    Ok(None) => {}
                }
                let is_queued = id.is_none() && matches!(self.stage, Stage::ProofSent(..));
                if waited > silence + if is_queued { guess * GUESSES_AHEAD } else { Duration::ZERO }
                {
                    return Err(LinkError::Silent);
                }
            }
        }
        Ok(None)
    }

    fn take(&mut self, frame: &[u8]) -> Result<Option<Channel>, LinkError> {
        match mem::replace(&mut self.stage, Stage::Waiting(self.timing.retry)) {
            Stage::HelloSent(mut framed, hello) => {
                let (proved, proof) = hello.prove(frame)?;
                framed.send(&proof);
                self.enter(Stage::ProofSent(framed, proved));
                Ok(None)
            }
            Stage::ProofSent(framed, proved) => {
                Ok(Some(Channel::new(framed, proved.finish(frame)?)))
            }
            Stage::Waiting(_) | Stage::Connecting(_) => Ok(None),
        }
    }
}

/// Tries each of a name's addresses. A refusal is the most useful error, as it shows a live
/// machine.
fn connect(address: &Address, timeout: Duration) -> Result<TcpStream, LinkError> {
    let mut error = LinkError::UnknownName;
    for socket in address.resolve().unwrap_or_default() {
        match TcpStream::connect_timeout(&socket, timeout) {
            Ok(stream) => {
                return stream.set_nonblocking(true).map(|()| stream).map_err(unreachable);
            }
            Err(cause) if error != LinkError::Refused => error = unreachable(cause),
            Err(_) => {}
        }
    }
    Err(error)
}

fn unreachable(cause: io::Error) -> LinkError {
    match cause.kind() {
        ErrorKind::ConnectionRefused => LinkError::Refused,
        ErrorKind::TimedOut => LinkError::Silent,
        _ => LinkError::system(LinkError::Unreachable, &cause),
    }
}
