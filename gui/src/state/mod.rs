//! The state folder, whose files are versioned, written atomically, and never overwritten unread.

mod autosave;
mod history;
mod network;
mod slot;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::notice::{Kept, Notice};
pub use autosave::{Autosave, Seating, Sheet};
pub use network::Locker;

const VERSION: u32 = 1;

/// What a file in the state folder holds.
pub trait Stored: Serialize + DeserializeOwned {
    const WHAT: Kept;
    const MAX_MIB: u64;

    /// Refuses what only an edited file could hold.
    fn check(&self) -> Result<(), Unread> {
        Ok(())
    }
}

/// The folder, or why there is none.
#[derive(Clone)]
pub struct Folder(Result<PathBuf, String>);

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// Why a file was not read.
pub enum Unread {
    /// A later Heibai wrote it, and will want it back where it is.
    Newer(u32),
    Damaged(String),
}

impl<E: std::error::Error> From<E> for Unread {
    fn from(cause: E) -> Self {
        Self::Damaged(cause.to_string())
    }
}

impl Folder {
    /// `dir`, or the platform's usual place.
    pub fn new(dir: Option<PathBuf>) -> Self {
        let dir = dir.or_else(|| Some(dirs::config_dir()?.join("heibai")));
        Self(dir.ok_or_else(|| "there is no home folder; pass --state-dir".to_owned()))
    }

    /// A folder inside this one.
    pub fn join(&self, name: &str) -> Self {
        Self(self.path(name))
    }

    /// Reads a file, if it exists. One that cannot be read is set aside, or else left alone.
    pub fn load<T: Stored>(&self, name: &str) -> Result<Option<T>, Notice> {
        let Ok(path) = self.path(name) else { return Ok(None) };
        let left_alone = |cause| {
            let cause = format!("{}: {cause}", path.display());
            Notice::LeftAlone { what: T::WHAT, cause }
        };
        read(&path).map_err(|unread| match unread {
            Unread::Newer(version) => {
                left_alone(format!("its version is {version}, and this Heibai reads {VERSION}"))
            }
            Unread::Damaged(cause) => match set_aside(&path) {
                Ok(kept) => Notice::SetAside { what: T::WHAT, kept, cause },
                Err(_) => left_alone(cause),
            },
        })
    }

    /// Replaces a file, which the caller has read or knows to be its own.
    pub fn save<T: Stored>(&self, name: &str, contents: &T) -> Result<(), Notice> {
        let saved = self.path(name).and_then(|path| write(&path, contents));
        saved.map_err(|cause| Notice::NotSaved { what: T::WHAT, cause })
    }

    /// The same with no wait for the disk, so that a power cut may spoil the file.
    fn save_quickly(&self, name: &str, contents: &impl Stored) -> io::Result<()> {
        let dir = self.0.clone().map_err(io::Error::other)?;
        let mut file = tempfile::Builder::new().suffix(".tmp").tempfile_in(&dir)?;
        file.write_all(text_of(contents)?.as_bytes())?;
        file.persist(dir.join(name))?;
        Ok(())
    }

    /// Changes a file as it is now, so that what another window has put in it stays. `ours` takes
    /// the place of a file that is missing or was set aside, and already has the change.
    pub fn update<T: Stored>(
        &self,
        name: &str,
        ours: &T,
        change: impl FnOnce(&mut T),
    ) -> Result<(), Notice> {
        match self.load(name) {
            Ok(Some(mut stored)) => {
                change(&mut stored);
                self.save(name, &stored)
            }
            Ok(None) => self.save(name, ours),
            Err(notice @ Notice::SetAside { .. }) => self.save(name, ours).and(Err(notice)),
            Err(notice) => Err(notice),
        }
    }

    fn path(&self, name: &str) -> Result<PathBuf, String> {
        self.0.clone().map(|dir| dir.join(name))
    }

    /// The names of all that is in the folder.
    fn names(&self) -> Vec<String> {
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// Reads a file that may be another window's, and so leaves it alone whatever it holds.
    fn peek<T: Stored>(&self, name: &str) -> Option<T> {
        read(&self.path(name).ok()?).ok()?
    }
}

fn read<T: Stored>(path: &Path) -> Result<Option<T>, Unread> {
    if !path.exists() {
        return Ok(None);
    }
    let (mut bytes, limit) = (Vec::new(), T::MAX_MIB << 20);
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(Unread::Damaged(format!("it is larger than the limit of {} MiB", T::MAX_MIB)));
    }
    // Editors on Windows add a byte-order mark, and may save as UTF-16.
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        return Err(Unread::Damaged(format!("it is not {} text", encoding.name())));
    }
    match serde_json::from_str::<Header>(&text)?.version {
        VERSION => {
            let contents: T = serde_json::from_str(&text)?;
            contents.check().map(|()| Some(contents))
        }
        0 => Err(Unread::Damaged("there is no version 0".to_owned())),
        version => Err(Unread::Newer(version)),
    }
}

/// Renames a file to the first free name of its kind.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|n: u32| path.with_extension(format!("unreadable-{n}.json")));
    let kept = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &kept)?;
    Ok(kept)
}

fn write(path: &Path, contents: &impl Serialize) -> Result<(), String> {
    let placed = |cause: &dyn std::error::Error| format!("{}: {cause}", path.display());
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| placed(&cause))?;
    let text = text_of(contents).map_err(|cause| placed(&cause))?;
    heibai_records::save(path, text.as_bytes()).map_err(|cause| cause.to_string())
}

fn text_of(contents: &impl Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { version: VERSION, contents })? + "\n")
}
