//! Frames: a length of four bytes, high byte first, and then so many bytes.

use std::io::{ErrorKind, Read};

use crate::LinkError;

/// Just under 64 KiB, which is also the most that Noise takes.
pub const LONGEST: usize = 65_535;
/// The limit for a connection that has not yet proved that it knows the code.
pub const LONGEST_IN_HANDSHAKE: usize = 1024;
const HEADER: usize = 4;

pub fn encode(body: &[u8]) -> Vec<u8> {
    [&u32::try_from(body.len()).unwrap_or(u32::MAX).to_be_bytes(), body].concat()
}

/// Reads frames from a source that may block at any byte. It never buffers more than one frame.
#[derive(Default)]
pub struct Reader {
    bytes: Vec<u8>,
}

impl Reader {
    /// The next frame's body, or `None` if the source would block first. One that is too long is
    /// refused by its header alone.
    pub fn read(&mut self, from: impl Read, longest: usize) -> Result<Option<Vec<u8>>, LinkError> {
        let mut from = from.take(0);
        loop {
            let header = self.bytes.first_chunk::<HEADER>();
            let length = header.map_or(0, |&header| u32::from_be_bytes(header) as usize);
            if length > longest {
                return Err(LinkError::Oversized(length));
            }
            let missing = HEADER + length - self.bytes.len();
            if missing == 0 {
                return Ok(Some(std::mem::take(&mut self.bytes).split_off(HEADER)));
            }
            from.set_limit(missing as u64);
            match from.read_to_end(&mut self.bytes) {
                Ok(read) if read == missing => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(None),
                Ok(_) | Err(_) => return Err(LinkError::Closed),
            }
        }
    }
}
