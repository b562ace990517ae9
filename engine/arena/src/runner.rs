//! A match from start to finish: what is left to play, the workers that play it, and the results.

use std::collections::HashMap;
use std::mem::take;
use std::sync::{Arc, Mutex};

use heibai_rules::{Game, lock};

use crate::export::Export;
use crate::log::Log;
use crate::player::Player;
use crate::referee::Referee;
use crate::results::Writer;
use crate::resume::History;
use crate::schedule::ScheduledGame;
use crate::{Error, GameRecord, Interrupt, Settings, Standing, workers};

/// An open-ended test gives up after so many repeated pairs in a row, or a round of all openings.
const MOST_REPEATED_PAIRS: u64 = 50;

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// Every game is played, or the test has its verdict.
    Finished,
    /// The [`Interrupt`] was raised.
    Interrupted,
    /// The engines only repeat earlier games, so the test would never end.
    Repeating,
}

/// A finished game.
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
    history: History,
    writer: Option<Writer>,
    export: Option<Export>,
    log: Option<Arc<Log>>,
    notes: Vec<String>,
}

impl Match {
    /// Checks the settings, and takes up the games already in the results file.
    pub fn open(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let (mut standing, mut history) = (Standing::of_match(&settings), History::new(&settings));
        let mut export = settings.records.as_deref().map(Export::create).transpose()?;
        let take_up = |record: GameRecord| {
            let is_new = !standing.has(record.index());
            history.add(&record, &settings)?;
            standing.add(&record)?;
            let export = export.as_mut().filter(|_| is_new);
            export.map_or(Ok(()), |it| it.add(&record).map_err(|cause| cause.to_string()))
        };
        let writer =
            settings.out.as_deref().map(|path| Writer::resume(path, take_up)).transpose()?;
        let log = settings.log.as_deref().map(Log::open).transpose()?;
        Ok(Self { settings, standing, history, writer, export, log, notes: Vec::new() })
    }

    /// The games so far, those of earlier runs included.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// The games of this shard, played or not. A test may end it sooner.
    pub fn length(&self) -> u64 {
        self.settings.shard.len(self.settings.total_games())
    }

    /// What the file of records could not hold, once the match has been played.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Plays the games that are left. No engine is running when it returns.
    pub fn play(
        &mut self,
        interrupt: &Interrupt,
        on_game: impl FnMut(Event),
    ) -> Result<Ending, Error> {
        let played = match early_ending(&self.settings, &self.standing) {
            None => self.play_games(interrupt, on_game),
            Some(_) => Ok(()),
        };
        let exported = self.export.take().map(Export::finish).transpose();
        self.notes = played.and(exported)?.unwrap_or_default();
        let ending = early_ending(&self.settings, &self.standing).unwrap_or(Ending::Finished);
        Ok(if interrupt.is_raised() { Ending::Interrupted } else { ending })
    }

    fn play_games(
        &mut self,
        interrupt: &Interrupt,
        mut on_game: impl FnMut(Event),
    ) -> Result<(), Error> {
        let left = (self.length() - self.standing.games()).try_into().unwrap_or(usize::MAX);
        let Self { settings, standing, history, writer, export, log, .. } = self;
        let played = Vec::from_iter(standing.indexes());
        let games =
            history.games(settings).filter(move |it| played.binary_search(&it.index).is_err());
        let queue =
            Mutex::new(Queue { games: Box::new(games), openings: take(&mut history.openings) });
        let shared = Shared { settings, queue, interrupt, log: log.as_ref() };

        let keep = |mut record: GameRecord| {
            history.describe_match(&mut record, settings);
            writer.as_mut().map_or(Ok(()), |writer| writer.append_game(&mut record))?;
            standing.add(&record).expect("the game is this match's own");
            export.as_mut().map_or(Ok(()), |export| export.add(&record))?;
            if early_ending(settings, standing).is_some() {
                lock(&shared.queue).stop_at_a_whole_pair();
            }
            on_game(Event { standing, forfeit: record.forfeit() });
            log.as_ref().map_or(Ok(()), |log| log.check())
        };
        let count = settings.concurrency.get().min(left);
        workers::run(count, interrupt, |worker, send| shared.work(worker, send), keep)
    }
}

fn early_ending(settings: &Settings, standing: &Standing) -> Option<Ending> {
    let test = standing.test()?;
    let most = settings.openings.count().unwrap_or(0).max(MOST_REPEATED_PAIRS);
    match test.verdict() {
        Some(_) => Some(Ending::Finished),
        None if settings.is_open_ended() && test.repeated_in_a_row >= most => {
            Some(Ending::Repeating)
        }
        None => None,
    }
}

/// What the workers share.
struct Shared<'a> {
    settings: &'a Settings,
    queue: Mutex<Queue>,
    interrupt: &'a Interrupt,
    log: Option<&'a Arc<Log>>,
}

/// The games that no worker has taken yet.
struct Queue {
    games: Box<dyn Iterator<Item = ScheduledGame> + Send>,
    /// The openings that pairs have begun with, by pair number.
    openings: HashMap<u64, Game>,
}

impl Queue {
    /// Leaves only the other halves of the pairs that have begun.
    fn stop_at_a_whole_pair(&mut self) {
        let next = self.games.next().filter(|game| self.openings.contains_key(&(game.index / 2)));
        self.games = Box::new(next.into_iter());
    }
}

impl Shared<'_> {
    /// Plays game after game, with a process of each engine.
    fn work(&self, worker: usize, send: &dyn Fn(GameRecord) -> bool) -> Result<(), Error> {
        let Self { settings, interrupt, log, .. } = *self;
        let start = |entrant| Player::start(entrant, settings, interrupt, log, worker);
        let mut players: Vec<_> = settings.entrants.iter().map(start).collect::<Result<_, _>>()?;
        while let Some((ScheduledGame { index, round, engines }, opening)) = self.next_game() {
            let players = players.get_disjoint_mut(engines).expect("no engine plays itself");
            if let Some(log) = log {
                let [black, white] = players.each_ref().map(|player| &player.entrant.name);
                log.write(
                    &worker.to_string(),
                    '#',
                    &format!("game {index}: {black} against {white}"),
                );
            }
            let record = Referee::new(settings, players, opening).play(index)?;
            if workers::was_interrupted(&record, interrupt)
                || !send(GameRecord { round: Some(round), ..record })
            {
                break;
            }
        }
        Ok(())
    }

    fn next_game(&self) -> Option<(ScheduledGame, Game)> {
        let mut queue = lock(&self.queue);
        let game = queue.games.next()?;
        let opening = queue.openings.remove(&(game.index / 2)).unwrap_or_else(|| {
            let opening = self.settings.openings.get(game.round);
            queue.openings.insert(game.index / 2, opening.clone());
            opening
        });
        Some((game, opening))
    }
}
