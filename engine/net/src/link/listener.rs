//! The host's listening socket, and the connections that are still in the handshake.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::mem;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::time::Instant;

use mio::net::TcpListener;
use mio::{Interest, Registry, Token};

use super::frame::LONGEST_IN_HANDSHAKE;
use super::handshake::{self, HostHandshake, WRONG_CODE};
use super::stream::FramedStream;
use super::{Channel, Timing};
use crate::{LinkError, Session};

const MAX_CONNECTIONS: usize = 64;
/// Few enough that a new connection is polled before later ones can evict it.
const MAX_ACCEPTED_PER_POLL: usize = 16;
const MAX_TRACKED_SOURCES: usize = 4096;

struct Incoming {
    framed: FramedStream,
    source: IpAddr,
    since: Instant,
    handshake_state: Option<HostHandshake>,
    proof: Option<Vec<u8>>,
}

pub struct Listener {
    socket: TcpListener,
    timing: Timing,
    /// The oldest first.
    connections: Vec<Incoming>,
    wrong_codes: HashMap<IpAddr, u32>,
    next_guess: Instant,
    /// Why the last Heibai that connected was rejected.
    pub rejection: Option<LinkError>,
}

impl Listener {
    /// Listens on the first of a name's addresses that is this machine's.
    pub fn open(
        addresses: &[SocketAddr],
        timing: Timing,
        registry: &Registry,
    ) -> Result<Self, LinkError> {
        let mut error = LinkError::UnknownName;
        for &address in addresses {
            match listen(address, registry) {
                Ok(socket) => {
                    return Ok(Self {
                        socket,
                        timing,
                        connections: Vec::new(),
                        wrong_codes: HashMap::new(),
                        next_guess: Instant::now(),
                        rejection: None,
                    });
                }
                Err(cause) if cause.kind() == ErrorKind::AddrInUse => {
                    return Err(LinkError::PortInUse);
                }
                Err(cause) => error = LinkError::system(LinkError::CannotListen, &cause),
            }
        }
        Err(error)
    }

    pub fn port(&self) -> Option<u16> {
        self.socket.local_addr().ok().map(|address| address.port())
    }

    /// Polls every connection, and returns those that have proved that they know the code.
    pub fn poll(&mut self, session: &Session, registry: &Registry) -> Vec<Channel> {
        self.accept(registry);
        let mut admitted = Vec::new();
        for mut connection in mem::take(&mut self.connections) {
            match connection.read_handshake(session, self.timing) {
                Ok(()) if connection.proof.is_some() && connection.is_returning() => {
                    admitted.extend(connection.verify());
                }
                Ok(()) => self.connections.push(connection),
                Err(error @ LinkError::Version { .. }) => {
                    connection.framed.send(&handshake::opening(&[]));
                    self.rejection = Some(error);
                }
                Err(_) => {}
            }
        }
        while let Some(connection) = self.next_in_queue() {
            let source = connection.source;
            match connection.verify() {
                Some(channel) => admitted.push(channel),
                None => self.note_wrong_code(source),
            }
        }
        admitted
    }

    /// Past the limit, the oldest connection from the source with the most connections is dropped.
    fn accept(&mut self, registry: &Registry) {
        for _ in 0..MAX_ACCEPTED_PER_POLL {
            let Ok((stream, from)) = self.socket.accept() else { return };
            let Ok(framed) = FramedStream::new(stream, registry) else { continue };
            let (source, since) = (source(from.ip()), Instant::now());
            self.connections.push(Incoming {
                framed,
                source,
                since,
                handshake_state: None,
                proof: None,
            });
            let from_same_source = |index: usize| {
                let source = self.connections[index].source;
                self.connections.iter().filter(|connection| connection.source == source).count()
            };
            if self.connections.len() > MAX_CONNECTIONS
                && let Some(index) =
                    (0..MAX_CONNECTIONS).min_by_key(|&index| Reverse(from_same_source(index)))
            {
                self.connections.remove(index);
            }
        }
    }

    /// The delay comes before a code is checked, so a guesser gains nothing by disconnecting early
    /// or by connecting many times at once. Sources with the fewest wrong codes go first.
    fn next_in_queue(&mut self) -> Option<Incoming> {
        if Instant::now() < self.next_guess {
            return None;
        }
        let queue = self
            .connections
            .iter()
            .enumerate()
            .filter(|(_, connection)| connection.proof.is_some());
        let (index, _) =
            queue.min_by_key(|(_, connection)| self.wrong_codes.get(&connection.source))?;
        Some(self.connections.remove(index))
    }

    fn note_wrong_code(&mut self, source: IpAddr) {
        if self.wrong_codes.len() >= MAX_TRACKED_SOURCES {
            self.wrong_codes.clear();
        }
        let count = self.wrong_codes.entry(source).or_default();
        *count = count.saturating_add(1);
        self.next_guess = Instant::now() + self.timing.guess;
        self.rejection = Some(LinkError::WrongCode);
    }
}

impl Incoming {
    fn is_returning(&self) -> bool {
        self.handshake_state.as_ref().is_some_and(|handshake_state| handshake_state.is_returning)
    }

    /// Reads the handshake's two frames, as far as they have arrived.
    fn read_handshake(&mut self, session: &Session, timing: Timing) -> Result<(), LinkError> {
        let waited = self.since.elapsed();
        match (self.framed.receive(LONGEST_IN_HANDSHAKE)?, &self.handshake_state, &self.proof) {
            (None, _, None) if waited > timing.silence => return Err(LinkError::Silent),
            (None, ..) => {}
            (Some(hello), None, _) => {
                let id = session.id().unwrap_or_default();
                let (handshake_state, answer) =
                    HostHandshake::new(&hello, &session.invitation.code, id)?;
                self.framed.send(&answer);
                (self.handshake_state, self.since) = (Some(handshake_state), Instant::now());
            }
            (Some(proof), Some(_), None) => self.proof = Some(proof),
            (Some(_), Some(_), Some(_)) => return Err(LinkError::Garbled),
        }
        Ok(())
    }

    fn verify(mut self) -> Option<Channel> {
        let Ok((keys, reply)) = self.handshake_state?.verify(&self.proof?) else {
            self.framed.send(WRONG_CODE);
            return None;
        };
        self.framed.send(&reply);
        Some(Channel::new(self.framed, keys))
    }
}

fn listen(address: SocketAddr, registry: &Registry) -> io::Result<TcpListener> {
    let mut listener = TcpListener::bind(address)?;
    registry.register(&mut listener, Token(0), Interest::READABLE)?;
    Ok(listener)
}

/// One IPv6 machine has a whole /64 to connect from.
fn source(ip: IpAddr) -> IpAddr {
    match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        v4 => v4,
    }
}
