//! A standing's statistics. The fields here are those of `--json`.

mod text;

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use crate::standing::{Forfeits, Tally};
use crate::stats::{self, Estimate, Meeting, Pairs, Verdict};
use crate::{Sprt, Standing};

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
}

impl Report {
    pub(crate) fn new(standing: &Standing) -> Self {
        let order = entry_order(standing);
        let pairs = pairs_by_engine(standing);
        let ratings = stats::ratings(order.len(), &meetings(standing));
        let engine = |&i: &usize| EngineReport::new(&standing.engines[i], ratings[i], pairs[i]);
        let engines: Vec<_> = order.iter().map(engine).collect();
        let first = engines.first().cloned().unwrap_or_default();
        let first_pairs = order.first().map(|&i| pairs[i]).unwrap_or_default();
        let estimate = Estimate::from_pairs(first_pairs);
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
                bounds: [-Sprt::bound(), Sprt::bound()],
                pairs: test.pairs.total(),
                verdict: standing.verdict(),
            }),
            engines,
            missing_count: gaps.iter().map(|gap| gap.end - gap.start).sum(),
            missing: gaps.iter().cloned().flatten().take(MOST_MISSING_LISTED).collect(),
            doubled: standing.doubled.iter().copied().collect(),
            gaps,
        }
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

fn pairs_by_engine(standing: &Standing) -> Vec<Pairs> {
    let mut counts = vec![Pairs::default(); standing.engines.len()];
    for pair in standing.pairs.values() {
        if let Some(total) = pair.total() {
            counts[usize::from(pair.engines[0])].add(total);
            counts[usize::from(pair.engines[1])].add(4 - total);
        }
    }
    counts
}

fn meetings(standing: &Standing) -> Vec<Meeting> {
    let mut points = BTreeMap::<_, [f64; 2]>::new();
    for pair in standing.pairs.values() {
        let [first, second] = points.entry(pair.engines).or_default();
        for half_points in pair.half_points.into_iter().flatten() {
            *first += f64::from(half_points) / 2.0;
            *second += f64::from(2 - half_points) / 2.0;
        }
    }
    let meeting =
        |(engines, points): ([u16; 2], _)| Meeting { engines: engines.map(usize::from), points };
    points.into_iter().map(meeting).collect()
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

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// Games between `a` and `b` with only the fields that every writer must give.
    fn standing(games: &[(u64, &str)], sprt: Option<Sprt>) -> Standing {
        let line = |&(index, result): &(u64, &str)| {
            let [black, white] = if index % 2 == 0 { ["a", "b"] } else { ["b", "a"] };
            let game = json!({"version": 1, "game": "reversi", "index": index, "black": black,
                "white": white, "moves": [], "result": result, "reason": "end"});
            format!("{game}\r\n")
        };
        let mut standing = Standing::new(sprt);
        standing.read("run.jsonl", games.iter().map(line).collect::<String>().as_bytes()).unwrap();
        standing
    }

    fn as_json(standing: &Standing) -> Value {
        serde_json::to_value(standing.report()).unwrap()
    }

    #[test]
    fn the_order_of_the_lines_does_not_matter() {
        let mut games = [(0, "black"), (1, "white"), (2, "draw"), (3, "black")];
        let forward = as_json(&standing(&games, None));
        assert_eq!([&forward["wins"], &forward["draws"], &forward["losses"]], [2, 1, 1]);
        assert_eq!(forward["pairs"], json!([0, 1, 0, 0, 1]));
        games.reverse();
        assert_eq!(as_json(&standing(&games, None)), forward);
    }

    #[test]
    fn missing_and_doubled_games_are_named() {
        let standing = standing(&[(1, "draw"), (5, "draw"), (1, "black")], None);
        let report = as_json(&standing);
        assert_eq!((&report["games"], &report["draws"]), (&json!(2), &json!(2)));
        assert_eq!((&report["missing"], &report["doubled"]), (&json!([0, 2, 3, 4]), &json!([1])));
        let text = standing.report().to_string();
        assert!(text.contains("Missing  0, 2-4") && text.contains("Doubled  1 "), "{text}");
    }

    #[test]
    fn a_stray_index_costs_nothing() {
        let report = as_json(&standing(&[(u64::MAX, "draw")], None));
        assert_eq!(report["missing_count"], u64::MAX);
    }

    #[test]
    fn a_clean_sweep_reads_as_one() {
        let sweep: Vec<_> = (0..10).zip(["black", "white"].into_iter().cycle()).collect();
        let text = standing(&sweep, None).report().to_string();
        assert!(text.contains("a clean sweep") && !text.contains("inf") && !text.contains("NaN"));
    }

    #[test]
    fn a_verdict_stands_whatever_follows_it() {
        let wins = (0..200).zip(["black", "white"].into_iter().cycle());
        let losses = (200..800).zip(["white", "black"].into_iter().cycle());
        let games: Vec<_> = losses.chain(wins).collect();
        assert_eq!(as_json(&standing(&games, "0,50".parse().ok()))["sprt"]["verdict"], "H1");
    }
}
