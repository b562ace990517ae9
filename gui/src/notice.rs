//! What the window tells the person, which is mostly trouble.

use std::mem::discriminant;
use std::path::PathBuf;

/// A message that stays beside the board until it is dismissed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Engine {
        name: String,
        fault: Fault,
        restarted: bool,
    },
    /// A file in the state folder could not be read, and has been renamed.
    SetAside {
        what: Kept,
        kept: PathBuf,
        cause: String,
    },
    /// It is a later version's, or could be neither read nor moved.
    LeftAlone {
        what: Kept,
        cause: String,
    },
    NotSaved {
        what: Kept,
        cause: String,
    },
    NotOpened {
        cause: String,
    },
    /// A record was opened, though not all of it made sense.
    Mended {
        cause: String,
    },
    NotWritten {
        cause: String,
    },
    /// A record was saved in a format that cannot hold all of it.
    LeftOut {
        cause: String,
    },
    NoNetwork {
        cause: String,
    },
    NoChineseFont,
}

/// What the state folder keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    Settings,
    Games,
    Practice,
}

/// A message that goes away by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Copied,
    /// With the file's name.
    Saved(String),
}

impl Notice {
    /// Whether this one takes the place of `earlier`.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        discriminant(self) == discriminant(earlier) && self.subject() == earlier.subject()
    }

    fn subject(&self) -> Option<Kept> {
        match *self {
            Self::SetAside { what, .. }
            | Self::LeftAlone { what, .. }
            | Self::NotSaved { what, .. } => Some(what),
            _ => None,
        }
    }
}

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    CannotStart(String),
    Died,
    Hung,
    /// The move as the engine wrote it.
    IllegalMove(String),
    /// It refused a command, or answered with nonsense.
    Confused(String),
}
