//! The ways in which an engine can fail its client.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use crate::Dialect;

/// What went wrong with an engine. Text that came from it is cut short and kept to one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error("cannot start `{command}`: {cause}")]
    Start { command: String, cause: String },
    /// With no `status`, it closed its output but went on running.
    #[error("the engine {}", describe_crash(*status, stderr))]
    Crashed { status: Option<ExitStatus>, stderr: String },
    #[error("the engine did not answer `{request}` within {} ms", waited.as_millis())]
    Hung { request: String, waited: Duration },
    #[error("the engine's answer is unreadable: {0}")]
    Unreadable(String),
    #[error("the engine played the illegal move {name}: {cause}")]
    Illegal { name: String, cause: String },
    #[error("the engine refused `{request}`: {cause}")]
    Refused { request: String, cause: String },
    /// The engine or its dialect has no such game, board or rules.
    #[error("cannot start the game: {0}")]
    CannotPlay(String),
    #[error("{dialect} has no way to {what}")]
    Unsupported { dialect: Dialect, what: &'static str },
    #[error("the engine was killed on request")]
    Killed,
}

/// The cause that [`Error::Start`] holds as text.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum StartError {
    #[error(transparent)]
    Spawn(#[from] io::Error),
    #[error(transparent)]
    Engine(#[from] Error),
}

impl Error {
    pub(super) fn refused(request: &str, cause: &str) -> Self {
        Self::Refused { request: excerpt(request), cause: excerpt(cause) }
    }

    pub(super) fn unreadable(cause: crate::Error) -> Self {
        Self::Unreadable(excerpt(&cause.to_string()))
    }
}

/// The start of some text, fit to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    crate::words::one_line(&text[..text.floor_char_boundary(LONGEST)])
}

fn describe_crash(status: Option<ExitStatus>, stderr: &str) -> String {
    let what = status.map_or("closed its output".to_owned(), |status| format!("ended ({status})"));
    if stderr.is_empty() { what } else { format!("{what}, saying: {stderr}") }
}
