//! A transposition table entry, and the hash of a position.

use heibai_rules::reversi::{Board, Square};

use super::probcut::Selectivity;
use super::score::{INFINITY, Score};
use crate::table::{Key, Table};

/// The depth and selectivity of a search. A depth equal to the empty squares reaches the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draft {
    pub depth: u32,
    pub selectivity: Selectivity,
}

impl Draft {
    #[inline(always)]
    pub fn one_ply_less(self) -> Self {
        Self { depth: self.depth - 1, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub draft: Draft,
    pub lower: Score,
    pub upper: Score,
    /// A move that reached the lower bound, in this search or a shallower one.
    pub best: Option<Square>,
}

impl Entry {
    /// The entry for a search that returned `score` with the window from `alpha` to `beta`.
    #[inline(always)]
    pub fn new(draft: Draft, (alpha, beta): (Score, Score), score: Score, best: Square) -> Self {
        Self {
            draft,
            lower: if score > alpha { score } else { -INFINITY },
            upper: if score < beta { score } else { INFINITY },
            best: (score > alpha).then_some(best),
        }
    }

    #[inline(always)]
    pub fn load(table: &Table, key: Key) -> Option<Self> {
        table.get(key).map(Self::unpack)
    }

    #[inline(always)]
    pub fn store(self, table: &Table, key: Key) {
        table.update(
            key,
            #[inline(always)]
            |old| old.map_or(self, |old| self.merge(Self::unpack(old))).pack(),
        );
    }

    #[inline(always)]
    pub fn suffices_for(self, wanted: Draft) -> bool {
        self.draft.depth >= wanted.depth && self.draft.selectivity >= wanted.selectivity
    }

    /// The bound for a null-window cutoff at `alpha`, if the entry's draft is sufficient and it has
    /// one.
    #[inline(always)]
    pub fn cutoff(self, wanted: Draft, alpha: Score) -> Option<Score> {
        if !self.suffices_for(wanted) {
            None
        } else if self.lower > alpha {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    #[inline(always)]
    fn merge(mut self, old: Self) -> Self {
        if old.draft > self.draft {
            return Self { best: old.best.or(self.best), ..old };
        }
        // Selective searches can contradict each other. The newer result then wins.
        if old.draft == self.draft && old.lower <= self.upper && self.lower <= old.upper {
            self.lower = self.lower.max(old.lower);
            self.upper = self.upper.min(old.upper);
        }
        Self { best: self.best.or(old.best), ..self }
    }

    /// The depth is on top, which makes the table replace shallow entries first.
    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.draft.depth.min(63)) << 42
            | (self.draft.selectivity as u64) << 39
            | self.best.map_or(64, |square| square.index() as u64) << 32
            | u64::from(self.lower as u16) << 16
            | u64::from(self.upper as u16)
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let selectivity = Selectivity::from_bits((data >> 39) as u8 & 7);
        Self {
            draft: Draft { depth: (data >> 42) as u32, selectivity },
            best: Square::new((data >> 32) as u8 & 127),
            lower: ((data >> 16) as i16).into(),
            upper: (data as i16).into(),
        }
    }
}

#[inline(always)]
pub fn key(board: Board) -> Key {
    let mover = folded_product(board.mover ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
    let opponent = folded_product(board.opponent ^ 0x1319_8a2e_0370_7344, 0xd1b5_4a32_d192_ed03);
    Key { bucket: mover ^ opponent, check: folded_product(mover, opponent) }
}

#[inline(always)]
pub fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
