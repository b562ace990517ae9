//! The host's listening socket, and the callers that have yet to show the code.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Instant;

use mio::net::TcpListener;
use mio::{Interest, Registry, Token};

use super::frame::LONGEST_IN_HANDSHAKE;
use super::handshake::{self, Challenge, WRONG_CODE};
use super::wire::Wire;
use super::{Channel, Timing};
use crate::{Session, Trouble};

const MOST_CALLERS: usize = 64;
/// Few enough that one who is let in is heard before later ones can push it out.
const MOST_ACCEPTED_AT_ONCE: usize = 16;
const MOST_SUSPECTS: usize = 4096;

struct Caller {
    wire: Wire,
    source: IpAddr,
    since: Instant,
    challenge: Option<Challenge>,
    proof: Option<Vec<u8>>,
}

pub struct Door {
    listener: TcpListener,
    timing: Timing,
    /// The oldest first.
    callers: Vec<Caller>,
    wrong_codes: HashMap<IpAddr, u32>,
    next_guess: Instant,
    /// Why the last Heibai that called was turned away.
    pub turned_away: Option<Trouble>,
}

impl Door {
    /// Listens on the first of a name's addresses that is this machine's.
    pub fn open(
        places: &[SocketAddr],
        timing: Timing,
        registry: &Registry,
    ) -> Result<Self, Trouble> {
        let mut trouble = Trouble::UnknownName;
        for &place in places {
            match listen(place, registry) {
                Ok(listener) => {
                    return Ok(Self {
                        listener,
                        timing,
                        callers: Vec::new(),
                        wrong_codes: HashMap::new(),
                        next_guess: Instant::now(),
                        turned_away: None,
                    });
                }
                Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
                    return Err(Trouble::PortInUse);
                }
                Err(cause) => trouble = Trouble::CannotListen(cause.to_string()),
            }
        }
        Err(trouble)
    }

    pub fn port(&self) -> Option<u16> {
        self.listener.local_addr().ok().map(|place| place.port())
    }

    /// Attends to every caller, and returns those that have shown the code.
    pub fn attend(&mut self, session: &Session, registry: &Registry) -> Vec<Channel> {
        self.accept(registry);
        let mut admitted = Vec::new();
        for mut caller in mem::take(&mut self.callers) {
            match caller.listen(session, self.timing) {
                Ok(()) if caller.proof.is_some() && caller.claims_to_return() => {
                    admitted.extend(caller.judge());
                }
                Ok(()) => self.callers.push(caller),
                Err(trouble @ Trouble::Version { .. }) => {
                    caller.wire.send(&handshake::opening(&[]));
                    self.turned_away = Some(trouble);
                }
                Err(_) => {}
            }
        }
        while let Some(caller) = self.next_in_queue() {
            let source = caller.source;
            match caller.judge() {
                Some(channel) => admitted.push(channel),
                None => self.note_wrong_code(source),
            }
        }
        admitted
    }

    /// When the room is full, the oldest caller from the busiest source makes way.
    fn accept(&mut self, registry: &Registry) {
        for _ in 0..MOST_ACCEPTED_AT_ONCE {
            let Ok((stream, from)) = self.listener.accept() else { return };
            let Ok(wire) = Wire::new(stream, registry) else { continue };
            let (source, since) = (source(from.ip()), Instant::now());
            self.callers.push(Caller { wire, source, since, challenge: None, proof: None });
            let crowd = |index: usize| {
                let source = self.callers[index].source;
                self.callers.iter().filter(|caller| caller.source == source).count()
            };
            if self.callers.len() > MOST_CALLERS
                && let Some(index) = (0..MOST_CALLERS).min_by_key(|&index| Reverse(crowd(index)))
            {
                self.callers.remove(index);
            }
        }
    }

    /// The pause comes before a code is looked at, so a guesser gains nothing by hanging up early
    /// or by calling many times at once. Sources that have guessed least go first.
    fn next_in_queue(&mut self) -> Option<Caller> {
        if Instant::now() < self.next_guess {
            return None;
        }
        let queue = self.callers.iter().enumerate().filter(|(_, caller)| caller.proof.is_some());
        let (index, _) = queue.min_by_key(|(_, caller)| self.wrong_codes.get(&caller.source))?;
        Some(self.callers.remove(index))
    }

    fn note_wrong_code(&mut self, source: IpAddr) {
        if self.wrong_codes.len() >= MOST_SUSPECTS {
            self.wrong_codes.clear();
        }
        let count = self.wrong_codes.entry(source).or_default();
        *count = count.saturating_add(1);
        self.next_guess = Instant::now() + self.timing.guess;
        self.turned_away = Some(Trouble::WrongCode);
    }
}

impl Caller {
    fn claims_to_return(&self) -> bool {
        self.challenge.as_ref().is_some_and(|challenge| challenge.claims_to_return)
    }

    /// Takes the caller's two frames, as far as they have come.
    fn listen(&mut self, session: &Session, timing: Timing) -> Result<(), Trouble> {
        let waited = self.since.elapsed();
        match (self.wire.receive(LONGEST_IN_HANDSHAKE)?, &self.challenge, &self.proof) {
            (None, _, None) if waited > timing.silence => return Err(Trouble::Silent),
            (None, ..) => {}
            (Some(knock), None, _) => {
                let id = session.id().unwrap_or_default();
                let (challenge, answer) = Challenge::new(&knock, &session.invitation.code, id)?;
                self.wire.send(&answer);
                (self.challenge, self.since) = (Some(challenge), Instant::now());
            }
            (Some(proof), Some(_), None) => self.proof = Some(proof),
            (Some(_), Some(_), Some(_)) => return Err(Trouble::Garbled),
        }
        Ok(())
    }

    fn judge(mut self) -> Option<Channel> {
        let Ok((keys, verdict)) = self.challenge?.judge(&self.proof?) else {
            self.wire.send(WRONG_CODE);
            return None;
        };
        self.wire.send(&verdict);
        Some(Channel::new(self.wire, keys))
    }
}

fn listen(place: SocketAddr, registry: &Registry) -> io::Result<TcpListener> {
    let mut listener = TcpListener::bind(place)?;
    registry.register(&mut listener, Token(0), Interest::READABLE)?;
    Ok(listener)
}

/// One IPv6 machine has a whole /64 to call from.
fn source(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
