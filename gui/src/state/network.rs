//! Where a network game is kept: a folder for each role and address, which one window locks.

use std::{fs, io};

use heibai_net::{Address, Role, Session, SessionError};
use serde::{Deserialize, Serialize};

use super::slot::Slot;
use super::{Folder, Stored, Unread};
use crate::notice::{Kept, Notice};

const FOLDER: &str = "network";
const FILE_NAME: &str = "session.json";

#[derive(Serialize, Deserialize)]
struct Contents {
    session: String,
}

impl Stored for Contents {
    const WHAT: Kept = Kept::Games;
    const MAX_MIB: u64 = 64;

    fn check(&self) -> Result<(), Unread> {
        match Session::from_json(&self.session) {
            Err(SessionError::Version(version @ 2..)) => Err(Unread::Newer(version)),
            read => Ok(read.map(drop)?),
        }
    }
}

pub struct Locker(Slot);

impl Locker {
    /// The one for an address, or a spare one if another window has that.
    pub fn for_address(state: &Folder, role: Role, address: &Address) -> Self {
        let role = if role == Role::Host { "host" } else { "guest" };
        let usual = format!("{role}-{:.100}", address.to_string());
        let mut name = usual.clone();
        loop {
            if let Some(locker) = Self::named(state, &name) {
                return locker;
            }
            name = format!("{usual}-{:08x}", fastrand::u32(..));
        }
    }

    /// `None` if another window has it.
    pub fn named(state: &Folder, name: &str) -> Option<Self> {
        let slot = Slot::lock(&state.join(FOLDER), &name.chars().map(tame).collect::<String>())?;
        // The code is in there.
        #[cfg(unix)]
        if let Ok(path) = state.path(FOLDER) {
            let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        }
        Some(Self(slot))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The game in it, if that has begun and not ended. A later Heibai's file is left alone, and
    /// nothing is then kept here.
    pub fn unfinished(&mut self) -> Result<Option<Session>, Notice> {
        let loaded = self.0.folder.load::<Contents>(FILE_NAME);
        if let Err(Notice::LeftAlone { cause, .. }) = &loaded {
            self.0.folder = Folder(Err(cause.clone()));
        }
        let session = loaded?.and_then(|contents| Session::from_json(&contents.session).ok());
        Ok(session.filter(Session::is_unfinished))
    }

    /// What the session's thread stores it with.
    pub fn keeper(&self) -> impl FnMut(&str) -> io::Result<()> + Send + use<> {
        let path = self.0.folder.path(FILE_NAME);
        move |session| {
            let contents = Contents { session: session.to_owned() };
            path.clone().and_then(|path| super::write(&path, &contents)).map_err(io::Error::other)
        }
    }

    pub fn empty(self) {
        let _ = self.0.folder.path(FILE_NAME).map(fs::remove_file);
    }
}

/// Keeps a name to one part of a path, on every system.
fn tame(letter: char) -> char {
    if letter.is_ascii_alphanumeric() { letter } else { '-' }
}
