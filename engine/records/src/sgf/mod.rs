//! SGF, the Smart Game Format, for all three games: `(;GM[1]SZ[19];B[pd](;W[dp])(;W[dd]))`.

mod read;
mod root;
mod tokens;
mod write;

pub(crate) use self::read::read;
use crate::{Collection, Error, Tree};

impl Tree {
    /// Reads the first game of SGF text.
    pub fn from_sgf(text: &str) -> Result<Self, Error> {
        Collection::from_sgf(text)?.game(0)
    }
}
