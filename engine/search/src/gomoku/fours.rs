//! Victory by continuous fours: the attacker leaves the defender no choice until a five is certain.

use arrayvec::ArrayVec;

use super::cell::Cell;
use super::entry::Entry;
use super::score::{self, Score, win_in};
use super::shape::Force;
use super::tactics::Verdict;
use super::worker::Worker;

/// The fours that one quick look may try.
const QUICK_ALLOWANCE: u64 = 48;

/// No position of a real game has more fours to choose from.
const MOST_FOURS: usize = 64;

/// Positions in which a hunt came to nothing, by the low bits of their keys.
pub struct Refuted(Box<[u64]>);

impl Refuted {
    const SLOTS: usize = 1 << 12;

    pub fn new() -> Self {
        Self(vec![0; Self::SLOTS].into())
    }

    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut u64 {
        &mut self.0[key as usize % Self::SLOTS]
    }
}

/// How a hunt for a win by fours ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Catch {
    /// The winning line is in the table.
    Win(Score),
    Nothing,
    /// The allowance or the length ran out first.
    Unknown,
}

struct Hunt {
    /// Whether it tries every four, or only those that build on the one before.
    is_thorough: bool,
    allowance: u64,
    /// Only a better score than this is a catch.
    to_beat: Score,
}

impl Worker<'_> {
    /// A win that is cheap to find. The position's verdict must be open.
    #[inline(always)]
    pub fn quick_win_by_fours(&mut self) -> Option<Score> {
        if self.field.fours(self.field.mover()).is_empty() {
            return None;
        }
        let mut hunt = Hunt { is_thorough: false, allowance: QUICK_ALLOWANCE, to_beat: 0 };
        if let Catch::Win(score) = self.attack(&mut hunt, None) { Some(score) } else { None }
    }

    /// Tries every order of fours, then spends what is left of the allowance on a shorter win.
    pub fn thorough_win_by_fours(&mut self, allowance: u64) -> Catch {
        let mut hunt = Hunt { is_thorough: true, allowance, to_beat: 0 };
        loop {
            match self.attack(&mut hunt, None) {
                Catch::Win(score) if score > hunt.to_beat => hunt.to_beat = score,
                _ if score::is_win(hunt.to_beat) => return Catch::Win(hunt.to_beat),
                other => return other,
            }
        }
    }

    fn attack(&mut self, hunt: &mut Hunt, previous: Option<Cell>) -> Catch {
        let forced = match self.field.verdict() {
            Verdict::Won(_, plies) => {
                let score = win_in(self.ply() + plies);
                return if score > hunt.to_beat { Catch::Win(score) } else { Catch::Unknown };
            }
            Verdict::Lost => return Catch::Nothing,
            Verdict::Forced(block) => Some(block),
            Verdict::Open => None,
        };
        if win_in(self.ply() + 3) <= hunt.to_beat {
            return Catch::Unknown;
        }
        let key = self.field.key();
        let mark = key.check
            ^ u64::from(hunt.is_thorough)
            ^ u64::from(previous.is_some() && !hunt.is_thorough) << 1;
        if *self.refuted.slot(mark) == mark {
            return Catch::Nothing;
        }
        let mut result = Catch::Nothing;
        for (_, four) in self.fours_to_try(hunt, previous, forced) {
            if hunt.allowance == 0 || (hunt.is_thorough && self.meter.check().is_err()) {
                return Catch::Unknown;
            }
            hunt.allowance -= 1;
            match self.after(four, |worker| worker.defend(hunt, four)) {
                Catch::Win(score) => {
                    Entry::won_by(four, score).store(self.table, key, self.ply());
                    return Catch::Win(score);
                }
                Catch::Unknown => result = Catch::Unknown,
                Catch::Nothing => {}
            }
        }
        if result == Catch::Nothing {
            *self.refuted.slot(mark) = mark;
        }
        result
    }

    #[inline(always)]
    fn defend(&mut self, hunt: &mut Hunt, four: Cell) -> Catch {
        match self.field.verdict() {
            Verdict::Lost => Catch::Win(win_in(self.ply() + 2)),
            Verdict::Forced(block) => self.after(block, |worker| worker.attack(hunt, Some(four))),
            Verdict::Won(..) | Verdict::Open => Catch::Nothing,
        }
    }

    /// The strongest come first.
    #[inline(always)]
    fn fours_to_try(
        &self,
        hunt: &Hunt,
        previous: Option<Cell>,
        forced: Option<Cell>,
    ) -> ArrayVec<(Force, Cell), MOST_FOURS> {
        let (field, mover) = (&self.field, self.field.mover());
        // In Renju any four of White's may aim at a point that Black may not take.
        let weakest =
            if field.rules().restricts(mover.opponent()) { Force::Quiet } else { Force::LoneFour };
        let is_promising = |force, cell: Cell| {
            force >= Force::FourThree
                || (force != weakest
                    && previous.is_none_or(|previous| previous.lines_up_with(cell)))
        };
        let fours = field.fours(mover).iter().map(|cell| (field.force(cell, mover), cell));
        let mut fours: ArrayVec<_, MOST_FOURS> = fours
            .filter(|&(force, cell)| match forced {
                Some(block) => cell == block,
                None => (hunt.is_thorough || is_promising(force, cell)) && field.allows(cell),
            })
            .take(MOST_FOURS)
            .collect();
        fours.sort_by_key(|&(force, _)| std::cmp::Reverse(force));
        fours
    }
}
