//! Why something failed.

use std::io;
use std::path::Path;

use heibai_protocol::client;
use heibai_records::{Content, Format, Located, Reason};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    /// From the system, the rules or a file format, or a rare cause in English.
    #[error(transparent)]
    Reason(Reason),
    #[error("{0}")]
    Record(Box<Located>),
    #[error(transparent)]
    Engine(client::Error),
    /// A path or a command, and what went wrong with it.
    #[error("{0}: {1}")]
    About(String, Box<Self>),
    #[error("it is not {0} text")]
    NotEncoded(&'static str),
    #[error("its version is {theirs}, and this Heibai reads {ours}")]
    NewerVersion { theirs: u32, ours: u32 },
    #[error("{0} can be read, but not written")]
    ReadOnlyFormat(Format),
    #[error("{0} cannot hold {1}")]
    Unfit(Format, Content),
    #[error("{0} cannot hold {1}: left out")]
    LeftOut(Format, Content),
}

impl Cause {
    pub fn io(error: io::Error) -> Self {
        (&error).into()
    }

    pub fn record(error: heibai_records::Error) -> Self {
        Self::Record(Box::new(error.located().clone()))
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self::About(path.display().to_string(), Box::new(self))
    }
}

impl<T: Into<Reason>> From<T> for Cause {
    fn from(reason: T) -> Self {
        Self::Reason(reason.into())
    }
}
