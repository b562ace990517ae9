//! Why a match cannot be set up, played or reported.

use std::io;

use heibai_protocol::client;

/// A setting that makes no sense, alone or beside another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(pub(crate) String);

impl SettingError {
    pub(crate) fn expected(form: &str, found: &str) -> Self {
        Self(format!("expected {form}, found '{found}'"))
    }
}

/// What stops a match or a report. An engine's misbehaviour in a game does not: it loses that game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error("{file}: {cause}")]
    File { file: String, cause: io::Error },
    #[error("{file}, line {line}: {cause}")]
    Line { file: String, line: usize, cause: String },
    #[error("{file} holds no opening")]
    NoOpenings { file: String },
    #[error("{file} is in use by another match")]
    InUse { file: String },
    #[error("engine {name}: {cause}")]
    Engine { name: String, cause: client::Error },
    #[error("cannot start a thread for a game: {0}")]
    Thread(io::Error),
    #[error(transparent)]
    Save(#[from] heibai_records::SaveError),
    #[error("{file} holds no game that can start this match: {cause}")]
    NoUsableGame { file: String, cause: String },
}

impl Error {
    /// For `map_err`: an I/O error on this file.
    pub(crate) fn on_file(file: &str) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { file: file.to_owned(), cause }
    }
}
