//! The file that a game came from or was saved to, which Save may replace without asking.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use heibai_records::Format;
use serde::{Deserialize, Serialize};

/// A file as it was when it held this game and nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub path: PathBuf,
    bytes: u64,
    /// Since 1970.
    modified: Duration,
}

impl Origin {
    /// `None` unless it is a plain file, under whose name a save would be SGF.
    pub fn at(path: &Path) -> Option<Self> {
        let is_sgf = Format::from_path(path).is_none_or(|format| format == Format::Sgf);
        let found = fs::metadata(path).ok().filter(|found| is_sgf && found.is_file())?;
        let modified = found.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(Self { path: std::path::absolute(path).ok()?, bytes: found.len(), modified })
    }

    /// Whether nothing has been written there since, by another program or from another game.
    pub fn is_unchanged(&self) -> bool {
        Self::at(&self.path).as_ref() == Some(self)
    }
}
