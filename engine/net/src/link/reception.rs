//! The host's end: it opens the door, and decides which holder of the code gets the one seat.

use std::collections::VecDeque;
use std::net::SocketAddr;

use mio::Registry;

use super::door::Door;
use super::errand::Errand;
use super::{Channel, Errands, Farewell, Message, Timing};
use crate::{Session, Trouble};

const MOST_CONTENDERS: usize = 8;

pub struct Reception {
    timing: Timing,
    lookup: Errand<Vec<SocketAddr>>,
    door: Option<Door>,
    /// Those who have shown the code, each with the ping that the seated guest was then sent.
    contenders: VecDeque<(Channel, Option<u64>)>,
}

impl Reception {
    pub fn new(session: &Session, timing: Timing, errands: &Errands) -> Self {
        let address = session.invitation.address.clone();
        let lookup = errands.start(move || address.resolve().map_err(|_| Trouble::UnknownName));
        Self { timing, lookup, door: None, contenders: VecDeque::new() }
    }

    /// The port, once it is listened on.
    pub fn port(&self) -> Option<u16> {
        self.door.as_ref()?.port()
    }

    pub fn take_turned_away(&mut self) -> Option<Trouble> {
        self.door.as_mut()?.turned_away.take()
    }

    /// Returns a guest for the seat, if that is free. An error means that there can be none.
    ///
    /// A newcomer may be the guest itself, back before its old link was missed. So it waits until
    /// the seated one either answers a ping or is dropped.
    pub fn attend(
        &mut self,
        session: &Session,
        registry: &Registry,
        seated: Option<&mut Channel>,
    ) -> Result<Option<Channel>, Trouble> {
        if let Some(places) = self.lookup.result()? {
            self.door = Some(Door::open(&places, self.timing, registry)?);
        }
        let Some(door) = &mut self.door else { return Ok(None) };
        self.contenders.extend(door.attend(session, registry).into_iter().map(|new| (new, None)));
        self.contenders.drain(..self.contenders.len().saturating_sub(MOST_CONTENDERS));
        let Some(seated) = seated else {
            self.contenders.iter_mut().for_each(|(_, ping)| *ping = None);
            return Ok(self.contenders.pop_front().map(|(channel, _)| channel));
        };
        self.contenders.retain_mut(|(contender, ping)| {
            let ping = *ping.get_or_insert_with(|| seated.ping());
            if seated.has_answered(ping) {
                contender.send(&Message::Farewell(Farewell::SeatTaken));
            }
            !seated.has_answered(ping)
        });
        Ok(None)
    }
}
