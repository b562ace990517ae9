//! What the table remembers of a position, and how that fits its 48 bits.

use super::cell::{CELL_BITS, CELLS, Cell};
use super::score::{self, INFINITY, SURE, Score};
use crate::table::{Key, Table};

/// Depths count in quarters of a ply, so that moves can cost less or more than one.
pub type Depth = i32;
pub const PLY: Depth = 4;

/// The depth of a proof, which outlasts every estimate in the table.
const PROOF_DEPTH: Depth = u8::MAX as Depth;

const ESTIMATE_BITS: u32 = 13;
const ESTIMATE_SHIFT: u32 = CELL_BITS;
const SCORE_SHIFT: u32 = ESTIMATE_SHIFT + ESTIMATE_BITS;
const BOUND_SHIFT: u32 = SCORE_SHIFT + u16::BITS;
const DEPTH_SHIFT: u32 = BOUND_SHIFT + 2;
const NO_CELL: usize = CELLS - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

impl Bound {
    /// What a search with this window has shown by returning this score.
    #[inline(always)]
    pub fn of(score: Score, alpha: Score, beta: Score) -> Self {
        if score >= beta {
            Self::AtLeast
        } else if score > alpha {
            Self::Exact
        } else {
            Self::AtMost
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub depth: Depth,
    pub bound: Bound,
    pub score: Score,
    /// The network's opinion, if it was asked.
    pub estimate: Option<Score>,
    pub best: Option<Cell>,
}

impl Entry {
    /// A position with nothing but its estimate.
    pub fn unsearched(estimate: Score) -> Self {
        Self {
            depth: 0,
            bound: Bound::AtMost,
            score: INFINITY,
            estimate: Some(estimate),
            best: None,
        }
    }

    pub fn won_by(best: Cell, score: Score) -> Self {
        Self { depth: 0, bound: Bound::AtLeast, score, estimate: None, best: Some(best) }
    }

    /// `ply` is the position's distance from the root, from which proved scores count.
    #[inline(always)]
    pub fn load(table: &Table, key: Key, ply: i32) -> Option<Self> {
        let entry = Self::unpack(table.get(key)?);
        Some(Self { score: score::delayed(entry.score, ply), ..entry })
    }

    #[inline(always)]
    pub fn store(mut self, table: &Table, key: Key, ply: i32) {
        self.score = score::delayed(self.score, -ply);
        self.depth =
            if self.is_proof() { PROOF_DEPTH } else { self.depth.clamp(0, PROOF_DEPTH - 1) };
        table.update(key, |old| match old.map(Self::unpack) {
            Some(old) if old.is_proof() && !self.is_proof() => old.pack(),
            Some(old) if old.depth > self.depth + 3 * PLY && self.bound != Bound::Exact => {
                old.pack()
            }
            Some(old) => Self { best: self.best.or(old.best), ..self }.pack(),
            None => self.pack(),
        });
    }

    #[inline(always)]
    pub fn is_proof(&self) -> bool {
        (score::is_win(self.score) && self.bound != Bound::AtMost)
            || (score::is_loss(self.score) && self.bound != Bound::AtLeast)
    }

    /// Whether the true score is known to be outside this window, or known exactly.
    #[inline(always)]
    pub fn decides(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::AtMost => self.score <= alpha,
            Bound::AtLeast => self.score >= beta,
            Bound::Exact => true,
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        (self.depth as u64) << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
            | u64::from(self.score as u16) << SCORE_SHIFT
            | (self.estimate.map_or(0, |estimate| estimate + SURE + 1) as u64) << ESTIMATE_SHIFT
            | self.best.map_or(NO_CELL, Cell::index) as u64
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        let estimate = (bits >> ESTIMATE_SHIFT) as Score & ((1 << ESTIMATE_BITS) - 1);
        Self {
            depth: (bits >> DEPTH_SHIFT) as Depth,
            bound: match bits >> BOUND_SHIFT & 3 {
                0 => Bound::AtMost,
                1 => Bound::AtLeast,
                _ => Bound::Exact,
            },
            score: ((bits >> SCORE_SHIFT) as i16).into(),
            estimate: (estimate != 0).then_some(estimate - SURE - 1),
            best: Some(Cell::from_bits(bits)).filter(|cell| cell.index() != NO_CELL),
        }
    }
}
