//! A match from start to finish: what is left to play, the tables that play it, and the results.

use std::collections::HashMap;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use heibai_rules::Game;

use crate::fingerprint::Fingerprint;
use crate::lock::lock;
use crate::log::Log;
use crate::record::{GameRecord, Reason};
use crate::referee::Referee;
use crate::results::Writer;
use crate::schedule::Schedule;
use crate::seat::Seat;
use crate::{Error, Interrupt, Settings, Standing};

/// A job scheduler may signal the engines and the runner together. A crash is held back this long,
/// so that such an end is seen as the interruption that it is.
const SIGNAL_SKEW: Duration = Duration::from_millis(50);

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every game is played, or the test has its verdict.
    Finished,
    /// The [`Interrupt`] was raised.
    Interrupted,
}

/// News of a finished game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Event<'a> {
    /// The standing, with that game in it.
    pub standing: &'a Standing,
    /// Who forfeited the game and why, if anyone did.
    pub forfeit: Option<String>,
}

/// A match that is ready to play, or to go on with.
pub struct Match {
    settings: Settings,
    standing: Standing,
    /// The openings of pairs with one game played, by pair number. The other game must have the
    /// same, even if the source has changed its mind since.
    half_played: HashMap<u64, Game>,
    writer: Option<Writer>,
    log: Option<Arc<Log>>,
}

impl Match {
    /// Checks the settings, and takes up the games already in the results file.
    pub fn open(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let (mut standing, mut half_played) = (Standing::of_match(&settings), HashMap::new());
        let take_up = |record: GameRecord| {
            let (index, total, shard) = (record.index, settings.total_games(), settings.shard);
            standing.add(&record)?;
            if index >= total {
                return Err(format!(
                    "it was played with different settings (more than {total} games)"
                ));
            } else if !shard.holds(index) {
                return Err(format!(
                    "it was played with different settings (not in shard {shard})"
                ));
            } else if standing.has(index ^ 1) {
                half_played.remove(&(index / 2));
            } else {
                let opening = record.opening(settings.variant).map_err(|e| e.to_string())?;
                half_played.insert(index / 2, opening);
            }
            Ok(())
        };
        let writer =
            settings.out.as_deref().map(|path| Writer::resume(path, take_up)).transpose()?;
        let log = settings.log.as_deref().map(Log::open).transpose()?;
        Ok(Self { settings, standing, half_played, writer, log })
    }

    /// The games so far, those of earlier runs included.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// The games of this shard, played or not. A test may end it sooner.
    pub fn length(&self) -> u64 {
        self.settings.shard.len(self.settings.total_games())
    }

    /// Plays the games that are left. No engine is running when it returns.
    pub fn play(
        &mut self,
        interrupt: &Interrupt,
        mut on_game: impl FnMut(Event),
    ) -> Result<Ending, Error> {
        let Self { settings, standing, half_played, writer, log } = self;
        if standing.verdict().is_some() {
            return Ok(Ending::Finished);
        }
        let left = settings.shard.len(settings.total_games()) - standing.games();
        let tables = settings.concurrency.get().min(left.try_into().unwrap_or(usize::MAX));
        let hall =
            Hall::new(settings, standing, std::mem::take(half_played), interrupt, log.clone());
        let fingerprint = Fingerprint::of(settings);

        let keep = |record: GameRecord| {
            let record = GameRecord { settings: fingerprint.clone(), ..record };
            writer.as_mut().map_or(Ok(()), |writer| writer.append(&record))?;
            standing.add(&record).expect("the game is this match's own");
            if standing.verdict().is_some() {
                lock(&hall.queue).stop_at_a_whole_pair();
            }
            on_game(Event { standing, forfeit: record.forfeit() });
            log.as_ref().map_or(Ok(()), |log| log.check())
        };
        hall.run(tables, keep)?;
        Ok(if interrupt.is_raised() { Ending::Interrupted } else { Ending::Finished })
    }
}

