//! An encrypted connection that carries messages, and notices when the other side is gone.

use std::time::Instant;

use snow::TransportState;

use super::wire::Wire;
use super::{Message, Timing, frame};
use crate::Trouble;

/// What encryption adds to a message.
const TAG: usize = 16;
/// A side that floods the link still leaves time for everything else.
const MOST_AT_ONCE: usize = 256;

pub struct Channel {
    wire: Wire,
    keys: TransportState,
    heard: Instant,
    pinged: Instant,
    pings: u64,
    last_pong: u64,
}

impl Channel {
    pub(super) fn new(wire: Wire, keys: TransportState) -> Self {
        let now = Instant::now();
        Self { wire, keys, heard: now, pinged: now, pings: 0, last_pong: 0 }
    }

    /// The rules keep every message far below the limit, so neither step can fail.
    pub fn send(&mut self, message: &Message) {
        let Ok(plain) = message.encode() else { return };
        let mut sealed = vec![0; plain.len() + TAG];
        if self.keys.write_message(&plain, &mut sealed).is_ok() {
            self.wire.send(&sealed);
        }
    }

    /// Asks for a sign of life, and returns the number that will come back.
    pub fn ping(&mut self) -> u64 {
        (self.pings, self.pinged) = (self.pings + 1, Instant::now());
        self.send(&Message::Ping(self.pings));
        self.pings
    }

    pub const fn has_answered(&self, ping: u64) -> bool {
        self.last_pong >= ping
    }

    /// Hands over what has arrived, and keeps the heartbeat going.
    pub fn attend(
        &mut self,
        timing: Timing,
        mut hear: impl FnMut(Message) -> Result<(), Trouble>,
    ) -> Result<(), Trouble> {
        // Taken before reading, so that a pause of this program's own is not held against the other.
        let now = Instant::now();
        for _ in 0..MOST_AT_ONCE {
            let Some(sealed) = self.wire.receive(frame::LONGEST)? else { break };
            let mut plain = vec![0; sealed.len()];
            let length = self.keys.read_message(&sealed, &mut plain);
            self.heard = Instant::now();
            match Message::decode(&plain[..length.map_err(|_| Trouble::Garbled)?])? {
                Message::Ping(number) => self.send(&Message::Pong(number)),
                Message::Pong(number) => self.last_pong = number.min(self.pings),
                message => hear(message)?,
            }
        }
        if now.duration_since(self.heard) > timing.silence {
            return Err(Trouble::Silent);
        }
        if now.duration_since(self.pinged) >= timing.heartbeat {
            self.ping();
        }
        Ok(())
    }
}
