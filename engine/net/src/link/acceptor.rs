//! The host's endpoint: it listens, and decides which connection with the code becomes the guest.

use std::collections::VecDeque;
use std::net::SocketAddr;

use mio::Registry;

use super::listener::Listener;
use super::task::Task;
use super::{Channel, Farewell, Message, Spawner, Timing};
use crate::{LinkError, Session};

const MAX_WAITING: usize = 8;

pub struct Acceptor {
    timing: Timing,
    lookup: Task<Vec<SocketAddr>>,
    listener: Option<Listener>,
    /// Connections that know the code, each with the ping that was then sent to the current guest.
    waiting: VecDeque<(Channel, Option<u64>)>,
}

impl Acceptor {
    pub fn new(session: &Session, timing: Timing, spawner: &Spawner) -> Self {
        let address = session.invitation.address.clone();
        let lookup = spawner.start(move || address.resolve().map_err(|_| LinkError::UnknownName));
        Self { timing, lookup, listener: None, waiting: VecDeque::new() }
    }

    /// The port, once it is listened on.
    pub fn port(&self) -> Option<u16> {
        self.listener.as_ref()?.port()
    }

    pub fn take_rejection(&mut self) -> Option<LinkError> {
        self.listener.as_mut()?.rejection.take()
    }

    /// Returns a new guest, if there is no current one. An error means that the host cannot listen.
    ///
    /// A new connection may be the guest itself, back before its old link timed out. So it waits
    /// until the current guest either answers a ping or is dropped.
    pub fn poll(
        &mut self,
        session: &Session,
        registry: &Registry,
        current: Option<&mut Channel>,
    ) -> Result<Option<Channel>, LinkError> {
        if let Some(addresses) = self.lookup.result()? {
            self.listener = Some(Listener::open(&addresses, self.timing, registry)?);
        }
        let Some(listener) = &mut self.listener else { return Ok(None) };
        self.waiting.extend(listener.poll(session, registry).into_iter().map(|new| (new, None)));
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
        let Some(current) = current else {
            self.waiting.iter_mut().for_each(|(_, ping)| *ping = None);
            return Ok(self.waiting.pop_front().map(|(channel, _)| channel));
        };
        self.waiting.retain_mut(|(channel, ping)| {
            let ping = *ping.get_or_insert_with(|| current.ping());
            if current.has_answered(ping) {
                channel.send(&Message::Farewell(Farewell::SeatTaken));
            }
            !current.has_answered(ping)
        });
        Ok(None)
    }
}
