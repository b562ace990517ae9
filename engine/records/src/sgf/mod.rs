//! SGF, the Smart Game Format, for all three games: `(;GM[1]SZ[19];B[pd](;W[dp])(;W[dd]))`.

mod read;
mod root;
mod tokens;
pub(crate) mod value;
mod write;

pub(crate) use self::read::read;
pub(crate) use self::root::read_rules;
pub(crate) use self::tokens::has_stray_text;
use crate::{Collection, Error, Tree};

impl Tree {
    /// Reads the first game of SGF text.
    pub fn from_sgf(text: &str) -> Result<Self, Error> {
        Collection::from_sgf(text)?.game(0)
    }
}
