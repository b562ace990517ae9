//! Go's ranks: those of the levels, and the handicap that makes up for a gap in rank.

use heibai_engine::Level;
use heibai_rules::{Komi, Variant};
use serde::{Deserialize, Serialize};

/// Estimated from matches on 19x19 with the built-in network. See docs/benchmarks.md.
const LEVEL_KYU: [i8; 10] = [27, 24, 18, 15, 10, 7, 4, 2, 1, 0];
/// A stone is worth about twice the komi of an even game.
const POINTS_PER_STONE: f32 = 14.0;
pub const MOST_HANDICAP_ON_OFFER: u8 = 9;

/// Counted in kyu, so that 0 is 1 dan and -8 is 9 dan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rank(i8);

pub enum Grade {
    Kyu(u8),
    Dan(u8),
}

impl Rank {
    /// From 30 kyu up to 9 dan.
    pub fn all() -> impl Iterator<Item = Self> {
        (-8..=30).rev().map(Self)
    }

    pub fn of_level(level: Level) -> Self {
        Self(LEVEL_KYU[usize::from(level.get() - 1)])
    }

    pub fn grade(self) -> Grade {
        match self.0.unsigned_abs() {
            kyu if self.0 > 0 => Grade::Kyu(kyu),
            above => Grade::Dan(above + 1),
        }
    }

    pub fn is_weaker_than(self, other: Self) -> bool {
        self.0 > other.0
    }

    /// The board with the handicap and komi that even out a game in which the weaker has Black. On
    /// 19x19 a rank is a stone, and on a smaller board it counts in proportion to the area.
    pub fn fair_terms(self, other: Self, board: Variant) -> Option<Variant> {
        let even = Variant::new(board.game()).with_size(board.size()).ok()?;
        let even = even.with_rules(board.rules().name()).ok()?;
        if self == other {
            return Some(even);
        }
        let owed = f32::from(self.0.abs_diff(other.0)) * (f32::from(board.size()) / 19.0).powi(2);
        let stones = (owed.ceil() as u8).min(MOST_HANDICAP_ON_OFFER).min(even.most_handicap());
        // The first stone is only the first move without komi, and so is worth half.
        let stone = if owed < 1.0 { POINTS_PER_STONE / 2.0 } else { POINTS_PER_STONE };
        let komi = ((f32::from(stones.max(1)) - owed) * stone).floor() + 0.5;
        let handicapped = even.with_handicap(if stones > 1 { stones } else { 0 }).ok()?;
        handicapped.with_komi(Komi::from_points(komi)?).ok()
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::GameKind;

    use super::*;

    #[test]
    fn a_gap_in_rank_gives_stones_and_the_rest_in_komi() {
        for (size, gap, stones, komi) in [
            (19, 0, 0, 7.5),
            (19, 1, 0, 0.5),
            (19, 4, 4, 0.5),
            (19, 11, 9, -27.5),
            (13, 4, 2, 1.5),
            (9, 2, 0, 3.5),
            (9, 12, 3, 4.5),
        ] {
            let board = Variant::new(GameKind::Go).with_size(size).unwrap().with_handicap(2);
            let terms = Rank(-1).fair_terms(Rank(gap - 1), board.unwrap()).unwrap();
            assert_eq!((terms.handicap(), terms.komi().points()), (stones, komi), "{size} {gap}");
        }
    }

    #[test]
    fn each_level_outranks_the_one_below() {
        assert!(LEVEL_KYU.is_sorted_by(|weaker, stronger| weaker > stronger));
    }
}
