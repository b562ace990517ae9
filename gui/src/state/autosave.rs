//! Saves a window's games whenever they change, on another thread.

use std::path::PathBuf;
use std::task::Poll;
use std::time::{Duration, Instant};

use heibai_rules::{Color, GameKind};
use serde::{Deserialize, Serialize};

use super::slot::{FILE_NAME, Slot};
use super::{Folder, Stored, history};
use crate::flow::{Frozen, Player, Seat};
use crate::notice::{Kept, Notice};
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
    pub file: Option<PathBuf>,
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
#[derive(Default, Serialize, Deserialize)]
pub struct Desk {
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
    /// The games to write next.
    waiting: Option<Desk>,
    unfiled: Vec<Sheet>,
    /// Gives how many of `unfiled` are now in the history, and whether all went well.
    writing: Option<Task<(usize, Result<(), Notice>)>>,
}

impl Autosave {
    /// Also returns the games of the last window that is no longer open.
    pub fn open(state: &Folder, wake: &Waker, notices: &mut Vec<Notice>) -> (Self, Desk) {
        let (slot, mut desk) = Slot::claim(&state.join(SLOTS), notices);
        let (state, wake) = (state.clone(), wake.clone());
        let unfiled = std::mem::take(&mut desk.unfiled);
        (Self { state, slot, wake, waiting: None, unfiled, writing: None }, desk)
    }

    pub fn save(&mut self, shown: GameKind, games: Vec<Sheet>) {
        self.waiting = Some(Desk { shown: Some(shown), games, unfiled: Vec::new() });
    }

    /// Puts a game in the history, before the next save drops it from the autosave.
    pub fn file(&mut self, sheet: Sheet) {
        self.unfiled.push(sheet);
    }

    /// Gets on with the writing, for no longer than `patience`. Tells how the last write went, if
    /// one has ended.
    pub fn work(&mut self, patience: Duration) -> Option<Result<(), Notice>> {
        let (start, mut news) = (Instant::now(), None);
        loop {
            if self.writing.is_none() {
                self.writing = self.waiting.take().map(|desk| self.write(desk));
            }
            let left = patience.saturating_sub(start.elapsed());
            let Some(Poll::Ready(report)) = self.writing.as_ref().map(|task| task.wait(left))
            else {
                return news;
            };
            self.writing = None;
            if let Some((filed, result)) = report {
                self.unfiled.drain(..filed);
                news = Some(result);
            }
        }
    }

    /// What reads the history, latest first. It takes in `open` and other windows' games, so that a
    /// game can be found whichever window had it.
    pub fn history(&self, mut open: Vec<Sheet>) -> impl FnOnce() -> Vec<Sheet> + Send + use<> {
        let (state, own) = (self.state.clone(), self.slot.name.clone());
        open.extend(self.unfiled.iter().cloned());
        move || {
            let slots = state.join(SLOTS);
            let others = slots.names().into_iter().filter(|name| *name != own);
            let desks = others.filter_map(|name| slots.join(&name).peek::<Desk>(FILE_NAME));
            open.extend(desks.flat_map(|desk| [desk.games, desk.unfiled]).flatten());
            history::with(&state, open)
        }
    }

    fn write(&self, desk: Desk) -> Task<(usize, Result<(), Notice>)> {
        let (state, slot) = (self.state.clone(), self.slot.folder.clone());
        let mut unfiled = self.unfiled.clone();
        Task::start(&self.wake, move || {
            let mut filed = 0;
            let filing = unfiled
                .iter()
                .try_for_each(|sheet| history::add(&state, sheet).map(|()| filed += 1));
            unfiled.drain(..filed);
            // A window in which nothing was played must not come before one that has games.
            let is_new = slot.path(FILE_NAME).is_ok_and(|path| !path.exists());
            if is_new && desk.games.is_empty() && unfiled.is_empty() {
                return (filed, filing);
            }
            (filed, slot.save(FILE_NAME, &Desk { unfiled, ..desk }).and(filing))
        })
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some(Err(Notice::NotSaved { cause, .. })) = self.work(Duration::MAX) {
            eprintln!("heibai: the game could not be saved: {cause}");
        }
    }
}
