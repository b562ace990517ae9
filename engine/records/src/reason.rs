//! The causes of errors as cases, for a window that words them in other languages.
#![allow(missing_docs, reason = "each message describes its variant")]

use std::io;

use heibai_rules::{Color, RuleSet};

use crate::Format;
use crate::limits::{self, Limit};

/// Why a file or a game was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    /// The operating system refused.
    #[error("{message}")]
    System { kind: io::ErrorKind, message: String },
    #[error("cannot read {name}: {reason}")]
    CannotRead { name: String, reason: Box<Self> },
    #[error("cannot write {name}: {reason}")]
    CannotWrite { name: String, reason: Box<Self> },
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is larger than the limit of {mib} MiB")]
    TooLarge { mib: usize },
    #[error("it is not a text file or a WTHOR base")]
    NotText,
    #[error("no game found: expected SGF, a move list or another format that Heibai reads")]
    NoGame,
    #[error("it is packed as {0}: unpack it first")]
    Archive(&'static str),
    #[error("Heibai does not read {0} files")]
    OtherFormat(&'static str),
    #[error("Heibai reads no XML but RenjuNet's RIF")]
    OtherXml,
    #[error("it is a list of WTHOR's names: open the .wtb file beside it")]
    WthorNames,
    #[error("its name says {0}, but its content is not in that format")]
    NotAsNamed(Format),
    #[error("the game is cut short: expected ')'")]
    CutShort,
    #[error("this '[' is never closed")]
    UnclosedBracket,
    #[error("'{0}' is not a move")]
    NotAMove(String),
    #[error("{text} is not on the {size}x{size} board")]
    OffBoard { text: String, size: u8 },
    #[error("a {0} board is not supported")]
    UnsupportedBoard(String),
    #[error("{0} is not Go (1), Reversi (2) or Gomoku (4)")]
    UnsupportedGame(String),
    #[error("the rules '{name}' are unknown: read as {read_as}")]
    UnknownRules { name: String, read_as: RuleSet },
    #[error("illegal move {name} for {color} (move {number}): it is the other side's turn")]
    OutOfTurn { name: String, color: Color, number: usize },
    #[error("{0}. If the game is not Reversi, pass --game gomoku or --game go")]
    MaybeOtherGame(Box<Self>),
    #[error(transparent)]
    Rules(#[from] heibai_rules::Error),
    /// A rare cause, in English.
    #[error("{0}")]
    Other(String),
}

impl Reason {
    pub(crate) const FILE_TOO_LARGE: Self = Self::TooLarge { mib: limits::FILE.most >> 20 };
}

impl From<&io::Error> for Reason {
    fn from(error: &io::Error) -> Self {
        match error.get_ref().map(|inner| inner.downcast_ref::<Self>()) {
            Some(Some(reason)) => reason.clone(),
            Some(None) => Self::Other(error.to_string()),
            None => Self::System { kind: error.kind(), message: error.to_string() },
        }
    }
}

impl From<String> for Reason {
    fn from(text: String) -> Self {
        Self::Other(text)
    }
}

impl From<&str> for Reason {
    fn from(text: &str) -> Self {
        Self::Other(text.to_owned())
    }
}

impl From<Limit> for Reason {
    fn from(limit: Limit) -> Self {
        Self::Other(limit.to_string())
    }
}

/// What a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Content {
    #[error("comments")]
    Comments,
    #[error("details such as the event")]
    Details,
    #[error("marks")]
    Marks,
    #[error("the players' names")]
    Names,
    #[error("the result")]
    Result,
    #[error("the game's name, board size and rules")]
    Variant,
    #[error("variations")]
    Variations,
    #[error("a game that starts from a set-up position")]
    SetUpGame,
    #[error("a game with no moves")]
    EmptyGame,
    #[error("a game of {0}")]
    Game(&'static str),
    /// Something rare, in English.
    #[error("{0}")]
    Other(&'static str),
}
