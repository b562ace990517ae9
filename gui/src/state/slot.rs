//! Gives each window a folder of its own to autosave in, which a lock keeps from the others.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::thread;
use std::time::Duration;

use super::Folder;
use super::autosave::Desk;
use crate::notice::Notice;

/// The files of the two saves.
pub const QUICK: &str = "latest.json";
pub const SURE: &str = "games.json";
/// A window that has just been killed may hold its lock a moment longer.
const PATIENCE: [Duration; 6] = [Duration::from_millis(50); 6];

pub struct Slot {
    pub name: String,
    pub folder: Folder,
    /// The system lets go of it however the window ends. A folder that allows no locks has none.
    lock: Option<File>,
}

impl Slot {
    /// Takes the free slot that was saved last, with its games, or else a new one.
    pub fn claim(slots: &Folder, notices: &mut Vec<Notice>) -> (Self, Desk) {
        let saved_at = |name: &str| {
            let time = |file| fs::metadata(slots.join(name).path(file).ok()?).ok()?.modified().ok();
            time(QUICK).max(time(SURE))
        };
        let mut used = slots.names();
        used.retain(|name| saved_at(name).is_some());
        used.sort_by_cached_key(|name| Reverse(saved_at(name)));
        let mut pauses = PATIENCE.into_iter();
        let mut names = used.clone().into_iter();
        let mut unused = (1_u64..).map(|n| n.to_string()).filter(|name| !used.contains(name));
        loop {
            let name = names.next().or_else(|| unused.next()).unwrap_or_default();
            let mut slot = Self::lock(slots, &name);
            while slot.is_none() && pauses.next().map(thread::sleep).is_some() {
                slot = Self::lock(slots, &name);
            }
            let Some(slot) = slot else { continue };
            if let Some(desk) = slot.load(notices) {
                slot.sweep();
                return (slot, desk);
            }
        }
    }

    /// The later of the two saves that can be read. `None` if the slot must be left alone.
    fn load(&self, notices: &mut Vec<Notice>) -> Option<Desk> {
        let mut latest: Option<Desk> = None;
        for file in [SURE, QUICK] {
            match self.folder.load::<Desk>(file) {
                Ok(Some(desk)) if latest.as_ref().is_none_or(|it| it.serial < desk.serial) => {
                    latest = Some(desk)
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
    fn sweep(&self) {
        for name in self.folder.names().iter().filter(|name| name.ends_with(".tmp")) {
            let _ = self.folder.path(name).map(fs::remove_file);
        }
    }

    /// `None` if another window has the slot.
    pub fn lock(slots: &Folder, name: &str) -> Option<Self> {
        let folder = slots.join(name);
        let lock = folder.path("lock").ok().and_then(|path| {
            // A folder that cannot be written gets its message at the first save.
            let _ = fs::create_dir_all(path.parent()?);
            File::create(&path).or_else(|_| File::open(&path)).ok()
        });
        let is_taken =
            matches!(lock.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)));
        (!is_taken).then(|| Self { name: name.to_owned(), folder, lock })
    }
}

impl Drop for Slot {
    /// Closing would not do while a child process that is just starting shares the file.
    fn drop(&mut self) {
        let _ = self.lock.as_ref().map(File::unlock);
    }
}
