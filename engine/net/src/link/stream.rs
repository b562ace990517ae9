//! A connection that carries frames, and never blocks.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};

use super::frame;
use crate::LinkError;

/// More than the longest log, so only a side that has stopped reading reaches it.
const MOST_UNSENT: usize = 64 << 20;

pub struct FramedStream {
    stream: TcpStream,
    reader: frame::Reader,
    unsent: VecDeque<u8>,
}

impl FramedStream {
    pub fn new(mut stream: TcpStream, registry: &Registry) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        registry.register(&mut stream, Token(0), Interest::READABLE | Interest::WRITABLE)?;
        Ok(Self { stream, reader: frame::Reader::default(), unsent: VecDeque::new() })
    }

    pub fn send(&mut self, body: &[u8]) {
        self.unsent.extend(frame::encode(body));
        self.flush();
    }

    pub fn receive(&mut self, longest: usize) -> Result<Option<Vec<u8>>, LinkError> {
        self.flush();
        if self.unsent.len() > MOST_UNSENT {
            return Err(LinkError::Silent);
        }
        self.reader.read(&self.stream, longest)
    }

    /// A write error is left for the next read to find, after the other side's last frames.
    fn flush(&mut self) {
        while !self.unsent.is_empty()
            && let Ok(written @ 1..) = self.stream.write(self.unsent.as_slices().0)
        {
            self.unsent.drain(..written);
        }
    }
}

impl Drop for FramedStream {
    /// Closing with unread bytes resets the connection, which can discard our own last frames.
    fn drop(&mut self) {
        _ = io::copy(&mut (&self.stream).take(frame::LONGEST as u64), &mut io::sink());
    }
}
