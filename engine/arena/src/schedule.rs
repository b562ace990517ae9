//! Which engines play each game, on which opening, and in which shard.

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

    /// This shard's games in a match of `total`, in order.
    pub(crate) fn games(self, total: u64) -> impl Iterator<Item = u64> {
        let pairs = std::iter::successors(Some(self.number - 1), move |pair| Some(pair + self.of));
        pairs.flat_map(|pair| [2 * pair, 2 * pair + 1]).take_while(move |&game| game < total)
    }

    /// How many games [`Shard::games`] gives.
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

/// A round robin. In each round, every two engines play a pair on that round's opening.
pub(crate) struct Schedule {
    meetings: Vec<[usize; 2]>,
}

impl Schedule {
    pub fn new(engines: usize) -> Self {
        let later = |first| (first + 1..engines).map(move |second| [first, second]);
        Self { meetings: (0..engines).flat_map(later).collect() }
    }

    pub fn pairs_in_a_round(&self) -> u64 {
        self.meetings.len() as u64
    }

    pub fn round(&self, game: u64) -> u64 {
        game / 2 / self.pairs_in_a_round()
    }

    /// The engines that have Black and White.
    pub fn players(&self, game: u64) -> [usize; 2] {
        let [first, second] = self.meetings[(game / 2 % self.pairs_in_a_round()) as usize];
        if game.is_multiple_of(2) { [first, second] } else { [second, first] }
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
                assert_eq!(shard.games(total).count() as u64, shard.len(total));
                assert!(shard.games(total).all(|game| shard.holds(game) && shard.holds(game ^ 1)));
                all.extend(shard.games(total));
            }
            all.sort_unstable();
            assert!(all.into_iter().eq(0..total));
        }
        for text in ["0/2", "3/2", "1", "1/0", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_round_has_every_meeting_in_both_colours() {
        let schedule = Schedule::new(3);
        let players: Vec<_> = (0..7).map(|game| schedule.players(game)).collect();
        assert_eq!(players, [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1], [0, 1]]);
        assert_eq!((schedule.round(5), schedule.round(6)), (0, 1));
    }
}
