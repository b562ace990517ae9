//! What can be wrong with a record, and where.

use std::fmt;

use crate::unchecked::Unchecked;
use crate::{Reason, Tree};

/// Why a file or one of its games was refused, or a warning about a game that opened.
///
/// The message has the file, the game, the place and the cause, as far as each is known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
// The message quotes the file, whose control characters must not reach a terminal.
#[error("{}", located.to_string().replace(char::is_control, " "))]
pub struct Error {
    kind: ErrorKind,
    located: Box<Located>,
}

/// A cause, with the file, the game and the place in which it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are named above")]
pub struct Located {
    pub file: Option<String>,
    /// From 1, in a file that has several.
    pub game: Option<usize>,
    pub place: Option<Place>,
    pub reason: Reason,
}

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Place {
    Text { line: u32, column: u32 },
    Byte(usize),
}

impl fmt::Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{file}: "))?;
        self.game.iter().try_for_each(|game| write!(f, "game {game}, "))?;
        match self.place {
            Some(Place::Text { line, column }) => write!(f, "line {line}, column {column}: ")?,
            Some(Place::Byte(at)) => write!(f, "byte {at}: ")?,
            None => {}
        }
        self.reason.fmt(f)
    }
}

/// The kind of an [`Error`].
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
    pub(crate) fn new(kind: ErrorKind, located: Located) -> Self {
        Self { kind, located: Box::new(located) }
    }

    /// The parts of its message.
    #[doc(hidden)]
    pub fn located(&self) -> &Located {
        &self.located
    }

    /// Its kind.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// An error as a format's reader sees it, which knows only the text of one game.
#[derive(Clone, Debug)]
pub(crate) struct ParseError {
    pub kind: ErrorKind,
    /// In bytes from the start of that text.
    pub at: usize,
    pub cause: Reason,
    /// The game as far as it was read.
    pub partial: Option<Box<Unchecked>>,
}

impl ParseError {
    pub fn damaged(at: usize, cause: impl Into<Reason>) -> Self {
        Self { kind: ErrorKind::Damaged, at, cause: cause.into(), partial: None }
    }

    pub fn unsupported(at: usize, cause: impl Into<Reason>) -> Self {
        Self { kind: ErrorKind::Unsupported, at, cause: cause.into(), partial: None }
    }

    pub fn of_json(text: &str, error: &serde_json::Error) -> Self {
        let line = crate::text::lines(text).nth(error.line().saturating_sub(1));
        let at = line.map_or(0, |(start, _)| start) + error.column().saturating_sub(1);
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        Self::damaged(at, format!("bad JSON: {cause:.200}"))
    }

    /// The same error, with the game before it.
    pub fn after(self, tree: Tree) -> Self {
        Self { partial: Some(Box::new(tree.into())), ..self }
    }

    pub fn of_rules(at: usize, cause: heibai_rules::Error) -> Self {
        use heibai_rules::Error::{UnknownName, UnsupportedSize};
        match cause {
            UnsupportedSize { .. } | UnknownName { .. } => Self::unsupported(at, cause),
            _ => Self::damaged(at, cause),
        }
    }
}
