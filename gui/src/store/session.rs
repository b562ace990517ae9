//! Where a network game is kept: a folder for each role and address, which one window locks.

use std::io;
use std::sync::{Arc, Mutex};

use heibai_net::{Address, Role, Session, SessionError};
use heibai_rules::lock;
use serde::{Deserialize, Serialize};

use super::folder::{self, Folder, Stored, Unread};
use super::slot::Slot;
use crate::messages::{Cause, Notice, StoredData};
use crate::platform::files;

const FOLDER: &str = "network";
const FILE_NAME: &str = "session.json";

#[derive(Serialize, Deserialize)]
struct Contents {
    session: String,
}

impl Stored for Contents {
    const WHAT: StoredData = StoredData::Games;
    const MAX_MIB: u64 = 64;

    fn check(&self) -> Result<(), Unread> {
        match Session::from_json(&self.session) {
            Err(SessionError::Version(version @ 2..)) => Err(Unread::Newer(version)),
            read => Ok(read.map(drop).map_err(|cause| cause.to_string())?),
        }
    }
}

pub struct SessionStore {
    slot: Slot,
    /// Why the last save on the network's thread failed, if it did.
    failure: Arc<Mutex<Option<Cause>>>,
}

impl SessionStore {
    /// The store for an address, or a spare one if another window has that store.
    pub fn for_address(state: &Folder, role: Role, address: &Address) -> Self {
        let role = if role == Role::Host { "host" } else { "guest" };
        let usual = format!("{role}-{:.100}", address.to_string());
        let mut name = usual.clone();
        loop {
            if let Some(store) = Self::named(state, &name) {
                return store;
            }
            name = format!("{usual}-{:08x}", fastrand::u32(..));
        }
    }

    /// `None` if another window has it.
    pub fn named(state: &Folder, name: &str) -> Option<Self> {
        let slot =
            Slot::lock(&state.join(FOLDER), &name.chars().map(sanitize).collect::<String>())?;
        // A session holds its invitation's code.
        state.path(FOLDER).iter().for_each(|folder| files::make_private(folder));
        Some(Self { slot, failure: Arc::default() })
    }

    pub fn name(&self) -> &str {
        &self.slot.name
    }

    /// The game in it, if that has begun and not ended. A later Heibai's file is left alone, and
    /// nothing is then kept here.
    pub fn unfinished(&mut self) -> Result<Option<Session>, Notice> {
        let loaded = self.slot.folder.load::<Contents>(FILE_NAME);
        if let Err(Notice::LeftAlone { cause, .. }) = &loaded {
            self.slot.folder = Folder(Err(cause.clone()));
        }
        let session = loaded?.and_then(|contents| Session::from_json(&contents.session).ok());
        Ok(session.filter(Session::is_unfinished))
    }

    /// What the session's thread stores it with.
    pub fn writer(&self) -> impl FnMut(&str) -> io::Result<()> + Send + use<> {
        let (path, failure) = (self.slot.folder.path(FILE_NAME), self.failure.clone());
        move |session| {
            let contents = Contents { session: session.to_owned() };
            let saved = path.clone().and_then(|path| folder::write(&path, &contents));
            *lock(&failure) = saved.clone().err();
            saved.map_err(io::Error::other)
        }
    }

    pub fn failure(&self) -> Option<Cause> {
        lock(&self.failure).clone()
    }

    pub fn clear(self) {
        let _ = self.slot.folder.path(FILE_NAME).map(files::remove_file);
    }
}

/// Keeps a name to one part of a path, on every system.
fn sanitize(letter: char) -> char {
    if letter.is_ascii_alphanumeric() { letter } else { '-' }
}
