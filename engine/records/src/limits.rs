//! The limits on the memory and time that a file can take. No real record comes near them.

use std::fmt;

use crate::error::ParseError;

/// The most there may be of something. It displays as the cause of a refusal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: usize,
    excess: &'static str,
}

const MIB: usize = 1 << 20;

pub(crate) const FILE: Limit = Limit { most: 64 * MIB, excess: "it is larger" };
pub(crate) const GAMES: Limit = Limit { most: 4_000_000, excess: "it has more games" };
/// In any format but SGF, a game is one line of play.
pub(crate) const PLAIN_GAME: Limit = Limit { most: MIB, excess: "the game is larger" };
pub(crate) const NESTING: Limit = Limit { most: 100_000, excess: "variations are nested deeper" };
pub(crate) const NODES: Limit = Limit { most: 4_000_000, excess: "the game has more nodes" };
/// They are unpacked while their node is read.
pub(crate) const VALUES: Limit = Limit { most: 100_000, excess: "the node has more values" };
/// Each of them builds a board anew.
pub(crate) const SETUPS: Limit =
    Limit { most: 100_000, excess: "the game has more setups and illegal moves" };
/// Each of them may be compared with all before it.
pub(crate) const SUPERKO_STONES: Limit =
    Limit { most: 10_000, excess: "the line plays more stones under superko" };
/// A game keeps the position before each.
pub(crate) const LISTED_MOVES: Limit = Limit { most: 10_000, excess: "the list has more moves" };

impl Limit {
    /// Refuses a count that is past the limit, as damage at this offset.
    pub fn check(self, count: usize, at: usize) -> Result<(), ParseError> {
        if count > self.most { Err(ParseError::damaged(at, self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} than the limit of ", self.excess)?;
        match self.most {
            bytes if bytes.is_multiple_of(MIB) => write!(f, "{} MiB", bytes / MIB),
            count @ 1_000_000.. => write!(f, "{},000,000", count / 1_000_000),
            count => write!(f, "{},000", count / 1_000),
        }
    }
}
