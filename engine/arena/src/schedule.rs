//! Which engines play each game, on which opening, and in which shard.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::str::FromStr;

use crate::SettingError;

/// One of several parts of a match, which take its pairs in turn. It parses from `K/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 1.
    number: u64,
    of: u64,
}

impl Shard {
    /// The whole match.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub(crate) fn holds(self, game: u64) -> bool {
        game / 2 % self.of == self.number - 1
    }

    /// How many of a match's `total` games it holds.
    pub(crate) fn len(self, total: u64) -> u64 {
        let (full_turns, rest) = (total / (2 * self.of), total % (2 * self.of));
        2 * full_turns + rest.saturating_sub(2 * (self.number - 1)).min(2)
    }
}

impl FromStr for Shard {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
        match text.split_once('/').and_then(|(k, n)| number(k).zip(number(n))) {
            Some((number, of)) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err(SettingError::expected("K/N with K from 1 to N", text)),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// The two games that two engines play on one opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScheduledPair {
    /// The number of the opening.
    pub round: u64,
    /// The engines that have Black and White in the first game.
    pub engines: [usize; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ScheduledGame {
    pub index: u64,
    pub round: u64,
    /// The engines that have Black and White.
    pub engines: [usize; 2],
}

/// Who plays whom. In each round, every pairing plays a pair on that round's opening.
#[derive(Clone)]
pub(crate) struct Schedule {
    /// In order.
    pairings: Vec<[usize; 2]>,
}

impl Schedule {
    pub fn round_robin(engines: usize) -> Self {
        let later = |first| (first + 1..engines).map(move |second| [first, second]);
        Self { pairings: (0..engines).flat_map(later).collect() }
    }

    pub fn gauntlet(engines: usize) -> Self {
        Self { pairings: (1..engines).map(|other| [0, other]).collect() }
    }

    pub fn pairs_in_a_round(&self) -> u64 {
        self.pairings.len() as u64
    }

    pub fn has(&self, engines: [usize; 2]) -> bool {
        self.pairings.binary_search(&engines).is_ok()
    }

    /// The pair with this number in a match to which no engine was added.
    pub fn pair(&self, number: u64) -> ScheduledPair {
        let engines = self.pairings[(number % self.pairs_in_a_round()) as usize];
        ScheduledPair { round: number / self.pairs_in_a_round(), engines }
    }

    /// The games in order, without end. The pairs that are `numbered` keep their numbers, and the
    /// others take the free ones.
    pub fn games(
        self,
        numbered: HashMap<u64, ScheduledPair>,
    ) -> impl Iterator<Item = ScheduledGame> {
        let taken: HashSet<_> = numbered.values().copied().collect();
        let mut others = (0..).map(move |n| self.pair(n)).filter(move |it| !taken.contains(it));
        let pairs = (0..).map_while(move |n| numbered.get(&n).copied().or_else(|| others.next()));
        let games = pairs.flat_map(|ScheduledPair { round, engines: [first, second] }| {
            [(round, [first, second]), (round, [second, first])]
        });
        (0..).zip(games).map(|(index, (round, engines))| ScheduledGame { index, round, engines })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_share_out_every_game_once() {
        for (total, of) in (0..20).flat_map(|total| (1..6).map(move |of| (total, of))) {
            let mut all = Vec::new();
            for shard in (1..=of).map(|number| Shard { number, of }) {
                let games = || (0..total).filter(|&game| shard.holds(game));
                assert_eq!(games().count() as u64, shard.len(total));
                assert!(games().all(|game| shard.holds(game ^ 1)));
                all.extend(games());
            }
            all.sort_unstable();
            assert!(all.into_iter().eq(0..total));
        }
        for text in ["0/2", "3/2", "1", "1/0", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_round_has_every_pairing_in_both_colours() {
        let games: Vec<_> = Schedule::round_robin(3).games(HashMap::new()).take(7).collect();
        let players: Vec<_> = games.iter().map(|game| game.engines).collect();
        assert_eq!(players, [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1], [0, 1]]);
        assert_eq!((games[5].round, games[6].round), (0, 1));
    }

    #[test]
    fn the_pairs_of_an_added_engine_take_the_free_numbers() {
        let played = [0, 2].map(|number| (number, Schedule::round_robin(2).pair(number)));
        let games = Schedule::gauntlet(3).games(played.into()).step_by(2).take(6);
        let pairs: Vec<_> = games.map(|game| (game.round, game.engines[1])).collect();
        assert_eq!(pairs, [(0, 1), (0, 2), (2, 1), (1, 1), (1, 2), (2, 2)]);
    }
}
