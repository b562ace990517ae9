//! An encrypted connection that carries messages, and notices when the other side is gone.

use std::time::Instant;

use snow::TransportState;

use super::stream::FramedStream;
use super::{Message, Timing, frame};
use crate::LinkError;

/// The bytes of the authentication tag that encryption adds to a message.
const TAG: usize = 16;
/// The messages read in one poll, so that a flood leaves time for everything else.
const MAX_MESSAGES_PER_POLL: usize = 256;

pub struct Channel {
    framed: FramedStream,
    keys: TransportState,
    heard: Instant,
    pinged: Instant,
    pings: u64,
    last_pong: u64,
}

impl Channel {
    pub(super) fn new(framed: FramedStream, keys: TransportState) -> Self {
        let now = Instant::now();
        Self { framed, keys, heard: now, pinged: now, pings: 0, last_pong: 0 }
    }

    /// The rules keep every message far below the limit, so neither step can fail.
    pub fn send(&mut self, message: &Message) {
        let Ok(plain) = message.encode() else { return };
        let mut sealed = vec![0; plain.len() + TAG];
        if self.keys.write_message(&plain, &mut sealed).is_ok() {
            self.framed.send(&sealed);
        }
    }

    /// Sends a ping, and returns the number that its pong will carry.
    pub fn ping(&mut self) -> u64 {
        (self.pings, self.pinged) = (self.pings + 1, Instant::now());
        self.send(&Message::Ping(self.pings));
        self.pings
    }

    pub const fn has_answered(&self, ping: u64) -> bool {
        self.last_pong >= ping
    }

    /// Passes each message that has arrived to `receive`, and sends a ping when one is due.
    pub fn poll(
        &mut self,
        timing: Timing,
        mut receive: impl FnMut(Message) -> Result<(), LinkError>,
    ) -> Result<(), LinkError> {
        // Taken before reading, so that a stall of this program does not count as the other's
        // silence.
        let now = Instant::now();
        for _ in 0..MAX_MESSAGES_PER_POLL {
            let Some(sealed) = self.framed.receive(frame::LONGEST)? else { break };
            let mut plain = vec![0; sealed.len()];
            let length = self.keys.read_message(&sealed, &mut plain);
            self.heard = Instant::now();
            match Message::decode(&plain[..length.map_err(|_| LinkError::Garbled)?])? {
                Message::Ping(number) => self.send(&Message::Pong(number)),
                Message::Pong(number) => self.last_pong = number.min(self.pings),
                message => receive(message)?,
            }
        }
        if now.duration_since(self.heard) > timing.silence {
            return Err(LinkError::Silent);
        }
        if now.duration_since(self.pinged) >= timing.heartbeat {
            self.ping();
        }
        Ok(())
    }
}
