//! Trouble that the window tells the person about.

use std::path::PathBuf;

/// A message that stays beside the board until it is dismissed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Engine {
        name: String,
        fault: Fault,
        restarted: bool,
    },
    SettingsSetAside {
        kept: PathBuf,
        cause: String,
    },
    /// The file could be neither read nor moved, so it is left alone.
    SettingsUnreadable {
        cause: String,
    },
    SettingsNotSaved {
        cause: String,
    },
    NoChineseFont,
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
