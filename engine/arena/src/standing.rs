//! Games added up, in whatever order they come.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use heibai_rules::Color;
use serde::Serialize;

use crate::fingerprint::Fingerprint;
use crate::record::{GameRecord, Reason};
use crate::results::{self, Tail};
use crate::stats::{Pairs, Verdict};
use crate::{Error, Report, Sprt};

/// The results of one match so far.
#[derive(Debug, Default)]
pub struct Standing {
    /// The game's name and the settings, which every game must share.
    identity: Option<(String, Fingerprint)>,
    pub(crate) engines: Vec<Tally>,
    /// By pair number.
    pub(crate) pairs: BTreeMap<u64, Pair>,
    pub(crate) games: u64,
    pub(crate) planned: u64,
    pub(crate) doubled: BTreeSet<u64>,
    /// The test to report on, and whether it was asked for or only found in the games.
    test: Option<Test>,
    test_is_chosen: bool,
}

/// One engine's games.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub name: String,
    /// Losses, draws and wins: indexed by half points.
    pub results: [u64; 3],
    pub forfeits: Forfeits,
    pub ms: f64,
    pub timed_games: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Forfeits {
    pub time: u64,
    pub illegal: u64,
    pub crash: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    /// The engines that have Black and White in the first game.
    pub engines: [u16; 2],
    /// What the first of them took from each game.
    pub half_points: [Option<u8>; 2],
}

impl Pair {
    /// What the first engine took from both games, once both are played.
    pub fn total(self) -> Option<u8> {
        Some(self.half_points[0]? + self.half_points[1]?)
    }
}

/// A sequential test. It takes the pairs in their order, not as they finish, and stops at its
/// verdict: short games get no head start, and shards reach the same verdict as one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub sprt: Sprt,
    pub pairs: Pairs,
    pub llr: f64,
}

impl Test {
    fn new(sprt: Sprt) -> Self {
        Self { sprt, pairs: Pairs::default(), llr: 0.0 }
    }

    fn catch_up(&mut self, pairs: &BTreeMap<u64, Pair>) {
        while Sprt::verdict(self.llr).is_none()
            && let Some(total) = pairs.get(&self.pairs.total()).and_then(|pair| pair.total())
        {
            self.pairs.add(total);
            self.llr = self.sprt.llr(self.pairs);
        }
    }
}

impl Standing {
    /// An empty standing. Without `sprt`, it runs the test that the games were played under.
    pub fn new(sprt: Option<Sprt>) -> Self {
        Self { test: sprt.map(Test::new), test_is_chosen: sprt.is_some(), ..Self::default() }
    }

    /// The standing of a match about to be played, which refuses any other match's games.
    pub(crate) fn of_match(settings: &crate::Settings) -> Self {
        let identity = (settings.variant.game().to_string(), Fingerprint::of(settings));
        let tally = |name: &String| Tally { name: name.clone(), ..Tally::default() };
        Self {
            identity: Some(identity),
            engines: settings.entrants.iter().map(|entrant| tally(&entrant.name)).collect(),
            planned: if settings.sprt.is_some() { 0 } else { settings.total_games() },
            test_is_chosen: true,
            ..Self::new(settings.sprt)
        }
    }

    /// Adds the games of a results file, which `file` names in messages. Returns whether its last
    /// line was torn, and so left out.
    pub fn read(&mut self, file: &str, input: impl Read) -> Result<bool, Error> {
        // A Windows shell writes UTF-16 when it redirects or joins files.
        let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new();
        let input = decoder.utf8_passthru(true).build(input);
        let tail = results::read_games(file, input, |record| self.add(&record));
        self.catch_up();
        Ok(matches!(tail?, Tail::Torn(_)))
    }

    /// The games so far, each counted once.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The statistics of the games so far.
    pub fn report(&self) -> Report {
        Report::new(self)
    }

    pub(crate) fn test(&self) -> Option<Test> {
        self.test.filter(|_| self.engines.len() == 2)
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        Sprt::verdict(self.test()?.llr)
    }

