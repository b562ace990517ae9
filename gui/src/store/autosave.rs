//! Saves a window's games whenever they change, on other threads.
//!
//! Each save is made twice. The fast save is done before a move is drawn, and outlasts a kill.
//! The durable save waits for the disk, which may take seconds, and outlasts a power cut.

use std::io::{self, Write};
use std::task::Poll;
use std::time::Duration;

use heibai_rules::GameKind;

use super::folder::Folder;
use super::history;
use super::saved::{SavedGame, WindowState};
use super::slot::{DURABLE, FAST, Slot};
use crate::flow::Revision;
use crate::messages::Notice;
use crate::platform::task::{Task, Waker};
use crate::platform::time::Instant;

const SLOTS: &str = "autosave";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveStatus {
    Working,
    Failing,
    /// The person has chosen to quit though saving fails.
    Abandoned,
}

/// Dropping it finishes the last save.
pub struct Autosave {
    pub status: SaveStatus,
    /// The game in play as it was last saved.
    revision: Option<Revision>,
    state: Folder,
    slot: Slot,
    wake: Waker,
    serial: u64,
    unarchived: Vec<SavedGame>,
    fast: WriteQueue<()>,
    /// Gives how many of `unarchived` are now in the history, and whether all went well.
    durable: WriteQueue<(usize, Result<(), Notice>)>,
}

/// Writes one state at a time. Of those that come meanwhile, only the last is written.
struct WriteQueue<T> {
    waiting: Option<WindowState>,
    writing: Option<Task<T>>,
}

impl<T: Send + 'static> WriteQueue<T> {
    const IDLE: Self = Self { waiting: None, writing: None };

    /// The report of a write that ends within `timeout`.
    fn work(&mut self, timeout: Duration, write: impl FnOnce(WindowState) -> Task<T>) -> Option<T> {
        if self.writing.is_none() {
            self.writing = self.waiting.take().map(write);
        }
        let Poll::Ready(report) = self.writing.as_ref()?.wait(timeout) else { return None };
        self.writing = None;
        report
    }
}

impl Autosave {
    /// Also returns the games of the last window that is no longer open.
    pub fn open(state: &Folder, wake: &Waker, notices: &mut Vec<Notice>) -> (Self, WindowState) {
        let (slot, mut window) = Slot::claim(&state.join(SLOTS), notices);
        let (state, wake, serial) = (state.clone(), wake.clone(), window.serial);
        let unarchived = std::mem::take(&mut window.unarchived);
        let (status, fast, durable) = (SaveStatus::Working, WriteQueue::IDLE, WriteQueue::IDLE);
        (
            Self { status, revision: None, state, slot, wake, serial, unarchived, fast, durable },
            window,
        )
    }

    /// Returns whether the game in play has changed since the last call.
    pub fn note_revision(&mut self, revision: Revision) -> bool {
        self.revision.replace(revision) != Some(revision)
    }

    /// Makes the next revision count as a change.
    pub fn forget_revision(&mut self) {
        self.revision = None;
    }

    pub fn save(&mut self, shown: GameKind, games: Vec<SavedGame>) {
        // A window in which nothing was played must not come before one that has games.
        if self.serial == 0 && games.is_empty() && self.unarchived.is_empty() {
            return;
        }
        self.serial = self.serial.saturating_add(1);
        let window = WindowState {
            serial: self.serial,
            shown: Some(shown),
            games,
            unarchived: self.unarchived.clone(),
        };
        (self.fast.waiting, self.durable.waiting) = (Some(window.clone()), Some(window));
    }

    /// Puts a game in the history, before the next save drops it from the autosave.
    pub fn archive(&mut self, saved: SavedGame) {
        self.unarchived.push(saved);
    }

    /// Whether a game has left the board and is not yet in the history.
    pub fn has_unarchived(&self) -> bool {
        !self.unarchived.is_empty()
    }

    /// Gets on with the fast save, and waits for it no longer than `timeout`.
    pub fn save_fast(&mut self, timeout: Duration) {
        let start = Instant::now();
        let write = |window: WindowState| {
            let slot = self.slot.folder.clone();
            // The durable save meets the same error, and reports it.
            Task::start(&self.wake, move || drop(slot.save_fast(FAST, &window)))
        };
        while self.fast.work(timeout.saturating_sub(start.elapsed()), write).is_some() {}
    }

    /// Gets on with the durable save. Tells how the last one went, if any has ended.
    pub fn save_durably(&mut self, timeout: Duration) -> Option<Result<(), Notice>> {
        let mut outcome = None;
        loop {
            let write = |window: WindowState| {
                let (state, slot) = (self.state.clone(), self.slot.folder.clone());
                let window = WindowState { unarchived: self.unarchived.clone(), ..window };
                Task::start(&self.wake, move || archive_and_save(&state, &slot, window))
            };
            let Some((archived, result)) = self.durable.work(timeout, write) else {
                return outcome;
            };
            self.unarchived.drain(..archived);
            outcome = Some(result);
        }
    }

    /// What reads the history, latest first. It takes in `open` and other windows' games, so that a
    /// game can be found whichever window had it.
    pub fn history(
        &self,
        mut open: Vec<SavedGame>,
    ) -> impl FnOnce() -> Vec<SavedGame> + Send + use<> {
        let (state, own) = (self.state.clone(), self.slot.name.clone());
        open.extend(self.unarchived.iter().cloned());
        move || {
            let slots = state.join(SLOTS);
            let latest = |name: String| {
                let windows =
                    [FAST, DURABLE].map(|file| slots.join(&name).peek::<WindowState>(file));
                windows.into_iter().flatten().max_by_key(|window| window.serial)
            };
            let windows = slots.names().into_iter().filter(|name| *name != own).filter_map(latest);
            open.extend(windows.flat_map(|window| [window.games, window.unarchived]).flatten());
            history::with(&state, open)
        }
    }
}

fn archive_and_save(
    state: &Folder,
    slot: &Folder,
    mut window: WindowState,
) -> (usize, Result<(), Notice>) {
    let mut archived = 0;
    let archiving =
        window.unarchived.iter().try_for_each(|it| history::add(state, it).map(|()| archived += 1));
    window.unarchived.drain(..archived);
    (archived, slot.save(DURABLE, &window).and(archiving))
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.save_fast(Duration::MAX);
        if let Some(Err(Notice::NotSaved { cause, .. })) = self.save_durably(Duration::MAX) {
            let _ = writeln!(io::stderr(), "heibai: the game could not be saved: {cause}");
        }
    }
}
