//! Saves a window's games whenever they change, on other threads.
//!
//! Each save is made twice. The quick one is done before a move is drawn, and outlasts a kill. The
//! sure one waits for the disk, which may take seconds on a busy machine, and outlasts a power cut.

use std::io::{self, Write};
use std::task::Poll;
use std::time::{Duration, Instant};

use heibai_rules::{Color, GameKind};
use serde::{Deserialize, Serialize};

use super::slot::{QUICK, SURE, Slot};
use super::{Folder, Stored, history};
use crate::flow::{Frozen, Player, Seat};
use crate::notice::{Kept, Notice};
use crate::origin::Origin;
use crate::settings::by_name;
use crate::setup::{Computer, Setup};
use crate::task::{Task, Waker};

const SLOTS: &str = "autosave";

/// A game with its players, as it is autosaved and as the history keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    /// Milliseconds since 1970.
    pub saved_ms: u64,
    pub seating: Seating,
    pub setup: Setup,
    pub opponent: Computer,
    /// The file that Save writes without asking.
    pub file: Option<Origin>,
    /// The name under which a network game is kept, while this is a copy of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<String>,
    pub game: Frozen,
}

/// Who has which side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seating {
    PersonAsBlack,
    PersonAsWhite,
    TwoPeople,
    TwoEngines,
}

impl Seating {
    pub fn against_computer(person: Color) -> Self {
        if person == Color::Black { Self::PersonAsBlack } else { Self::PersonAsWhite }
    }

    pub fn players(self) -> [Player; 2] {
        match self {
            Self::PersonAsBlack => [Player::Person, Player::Engine(Seat::Opponent)],
            Self::PersonAsWhite => [Player::Engine(Seat::Opponent), Player::Person],
            Self::TwoPeople => [Player::Person; 2],
            Self::TwoEngines => Color::BOTH.map(|color| Player::Engine(Seat::Watched(color))),
        }
    }
}

/// All that one window has open.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Desk {
    /// Counts the saves, so that the later of two files is known.
    pub(super) serial: u64,
    /// The kind of game on the board.
    #[serde(with = "by_name::optional")]
    pub shown: Option<GameKind>,
    /// At most one of each kind.
    pub games: Vec<Sheet>,
    /// Games that the history could not take yet.
    unfiled: Vec<Sheet>,
}

impl Stored for Desk {
    const WHAT: Kept = Kept::Games;
    const MAX_MIB: u64 = 1024;
}

/// Dropping it finishes the last save.
pub struct Autosave {
    state: Folder,
    slot: Slot,
    wake: Waker,
    serial: u64,
    unfiled: Vec<Sheet>,
    quick: Lane<()>,
    /// Gives how many of `unfiled` are now in the history, and whether all went well.
    sure: Lane<(usize, Result<(), Notice>)>,
}

/// Writes one desk at a time. Of those that come meanwhile, only the last is written.
struct Lane<T> {
    waiting: Option<Desk>,
    writing: Option<Task<T>>,
}

impl<T: Send + 'static> Lane<T> {
    const IDLE: Self = Self { waiting: None, writing: None };

    /// The report of a write that ends within `patience`.
    fn work(&mut self, patience: Duration, write: impl FnOnce(Desk) -> Task<T>) -> Option<T> {
        if self.writing.is_none() {
            self.writing = self.waiting.take().map(write);
        }
        let Poll::Ready(report) = self.writing.as_ref()?.wait(patience) else { return None };
        self.writing = None;
        report
    }
}

impl Autosave {
    /// Also returns the games of the last window that is no longer open.
    pub fn open(state: &Folder, wake: &Waker, notices: &mut Vec<Notice>) -> (Self, Desk) {
        let (slot, mut desk) = Slot::claim(&state.join(SLOTS), notices);
        let (state, wake, serial) = (state.clone(), wake.clone(), desk.serial);
        let unfiled = std::mem::take(&mut desk.unfiled);
        (Self { state, slot, wake, serial, unfiled, quick: Lane::IDLE, sure: Lane::IDLE }, desk)
    }

    pub fn save(&mut self, shown: GameKind, games: Vec<Sheet>) {
        // A window in which nothing was played must not come before one that has games.
        if self.serial == 0 && games.is_empty() && self.unfiled.is_empty() {
            return;
        }
        self.serial = self.serial.saturating_add(1);
        let desk =
            Desk { serial: self.serial, shown: Some(shown), games, unfiled: self.unfiled.clone() };
        (self.quick.waiting, self.sure.waiting) = (Some(desk.clone()), Some(desk));
    }

    /// Puts a game in the history, before the next save drops it from the autosave.
    pub fn file(&mut self, sheet: Sheet) {
        self.unfiled.push(sheet);
    }

    /// Gets on with the quick save, and waits for it no longer than `patience`.
    pub fn save_quickly(&mut self, patience: Duration) {
        let start = Instant::now();
        let write = |desk: Desk| {
            let slot = self.slot.folder.clone();
            // The sure save meets the same trouble, and reports it.
            Task::start(&self.wake, move || drop(slot.save_quickly(QUICK, &desk)))
        };
        while self.quick.work(patience.saturating_sub(start.elapsed()), write).is_some() {}
    }

    /// Gets on with the sure save. Tells how the last one went, if any has ended.
    pub fn save_surely(&mut self, patience: Duration) -> Option<Result<(), Notice>> {
        let mut news = None;
        loop {
            let write = |desk: Desk| {
                let (state, slot) = (self.state.clone(), self.slot.folder.clone());
                let desk = Desk { unfiled: self.unfiled.clone(), ..desk };
                Task::start(&self.wake, move || file_and_save(&state, &slot, desk))
            };
            let Some((filed, result)) = self.sure.work(patience, write) else { return news };
            self.unfiled.drain(..filed);
            news = Some(result);
        }
    }

    /// What reads the history, latest first. It takes in `open` and other windows' games, so that a
    /// game can be found whichever window had it.
    pub fn history(&self, mut open: Vec<Sheet>) -> impl FnOnce() -> Vec<Sheet> + Send + use<> {
        let (state, own) = (self.state.clone(), self.slot.name.clone());
        open.extend(self.unfiled.iter().cloned());
        move || {
            let slots = state.join(SLOTS);
            let latest = |name: String| {
                let desks = [QUICK, SURE].map(|file| slots.join(&name).peek::<Desk>(file));
                desks.into_iter().flatten().max_by_key(|desk| desk.serial)
            };
            let desks = slots.names().into_iter().filter(|name| *name != own).filter_map(latest);
            open.extend(desks.flat_map(|desk| [desk.games, desk.unfiled]).flatten());
            history::with(&state, open)
        }
    }
}

fn file_and_save(state: &Folder, slot: &Folder, mut desk: Desk) -> (usize, Result<(), Notice>) {
    let mut filed = 0;
    let filing =
        desk.unfiled.iter().try_for_each(|it| history::add(state, it).map(|()| filed += 1));
    desk.unfiled.drain(..filed);
    (filed, slot.save(SURE, &desk).and(filing))
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.save_quickly(Duration::MAX);
        if let Some(Err(Notice::NotSaved { cause, .. })) = self.save_surely(Duration::MAX) {
            let _ = writeln!(io::stderr(), "heibai: the game could not be saved: {cause}");
        }
    }
}
