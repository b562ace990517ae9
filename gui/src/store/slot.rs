//! Gives each window a folder of its own to autosave in, which a lock keeps from the others.

use std::cmp::Reverse;
use std::time::Duration;

use super::folder::Folder;
use super::saved::WindowState;
use crate::messages::Notice;
use crate::platform::files::{self, FileLock};
use crate::platform::time;

/// The files of the two saves.
pub const FAST: &str = "latest.json";
pub const DURABLE: &str = "games.json";
/// A window that has just been killed may hold its lock a moment longer.
const LOCK_RETRIES: [Duration; 6] = [Duration::from_millis(50); 6];

pub struct Slot {
    pub name: String,
    pub folder: Folder,
    _lock: FileLock,
}

impl Slot {
    /// Takes the free slot that was saved last, with its games, or else a new one.
    pub fn claim(slots: &Folder, notices: &mut Vec<Notice>) -> (Self, WindowState) {
        let saved_at = |name: &str| {
            let modified = |file| Some(files::stat(&slots.join(name).path(file).ok()?)?.1);
            modified(FAST).max(modified(DURABLE))
        };
        let mut used = slots.names();
        used.retain(|name| saved_at(name).is_some());
        used.sort_by_cached_key(|name| Reverse(saved_at(name)));
        let mut pauses = LOCK_RETRIES.into_iter();
        let mut names = used.clone().into_iter();
        let mut unused = (1_u64..).map(|n| n.to_string()).filter(|name| !used.contains(name));
        loop {
            let name = names.next().or_else(|| unused.next()).unwrap_or_default();
            let mut slot = Self::lock(slots, &name);
            while slot.is_none() && pauses.next().map(time::sleep).is_some() {
                slot = Self::lock(slots, &name);
            }
            let Some(slot) = slot else { continue };
            if let Some(window) = slot.load(notices) {
                slot.remove_temporary_files();
                return (slot, window);
            }
        }
    }

    /// The later of the two saves that can be read. `None` if the slot must be left alone.
    fn load(&self, notices: &mut Vec<Notice>) -> Option<WindowState> {
        let mut latest: Option<WindowState> = None;
        for file in [DURABLE, FAST] {
            match self.folder.load::<WindowState>(file) {
                Ok(Some(window)) if latest.as_ref().is_none_or(|it| it.serial < window.serial) => {
                    latest = Some(window)
                }
                Ok(_) => {}
                Err(notice @ Notice::SetAside { .. }) => notices.push(notice),
                Err(notice) => {
                    notices.push(notice);
                    return None;
                }
            }
        }
        Some(latest.unwrap_or_default())
    }

    /// Removes what a window left that was killed in the middle of a save.
    fn remove_temporary_files(&self) {
        for name in self.folder.names().iter().filter(|name| name.ends_with(".tmp")) {
            let _ = self.folder.path(name).map(files::remove_file);
        }
    }

    /// `None` if another window has the slot.
    pub fn lock(slots: &Folder, name: &str) -> Option<Self> {
        let folder = slots.join(name);
        let _lock = folder.0.as_deref().map_or(Some(FileLock::default()), FileLock::take)?;
        Some(Self { name: name.to_owned(), folder, _lock })
    }
}
