//! What can be wrong with a line.

use heibai_records::ggf;
use heibai_rules::GameKind;

use crate::{Dialect, Line, MOST_MOVES};

/// A line that cannot be read as a message. Its text quotes only the start of a long word.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("unknown command '{0:.40}'")]
    UnknownCommand(String),
    #[error("unknown {what} '{name:.40}': expected {expected}")]
    UnknownName { what: &'static str, name: String, expected: String },
    #[error("missing {0}")]
    Missing(&'static str),
    #[error("'{found:.40}' is not a valid {what}")]
    Invalid { what: &'static str, found: String },
    #[error("unexpected '{0:.40}'")]
    Unexpected(String),
    #[error("the line is longer than the limit of {} MiB", Line::LIMIT >> 20)]
    LineTooLong,
    #[error("the response is longer than the limit of {} MiB", Line::LIMIT >> 20)]
    ResponseTooLong,
    #[error("the game is longer than the limit of {MOST_MOVES} moves")]
    GameTooLong,
    #[error("the {dialect} protocol cannot play {game}: use one of {others}")]
    WrongGame { dialect: Dialect, game: GameKind, others: String },
    #[error(transparent)]
    Rules(#[from] heibai_rules::Error),
    #[error(transparent)]
    Record(#[from] ggf::Error),
}

impl Error {
    pub(crate) fn invalid(what: &'static str, found: &str) -> Self {
        Self::Invalid { what, found: found.to_owned() }
    }
}
