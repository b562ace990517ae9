//! The words and arrays of a network file.
//!
//! A file is words between white space. An array is either more words, or `@BIN@` followed by
//! little-endian floats.

use std::io::{self, BufRead, Read, Take};
use std::str::FromStr;

use crate::NetworkError;

/// In bytes, unpacked.
pub const LARGEST_FILE: u64 = 2 << 30;
const LONGEST_WORD: usize = 200;
const LONGEST_GAP: usize = 1000;
const BINARY_MARK: &[u8] = b"@BIN@";
/// Arrays grow by this many numbers at a time, so that a false length takes no memory.
const CHUNK: usize = 1 << 14;

pub struct Tokens<R> {
    source: Take<R>,
    word: Vec<u8>,
    /// The name of the layer that is being read, for errors.
    layer: String,
}

impl<R: BufRead> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self { source: source.take(LARGEST_FILE), word: Vec::new(), layer: "header".into() }
    }

    pub fn damaged(&self, fault: impl Into<String>) -> NetworkError {
        NetworkError::Damaged { layer: self.layer.clone(), fault: fault.into() }
    }

    /// Reads the name with which every layer begins.
    pub fn begin_layer(&mut self) -> Result<(), NetworkError> {
        self.layer = self.word()?;
        Ok(())
    }

    /// The next word, with all that is not printable escaped.
    pub fn word(&mut self) -> Result<String, NetworkError> {
        self.read_word()?;
        Ok(self.word.escape_ascii().to_string())
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T, NetworkError> {
        self.read_word()?;
        let number = str::from_utf8(&self.word).ok().and_then(|word| word.parse().ok());
        number.ok_or_else(|| {
            let start = self.word[..self.word.len().min(20)].escape_ascii();
            self.damaged(format!("expected a number, found \"{start}\""))
        })
    }

    pub fn floats(&mut self, count: usize) -> Result<Vec<f32>, NetworkError> {
        if count as u64 > self.source.limit() / 2 {
            return Err(NetworkError::TooLarge);
        }
        let is_binary = self.skip_space()? == Some(BINARY_MARK[0]);
        if is_binary {
            let mut mark = [0; BINARY_MARK.len()];
            self.read_exact(&mut mark)?;
            if mark != BINARY_MARK {
                return Err(self.damaged("expected @BIN@"));
            }
        }
        let mut floats: Vec<f32> = Vec::new();
        while floats.len() < count {
            let start = floats.len();
            let more = CHUNK.min(count - start);
            let megabytes = count >> 18;
            floats.try_reserve(more).map_err(|_| NetworkError::OutOfMemory { megabytes })?;
            floats.resize(start + more, 0.0);
            if is_binary {
                self.read_exact(bytemuck::cast_slice_mut(&mut floats[start..]))?;
            }
            for float in &mut floats[start..] {
                *float = match is_binary {
                    true => f32::from_le_bytes(float.to_ne_bytes()),
                    false => self.number()?,
                };
                if !float.is_finite() {
                    return Err(self.damaged("a weight is not a finite number"));
                }
            }
        }
        Ok(floats)
    }

    /// Reads to the end, which makes a packed file check its checksum.
    pub fn finish(mut self) -> Result<(), NetworkError> {
        match self.skip_space()? {
            None => Ok(()),
            Some(_) => Err(self.damaged("more data follows the last layer")),
        }
    }

    fn read_exact(&mut self, bytes: &mut [u8]) -> Result<(), NetworkError> {
        self.source.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.early_end(),
            _ => error.into(),
        })
    }

    fn early_end(&self) -> NetworkError {
        if self.source.limit() == 0 { NetworkError::TooLarge } else { NetworkError::Truncated }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.source.fill_buf()?.first().copied())
    }

    /// Returns the byte after the space.
    fn skip_space(&mut self) -> Result<Option<u8>, NetworkError> {
        for _ in 0..LONGEST_GAP {
            match self.peek()? {
                Some(byte) if byte.is_ascii_whitespace() => self.source.consume(1),
                next => return Ok(next),
            }
        }
        Err(self.damaged("a long run of white space"))
    }

    fn read_word(&mut self) -> Result<(), NetworkError> {
        self.skip_space()?.ok_or_else(|| self.early_end())?;
        self.word.clear();
        while let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
            if self.word.len() == LONGEST_WORD {
                return Err(self.damaged("a word is too long"));
            }
            self.word.push(byte);
            self.source.consume(1);
        }
        Ok(())
    }
}
