//! What can be wrong with a record, and where.

use std::fmt::Display;

/// Why a file or one of its games was refused, or what is odd about one that opened.
///
/// The message has the file, the game, the place and the cause, as far as each is known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file cannot be read, or is no game record.
    Unreadable,
    /// The record breaks its format, a limit or the game's rules.
    Damaged,
    /// The record is of a game or a board that Heibai does not play.
    Unsupported,
    /// The text does not say which game it is of.
    Ambiguous,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        // A file's own words are quoted, and must not steer a terminal.
        Self { kind, message: message.to_string().replace(char::is_control, " ") }
    }

    /// Its sort.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// An error as a format's reader sees it, which knows only the text of one game.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: ErrorKind,
    /// In bytes from the start of that text.
    pub at: usize,
    pub cause: String,
}

impl Fault {
    pub fn damaged(at: usize, cause: impl Display) -> Self {
        Self { kind: ErrorKind::Damaged, at, cause: cause.to_string() }
    }

    pub fn unsupported(at: usize, cause: impl Display) -> Self {
        Self { kind: ErrorKind::Unsupported, at, cause: cause.to_string() }
    }

    pub fn of_rules(at: usize, cause: heibai_rules::Error) -> Self {
        use heibai_rules::Error::{UnknownName, UnsupportedSize};
        match cause {
            UnsupportedSize { .. } | UnknownName { .. } => Self::unsupported(at, cause),
            _ => Self::damaged(at, cause),
        }
    }
}
