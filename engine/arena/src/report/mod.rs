//! A standing's statistics. The fields here are those of `--json`.

#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use crate::standing::{Forfeits, Pair, Tally};
use crate::stats::{self, Estimate, Pairing, Pairs, Verdict};
use crate::{SettingError, Sprt, Standing};

/// A list of missing games is cut off here, since one stray index can make it endless.
const MOST_MISSING_LISTED: usize = 10_000;

/// The result of a match. It displays as text for people, and serializes for programs.
///
/// The totals are those of the engine that had Black in game 0, against all the others.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    version: u32,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: [u64; 5],
    elo: Option<f64>,
    elo_error: Option<f64>,
    normalized_elo: Option<f64>,
    normalized_elo_error: Option<f64>,
    los: Option<f64>,
    clean_sweep: bool,
    sprt: Option<TestReport>,
    /// In the order in which they were entered.
    engines: Vec<EngineReport>,
    missing_count: u64,
    missing: Vec<u64>,
    doubled: Vec<u64>,
    repeated: u64,
    /// The complete pairs, among all engines, that have no repeated game.
    counted_pairs: usize,
    #[serde(skip)]
    gaps: Vec<Range<u64>>,
}

#[derive(Clone, Debug, Serialize)]
struct TestReport {
    #[serde(flatten)]
    sprt: Sprt,
    llr: f64,
    bounds: [f64; 2],
    pairs: u64,
    verdict: Option<Verdict>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct EngineReport {
    name: String,
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    rating: f64,
    rating_error: Option<f64>,
    ms_per_game: Option<f64>,
    forfeits: Forfeits,
    mean_depth: Option<f64>,
    nps: Option<f64>,
    longest_overrun_ms: Option<f64>,
    /// Its row of the crosstable.
    opponents: Vec<OpponentReport>,
}

#[derive(Clone, Debug, Serialize)]
struct OpponentReport {
    name: String,
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Report {
    pub(crate) fn new(standing: &Standing) -> Self {
        let order = entry_order(standing);
        let pairs = pairs_by_engine(order.len(), standing.counted_pairs());
        let results = results_by_pairing(standing.pairs.values());
        let ratings = stats::ratings(order.len(), &pairings(standing));
        let engine = |&i: &usize| {
            let against = |&j: &usize| {
                let [losses, draws, wins] = *results.get(&[i, j])?;
                Some(OpponentReport { name: standing.engines[j].name.clone(), wins, draws, losses })
            };
            let opponents = order.iter().filter_map(against).collect();
            EngineReport {
                opponents,
                ..EngineReport::new(&standing.engines[i], ratings[i], pairs[i])
            }
        };
        let engines: Vec<_> = order.iter().map(engine).collect();
        let first = engines.first().cloned().unwrap_or_default();
        let all_pairs = pairs_by_engine(order.len(), standing.pairs.values());
        let first_pairs = order.first().map(|&i| all_pairs[i]).unwrap_or_default();
        let estimate = order.first().and_then(|&i| Estimate::from_pairs(pairs[i]));
        let gaps = gaps(standing);
        Self {
            version: 1,
            games: standing.games,
            wins: first.wins,
            draws: first.draws,
            losses: first.losses,
            pairs: first_pairs.0,
            elo: estimate.map(|estimate| estimate.elo),
            elo_error: estimate.map(|estimate| estimate.elo_error),
            normalized_elo: estimate.map(|estimate| estimate.normalized_elo),
            normalized_elo_error: estimate.map(|estimate| estimate.normalized_elo_error),
            los: estimate.map(|estimate| estimate.superiority),
            clean_sweep: estimate.is_some_and(|estimate| estimate.clean_sweep),
            sprt: standing.test().map(|test| TestReport {
                sprt: test.sprt,
                llr: test.llr,
                bounds: test.sprt.bounds(),
                pairs: test.pairs.total(),
                verdict: test.verdict(),
            }),
            engines,
            missing_count: gaps.iter().map(|gap| gap.end - gap.start).sum(),
            missing: gaps.iter().cloned().flatten().take(MOST_MISSING_LISTED).collect(),
            doubled: standing.doubled.iter().copied().collect(),
            repeated: standing.repeated,
            counted_pairs: standing.counted_pairs().filter_map(|pair| pair.total()).count(),
            gaps,
        }
    }

    /// The same report with the ratings shifted, so that the engine of this name has `rating`.
    pub fn anchored(mut self, name: &str, rating: f64) -> Result<Self, SettingError> {
        let anchor = self.engines.iter().find(|engine| engine.name == name);
        let old =
            anchor.ok_or_else(|| SettingError(format!("no engine is named '{name}'")))?.rating;
        self.engines.iter_mut().for_each(|engine| engine.rating = engine.rating - old + rating);
        Ok(self)
    }
}

impl EngineReport {
    fn new(tally: &Tally, rating: f64, pairs: Pairs) -> Self {
        let [losses, draws, wins] = tally.results;
        Self {
            name: tally.name.clone(),
            games: wins + draws + losses,
            wins,
            draws,
            losses,
            rating,
            rating_error: Estimate::from_pairs(pairs).map(|estimate| estimate.elo_error),
            ms_per_game: (tally.timed_games > 0).then(|| tally.ms / tally.timed_games as f64),
            forfeits: tally.forfeits,
            mean_depth: (tally.depths.1 > 0).then(|| tally.depths.0 / tally.depths.1 as f64),
            nps: (tally.nodes.1 > 0.0).then(|| 1000.0 * tally.nodes.0 / tally.nodes.1),
            longest_overrun_ms: tally.longest_overrun,
            opponents: Vec::new(),
        }
    }
}

/// The engines as the schedule first meets them, whichever game came in first.
fn entry_order(standing: &Standing) -> Vec<usize> {
    let scheduled = standing.pairs.values().flat_map(|pair| pair.engines).map(usize::from);
    let mut listed = vec![false; standing.engines.len()];
    let is_new = |&engine: &usize| !std::mem::replace(&mut listed[engine], true);
    scheduled.chain(0..standing.engines.len()).filter(is_new).collect()
}

fn pairs_by_engine<'a>(engines: usize, pairs: impl Iterator<Item = &'a Pair>) -> Vec<Pairs> {
    let mut counts = vec![Pairs::default(); engines];
    for pair in pairs {
        if let Some(total) = pair.total() {
            counts[usize::from(pair.engines[0])].add(total);
            counts[usize::from(pair.engines[1])].add(4 - total);
        }
    }
    counts
}

/// The losses, draws and wins of each engine against each of its opponents.
fn results_by_pairing<'a>(pairs: impl Iterator<Item = &'a Pair>) -> BTreeMap<[usize; 2], [u64; 3]> {
    let mut results = BTreeMap::<_, [u64; 3]>::new();
    for pair in pairs {
        let [first, second] = pair.engines.map(usize::from);
        for half_points in pair.half_points.into_iter().flatten().map(usize::from) {
            results.entry([first, second]).or_default()[half_points] += 1;
            results.entry([second, first]).or_default()[2 - half_points] += 1;
        }
    }
    results
}

fn pairings(standing: &Standing) -> Vec<Pairing> {
    let pairing = |(engines, results): ([usize; 2], [u64; 3])| {
        let [losses, draws, wins] = results.map(|count| count as f64);
        let points = [wins + draws / 2.0, losses + draws / 2.0];
        (engines[0] < engines[1]).then_some(Pairing { engines, points })
    };
    results_by_pairing(standing.counted_pairs()).into_iter().filter_map(pairing).collect()
}

/// The runs of games that are planned, or come before a played one, and are not there.
fn gaps(standing: &Standing) -> Vec<Range<u64>> {
    let (mut gaps, mut expected) = (Vec::new(), 0);
    for index in standing.indexes().chain([standing.planned]) {
        if index > expected {
            gaps.push(expected..index);
        }
        expected = index.saturating_add(1);
    }
    gaps
}