    pub(crate) fn has(&self, index: u64) -> bool {
        let pair = self.pairs.get(&(index / 2));
        pair.is_some_and(|pair| pair.half_points[(index % 2) as usize].is_some())
    }

    /// The indexes of the games so far, in order.
    pub(crate) fn indexes(&self) -> impl Iterator<Item = u64> {
        self.pairs.keys().flat_map(|pair| [2 * pair, 2 * pair + 1]).filter(|&index| self.has(index))
    }

    /// Counts a game. Of two with one index, the first counts and the second is noted.
    pub(crate) fn add(&mut self, record: &GameRecord) -> Result<(), String> {
        self.check_identity(record)?;
        let first_color = Color::BOTH[(record.index % 2) as usize];
        let colors = [first_color, first_color.opponent()];
        let engines = [self.enrol(record.name(colors[0]))?, self.enrol(record.name(colors[1]))?];
        let pair = Pair { engines, half_points: [None; 2] };
        let pair = self.pairs.entry(record.index / 2).or_insert(pair);
        if pair.engines != engines {
            return Err(format!(
                "game {} is not between its pair's engines, colours swapped",
                record.index
            ));
        }
        let slot = &mut pair.half_points[first_color.index()];
        if slot.is_some() {
            self.doubled.insert(record.index);
            return Ok(());
        }
        *slot = Some(record.result.half_points(first_color));
        self.games += 1;
        for (engine, color) in engines.into_iter().zip(colors) {
            self.engines[usize::from(engine)].add(record, color);
        }
        self.follow_plan(record);
        Ok(())
    }

    fn check_identity(&mut self, record: &GameRecord) -> Result<(), String> {
        let (game, settings) =
            self.identity.get_or_insert_with(|| (record.game.clone(), record.settings.clone()));
        if let Some(parts) = settings.differences(&record.settings) {
            Err(format!("it was played with different settings ({parts})"))
        } else if *game != record.game {
            Err(format!("it is a game of {:?}, not of {game:?}", record.game))
        } else if record.black == record.white {
            Err(format!("both sides are named {:?}", record.black))
        } else {
            Ok(())
        }
    }

    fn enrol(&mut self, name: &str) -> Result<u16, String> {
        const MOST_ENGINES: usize = 1000;
        let known = self.engines.iter().position(|engine| engine.name == name);
        let index = known.unwrap_or(self.engines.len());
        if index >= MOST_ENGINES {
            return Err(format!("a match has at most {MOST_ENGINES} engines"));
        }
        if known.is_none() {
            self.engines.push(Tally { name: name.to_owned(), ..Tally::default() });
        }
        Ok(index as u16)
    }

    fn catch_up(&mut self) {
        if let Some(test) = &mut self.test {
            test.catch_up(&self.pairs);
        }
    }

    /// A match may be resumed with more games or another test. The longest plan and the last test
    /// hold, so a test that was not chosen is run only when a whole file has been read.
    fn follow_plan(&mut self, record: &GameRecord) {
        if self.test_is_chosen {
            self.catch_up();
        } else if self.test.map(|test| test.sprt) != record.sprt {
            self.test = record.sprt.map(Test::new);
        }
        // A test sets no length, and ends where it ends.
        let length = record.games.filter(|_| record.sprt.is_none()).unwrap_or_default();
        self.planned = self.planned.max(length);
    }
}

impl Tally {
    fn add(&mut self, record: &GameRecord, color: Color) {
        let half_points = record.result.half_points(color);
        self.results[usize::from(half_points)] += 1;
        match record.reason {
            Reason::Time if half_points == 0 => self.forfeits.time += 1,
            Reason::Illegal if half_points == 0 => self.forfeits.illegal += 1,
            Reason::Crash if half_points == 0 => self.forfeits.crash += 1,
            _ => {}
        }
        if let Some(ms) = record.ms {
            self.ms += ms[color.index()];
            self.timed_games += 1;
        }
    }
}
