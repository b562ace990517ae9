//! A transposition table entry, and its packing into 48 bits.

use super::cell::{CELL_BITS, CELLS, Cell};
use super::score::{self, INFINITY, MAX_EVAL, Score};
use crate::table::{Key, Table};

/// Depths count in quarters of a ply, so that moves can cost less or more than one.
pub type Depth = i32;
pub const PLY: Depth = 4;

/// The depth stored with a proof, so that the table replaces proofs last.
const PROOF_DEPTH: Depth = u8::MAX as Depth;

const ESTIMATE_BITS: u32 = 13;
const ESTIMATE_SHIFT: u32 = CELL_BITS;
const SCORE_SHIFT: u32 = ESTIMATE_SHIFT + ESTIMATE_BITS;
const BOUND_SHIFT: u32 = SCORE_SHIFT + u16::BITS;
const DEPTH_SHIFT: u32 = BOUND_SHIFT + 2;
const NO_CELL: usize = CELLS - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// The kind of bound that a score is, given the window of its search.
    #[inline(always)]
    pub fn of(score: Score, alpha: Score, beta: Score) -> Self {
        if score >= beta {
            Self::Lower
        } else if score > alpha {
            Self::Exact
        } else {
            Self::Upper
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub depth: Depth,
    pub bound: Bound,
    pub score: Score,
    /// The static evaluation, if it was computed.
    pub eval: Option<Score>,
    pub best: Option<Cell>,
}

impl Entry {
    /// An entry that holds only the static evaluation.
    pub fn unsearched(eval: Score) -> Self {
        Self { depth: 0, bound: Bound::Upper, score: INFINITY, eval: Some(eval), best: None }
    }

    pub fn won_by(best: Cell, score: Score) -> Self {
        Self { depth: 0, bound: Bound::Lower, score, eval: None, best: Some(best) }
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
        (score::is_win(self.score) && self.bound != Bound::Upper)
            || (score::is_loss(self.score) && self.bound != Bound::Lower)
    }

    /// The static evaluation, or this entry's score if that is known to be closer to the truth.
    #[inline(always)]
    pub fn improved(&self, eval: Score) -> Score {
        if self.score.abs() < MAX_EVAL && self.decides(eval, eval) { self.score } else { eval }
    }

    /// Whether the true score is known to be outside this window, or known exactly.
    #[inline(always)]
    pub fn decides(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        (self.depth as u64) << DEPTH_SHIFT
            | (self.bound as u64) << BOUND_SHIFT
            | u64::from(self.score as u16) << SCORE_SHIFT
            | (self.eval.map_or(0, |eval| eval + MAX_EVAL + 1) as u64) << ESTIMATE_SHIFT
            | self.best.map_or(NO_CELL, Cell::index) as u64
    }

    #[inline(always)]
    fn unpack(bits: u64) -> Self {
        let eval = (bits >> ESTIMATE_SHIFT) as Score & ((1 << ESTIMATE_BITS) - 1);
        Self {
            depth: (bits >> DEPTH_SHIFT) as Depth,
            bound: match bits >> BOUND_SHIFT & 3 {
                0 => Bound::Upper,
                1 => Bound::Lower,
                _ => Bound::Exact,
            },
            score: ((bits >> SCORE_SHIFT) as i16).into(),
            eval: (eval != 0).then_some(eval - MAX_EVAL - 1),
            best: Some(Cell::from_bits(bits)).filter(|cell| cell.index() != NO_CELL),
        }
    }
}