/// What the tables share.
struct Hall<'a> {
    settings: &'a Settings,
    schedule: Schedule,
    queue: Mutex<Queue<'a>>,
    interrupt: &'a Interrupt,
    log: Option<Arc<Log>>,
}

/// The games that no table has taken yet.
struct Queue<'a> {
    indexes: Box<dyn Iterator<Item = u64> + Send + 'a>,
    /// The openings that pairs have begun with.
    openings: HashMap<u64, Game>,
}

impl Queue<'_> {
    /// Leaves only the other halves of the pairs that have begun.
    fn stop_at_a_whole_pair(&mut self) {
        let next = self.indexes.next().filter(|index| self.openings.contains_key(&(index / 2)));
        self.indexes = Box::new(next.into_iter());
    }
}

impl<'a> Hall<'a> {
    fn new(
        settings: &'a Settings,
        standing: &Standing,
        openings: HashMap<u64, Game>,
        interrupt: &'a Interrupt,
        log: Option<Arc<Log>>,
    ) -> Self {
        let played = standing.indexes().collect::<Vec<_>>();
        let games = settings.shard.games(settings.total_games());
        let indexes = Box::new(games.filter(move |index| played.binary_search(index).is_err()));
        let schedule = Schedule::new(settings.entrants.len());
        Self { settings, schedule, queue: Mutex::new(Queue { indexes, openings }), interrupt, log }
    }

    /// Plays at some tables until the queue is empty, and hands each game to `keep`.
    fn run(
        &self,
        tables: usize,
        mut keep: impl FnMut(GameRecord) -> Result<(), Error>,
    ) -> Result<(), Error> {
        thread::scope(|scope| {
            let (sender, finished) = mpsc::sync_channel(0);
            let open_table = move |table| {
                let sender = sender.clone();
                let serve = move || {
                    if let Err(error) = self.serve(table, &sender)
                        && !self.interrupt.is_raised()
                    {
                        let _ = sender.send(Err(error));
                    }
                };
                thread::Builder::new().spawn_scoped(scope, serve).map(drop).map_err(Error::Thread)
            };
            let opened = (1..=tables).try_for_each(open_table);
            opened
                .and_then(|()| finished.into_iter().try_for_each(|game| keep(game?)))
                .inspect_err(|_| self.interrupt.raise())
        })
    }

    /// Plays game after game at one table, with a process of each engine.
    fn serve(
        &self,
        table: usize,
        finished: &SyncSender<Result<GameRecord, Error>>,
    ) -> Result<(), Error> {
        let mut seats = Vec::new();
        for entrant in &self.settings.entrants {
            let observer =
                self.log.as_ref().map(|log| log.observer(format!("{table} {}", entrant.name)));
            let mut seat = Seat::new(entrant, self.settings, self.interrupt, observer);
            seat.client().map(drop).map_err(|cause| seat.blame(cause))?;
            seats.push(seat);
        }
        while let Some((index, opening)) = self.next_game() {
            let players = seats.get_disjoint_mut(self.schedule.players(index));
            let players = players.expect("the schedule pairs two different entrants");
            if let Some(log) = &self.log {
                let [black, white] = players.each_ref().map(|seat| &seat.entrant.name);
                log.write(
                    &table.to_string(),
                    '#',
                    &format!("game {index}: {black} against {white}"),
                );
            }
            let record = Referee::new(self.settings, players, opening).play(index)?;
            if record.reason == Reason::Crash {
                thread::sleep(SIGNAL_SKEW);
            }
            if self.interrupt.is_raised() || finished.send(Ok(record)).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn next_game(&self) -> Option<(u64, Game)> {
        let mut queue = lock(&self.queue);
        let index = queue.indexes.next()?;
        let opening = queue.openings.remove(&(index / 2)).unwrap_or_else(|| {
            let opening = self.settings.openings.get(self.schedule.round(index));
            queue.openings.insert(index / 2, opening.clone());
            opening
        });
        Some((index, opening))
    }
}
