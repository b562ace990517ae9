//! A connection that carries frames, and never blocks.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};

use super::frame;
use crate::Trouble;

/// More than the longest log, so only a side that has stopped reading comes to it.
const MOST_UNSENT: usize = 64 << 20;

pub struct Wire {
    stream: TcpStream,
    reader: frame::Reader,
    unsent: VecDeque<u8>,
}

impl Wire {
    pub fn new(mut stream: TcpStream, registry: &Registry) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        registry.register(&mut stream, Token(0), Interest::READABLE | Interest::WRITABLE)?;
        Ok(Self { stream, reader: frame::Reader::default(), unsent: VecDeque::new() })
    }

    pub fn send(&mut self, body: &[u8]) {
        self.unsent.extend(frame::encode(body));
        self.flush();
    }

    pub fn receive(&mut self, longest: usize) -> Result<Option<Vec<u8>>, Trouble> {
        self.flush();
        if self.unsent.len() > MOST_UNSENT {
            return Err(Trouble::Silent);
        }
        self.reader.read(&self.stream, longest)
    }

    /// A failure to write is left for reading to find, after the other side's last words.
    fn flush(&mut self) {
        while !self.unsent.is_empty()
            && let Ok(written @ 1..) = self.stream.write(self.unsent.as_slices().0)
        {
            self.unsent.drain(..written);
        }
    }
}

impl Drop for Wire {
    /// Closing on unread bytes resets the connection, which can destroy our own last words.
    fn drop(&mut self) {
        _ = io::copy(&mut (&self.stream).take(frame::LONGEST as u64), &mut io::sink());
    }
}
