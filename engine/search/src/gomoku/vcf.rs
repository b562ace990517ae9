//! VCF, victory by continuous fours: each of the attacker's moves forces the reply, until a five.

use arrayvec::ArrayVec;
use heibai_rules::gomoku::Direction;

use super::board::SearchBoard;
use super::cell::Cell;
use super::entry::Entry;
use super::score::{self, Score, win_in};
use super::shape::{Shape, Threat};
use super::tactics::Status;
use super::worker::Worker;

/// The fours that the VCF search at a leaf may try.
const QUICK_BUDGET: u64 = 48;

/// No position of a real game has more fours to choose from.
const MAX_FOURS: usize = 64;

/// Positions known to have no VCF, indexed by the low bits of their keys.
pub struct VcfCache(Box<[u64]>);

impl VcfCache {
    const SLOTS: usize = 1 << 12;

    pub fn new() -> Self {
        Self(vec![0; Self::SLOTS].into())
    }

    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut u64 {
        &mut self.0[key as usize % Self::SLOTS]
    }
}

/// The result of a VCF search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VcfResult {
    /// The winning line is in the table.
    Win(Score),
    NoWin,
    /// The budget or the length limit ran out first.
    Unknown,
}

struct VcfSearch {
    /// Whether it tries every four, or only those that build on the one before.
    is_thorough: bool,
    budget: u64,
    /// Only a win with a better score than this counts.
    to_beat: Score,
}

impl Worker<'_> {
    /// A VCF that is cheap to find. The position's status must be `Open`.
    #[inline(always)]
    pub fn quick_vcf(&mut self) -> Option<Score> {
        if self.board.fours(self.board.mover()).is_empty() {
            return None;
        }
        let mut vcf = VcfSearch { is_thorough: false, budget: QUICK_BUDGET, to_beat: 0 };
        if let VcfResult::Win(score) = self.attack(&mut vcf, None) { Some(score) } else { None }
    }

    /// Tries every order of fours, then spends the rest of the budget on a shorter win.
    pub fn thorough_vcf(&mut self, budget: u64) -> VcfResult {
        let mut vcf = VcfSearch { is_thorough: true, budget, to_beat: 0 };
        loop {
            match self.attack(&mut vcf, None) {
                VcfResult::Win(score) if score > vcf.to_beat => vcf.to_beat = score,
                _ if score::is_win(vcf.to_beat) => return VcfResult::Win(vcf.to_beat),
                other => return other,
            }
        }
    }

    fn attack(&mut self, vcf: &mut VcfSearch, previous: Option<Cell>) -> VcfResult {
        let forced = match self.board.status() {
            Status::Won(_, plies) => {
                let score = win_in(self.ply() + plies);
                return if score > vcf.to_beat {
                    VcfResult::Win(score)
                } else {
                    VcfResult::Unknown
                };
            }
            Status::Lost => return VcfResult::NoWin,
            Status::Forced(block) => Some(block),
            Status::Open => None,
        };
        if win_in(self.ply() + 3) <= vcf.to_beat {
            return VcfResult::Unknown;
        }
        let key = self.board.key();
        let cache_key = key.check
            ^ u64::from(vcf.is_thorough)
            ^ u64::from(previous.is_some() && !vcf.is_thorough) << 1;
        if *self.vcf_cache.slot(cache_key) == cache_key {
            return VcfResult::NoWin;
        }
        let mut result = VcfResult::NoWin;
        for (_, four) in self.fours_to_try(vcf, previous, forced) {
            if vcf.budget == 0 || (vcf.is_thorough && self.meter.check().is_err()) {
                return VcfResult::Unknown;
            }
            vcf.budget -= 1;
            match self.after(four, |worker| worker.defend(vcf, four)) {
                VcfResult::Win(score) => {
                    Entry::won_by(four, score).store(self.table, key, self.ply());
                    return VcfResult::Win(score);
                }
                VcfResult::Unknown => result = VcfResult::Unknown,
                VcfResult::NoWin => {}
            }
        }
        if result == VcfResult::NoWin {
            *self.vcf_cache.slot(cache_key) = cache_key;
        }
        result
    }

    #[inline(always)]
    fn defend(&mut self, vcf: &mut VcfSearch, four: Cell) -> VcfResult {
        match self.board.status() {
            Status::Lost => VcfResult::Win(win_in(self.ply() + 2)),
            Status::Forced(block) => self.after(block, |worker| worker.attack(vcf, Some(four))),
            Status::Won(..) | Status::Open => VcfResult::NoWin,
        }
    }

    /// The strongest threats come first.
    #[inline(always)]
    fn fours_to_try(
        &self,
        vcf: &VcfSearch,
        previous: Option<Cell>,
        forced: Option<Cell>,
    ) -> ArrayVec<(Threat, Cell), MAX_FOURS> {
        let (board, mover) = (&self.board, self.board.mover());
        // In Renju any four of White's may aim at a point that Black may not take.
        let may_force_foul = board.rules().restricts(mover.opponent());
        let is_promising = |threat, cell: Cell| {
            threat >= Threat::FourThree
                || (previous.is_none_or(|previous| previous.lines_up_with(cell))
                    && (may_force_foul || (threat != Threat::LoneFour && leads_on(board, cell))))
        };
        let fours = board.fours(mover).iter().map(|cell| (board.threat(cell, mover), cell));
        let mut fours: ArrayVec<_, MAX_FOURS> = fours
            .filter(|&(threat, cell)| match forced {
                Some(block) => cell == block,
                None => (vcf.is_thorough || is_promising(threat, cell)) && board.allows(cell),
            })
            .take(MAX_FOURS)
            .collect();
        fours.sort_by_key(|&(threat, _)| std::cmp::Reverse(threat));
        fours
    }
}

/// Whether a four prepares another: by a three on a second line, or by a two on the way to a point
/// that makes a four already. Most fours do not, and this is much cheaper than playing them.
#[inline(always)]
fn leads_on(board: &SearchBoard, four: Cell) -> bool {
    let fours = board.fours(board.mover());
    let reaches_four = |direction| {
        [-4, -3, -2, -1, 1, 2, 3, 4]
            .into_iter()
            .any(|steps| fours.contains(four.walk(direction, steps)))
    };
    Direction::ALL.into_iter().zip(board.shapes(four, board.mover())).any(|(direction, shape)| {
        (Shape::Two..Shape::Four).contains(&shape)
            && (shape >= Shape::Three || reaches_four(direction))
    })
}
