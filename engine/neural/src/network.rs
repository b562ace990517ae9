//! A network that is ready to run.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use flate2::bufread::GzDecoder;

use crate::NetworkError;
use crate::forward::Packed;
use crate::model::{self, LARGEST_FILE};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER_BYTES: usize = 1 << 16;

/// A convolutional Go network in KataGo's format, versions 8 to 15.
pub struct Network(pub(crate) Packed);

impl Network {
    /// Loads a `.bin.gz`, `.bin`, `.txt.gz` or `.txt` file.
    pub fn open(path: &Path) -> Result<Self, NetworkError> {
        let file = File::open(path)?;
        if file.metadata()?.len() > LARGEST_FILE {
            return Err(NetworkError::TooLarge);
        }
        Self::read(BufReader::with_capacity(BUFFER_BYTES, file))
    }

    /// Loads the contents of such a file.
    pub fn read(mut source: impl BufRead) -> Result<Self, NetworkError> {
        let source: Box<dyn BufRead> = match source.fill_buf()?.starts_with(&GZIP_MAGIC) {
            true => Box::new(BufReader::with_capacity(BUFFER_BYTES, GzDecoder::new(source))),
            false => Box::new(source),
        };
        Self::unpacked(source)
    }

    /// The name that the file gives the network.
    pub fn name(&self) -> &str {
        &self.0.model.name
    }

    /// The multiplications that one evaluation takes for each point of the board.
    #[doc(hidden)]
    pub fn work_per_point(&self) -> usize {
        self.0.work_per_point
    }

    /// Not generic, so that the reader is compiled and optimised in this crate.
    fn unpacked(source: Box<dyn BufRead + '_>) -> Result<Self, NetworkError> {
        Ok(Self(Packed::new(model::read(BufReader::new(source))?)?))
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Network").field(&self.name()).finish()
    }
}
