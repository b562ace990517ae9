//! Lines from a pipe, in bounded memory.

use std::io::{self, BufRead, Read};

use crate::Error;

/// How much of an over-long line is kept: enough to tell which command it was.
const KEPT_OF_LONG_LINE: usize = 64;

/// One line, without its ending or a byte-order mark. Bytes that are not UTF-8 are U+FFFD.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The line, or only its first few words if it is too long.
    pub text: String,
    /// Whether the line was longer than [`Line::LIMIT`].
    pub is_too_long: bool,
}

impl Line {
    /// The most bytes in a line.
    pub const LIMIT: usize = 1 << 20;

    /// The text, unless part of it was skipped.
    pub fn whole(&self) -> Result<&str, Error> {
        if self.is_too_long { Err(Error::LineTooLong) } else { Ok(&self.text) }
    }
}

/// The lines of a stream. A last line needs no ending.
#[derive(Debug)]
pub struct LineReader<R> {
    source: R,
    bytes: Vec<u8>,
}

impl<R: BufRead> LineReader<R> {
    /// Reads lines from `source`.
    pub fn new(source: R) -> Self {
        Self { source, bytes: Vec::new() }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        self.bytes.clear();
        let longest = (Line::LIMIT + "\r\n".len()) as u64;
        let length = self.source.by_ref().take(longest).read_until(b'\n', &mut self.bytes)?;
        if length == 0 {
            return Ok(None);
        }
        if self.bytes.pop_if(|last| *last == b'\n').is_none() && length as u64 == longest {
            self.source.skip_until(b'\n')?;
        }
        self.bytes.pop_if(|last| *last == b'\r');
        let is_too_long = self.bytes.len() > Line::LIMIT;
        if is_too_long {
            self.bytes.drain(..self.bytes.len() - self.bytes.trim_ascii_start().len());
            self.bytes.truncate(KEPT_OF_LONG_LINE);
        }
        let text = String::from_utf8_lossy(&self.bytes).trim_start_matches('\u{feff}').to_owned();
        Ok(Some(Line { text, is_too_long }))
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}
