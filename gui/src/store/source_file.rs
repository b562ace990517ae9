//! The file that a game came from or was saved to, which Save may replace without asking.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use heibai_records::Format;
use serde::{Deserialize, Serialize};

use crate::platform::files;

/// A file as it was when it held this game and nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub path: PathBuf,
    bytes: u64,
    /// Since 1970.
    modified: Duration,
}

impl SourceFile {
    /// `None` unless it is a plain file, under whose name a save would be SGF.
    pub fn at(path: &Path) -> Option<Self> {
        let is_sgf = Format::from_path(path).is_none_or(|format| format == Format::Sgf);
        let (bytes, modified) = files::stat(path).filter(|_| is_sgf)?;
        let modified = modified.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(Self { path: files::absolute(path).ok()?, bytes, modified })
    }

    /// Whether nothing has been written there since, by another program or from another game.
    pub fn is_unchanged(&self) -> bool {
        Self::at(&self.path).as_ref() == Some(self)
    }
}
