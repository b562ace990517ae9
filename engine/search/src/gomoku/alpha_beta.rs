//! The selective search. It prunes and reduces freely, but a score beyond [`SURE`] is a proof: a
//! loss is only returned once every legal move has been shown to lose.

use arrayvec::ArrayVec;

use super::cell::Cell;
use super::entry::{Bound, Depth, Entry, PLY};
use super::moves::MoveList;
use super::net::{PROMISE_UNIT, Promise};
use super::score::{INFINITY, SURE, Score, is_loss, is_win, win_in};
use super::shape::Force;
use super::tactics::Verdict;
use super::worker::{RootMove, Worker};
use crate::budget::Interrupted;

/// Bounds the stack. Only forced moves go further.
const MOST_PLIES: i32 = 100;

/// Answering a three costs this much depth, and blocking a four none, so threats are seen through.
const DEFENCE_COST: Depth = PLY / 2;

/// An estimate this far above beta for each ply of depth is trusted.
const FUTILITY_MARGIN: Score = 60;
const THREAT_MARGIN: Score = 60;

/// And one this far below alpha: a constant, and a part for each ply.
const RAZOR_MARGIN: (Score, Score) = (80, 80);

/// A position that the table knows no move for is searched a ply less from this depth on.
const UNKNOWN_DEPTH: Depth = 5 * PLY;

/// From this depth on, a move that is clearly the only good one is searched a ply deeper.
const SINGULAR_DEPTH: Depth = 7 * PLY;
const SINGULAR_MARGIN: Score = 6;

/// The part of the tree that a search of one position must decide.
#[derive(Clone, Copy)]
pub struct Window {
    pub depth: Depth,
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether the score is above `alpha`.
    #[inline(always)]
    fn null(depth: Depth, alpha: Score) -> Self {
        Self { depth, alpha, beta: alpha + 1 }
    }

    #[inline(always)]
    fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same window for the opponent.
    #[inline(always)]
    fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, ..self }
    }

    /// Whether a move this late in the order, and this far behind in promise, is left out.
    #[inline(always)]
    fn prunes(self, tried: i32, lag: Promise) -> bool {
        let plies = self.depth / PLY + if self.is_wide() { 2 } else { 0 };
        tried >= 3 + plies + plies * plies / 5 || lag > (3 + plies) * PROMISE_UNIT * 2 / 3
    }

    /// While every move so far loses, a defence is looked for this long, unless a proof is wanted.
    #[inline(always)]
    fn gives_up_after(self, tried: i32) -> bool {
        !is_loss(self.alpha) && tried >= 8 + 4 * self.depth / PLY
    }

    #[inline(always)]
    fn reduction(self, tried: i32, lag: Promise) -> Depth {
        // Four times the binary logarithm, in integers so that every machine agrees.
        let log = |value: i32| (value.max(1) as u64).pow(4).ilog2() as i32;
        let lateness = log(self.depth / PLY) * log(tried + 1) * PLY / 80;
        let reduction = lateness + lag * PLY * 2 / (5 * PROMISE_UNIT);
        if self.is_wide() { (reduction - PLY).max(0) } else { reduction }
    }
}

/// The best score so far, and its move if that beat alpha.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    pub cell: Option<Cell>,
}

impl Best {
    pub const NONE: Self = Self { score: -INFINITY, cell: None };
}

impl Worker<'_> {
    fn search(&mut self, mut window: Window) -> Result<Score, Interrupted> {
        let ply = self.ply();
        match self.field.verdict() {
            Verdict::Won(_, plies) => return Ok(win_in(ply + plies)),
            Verdict::Lost => return Ok(-win_in(ply + 2)),
            Verdict::Forced(block) => {
                self.table.prefetch(self.field.key_after(block));
                return self.after(block, |worker| Ok(-worker.search(window.flipped())?));
            }
            Verdict::Open if self.field.empties().is_empty() => return Ok(0),
            Verdict::Open if window.alpha >= win_in(ply + 3) => return Ok(window.alpha),
            Verdict::Open => {}
        }

        let key = self.field.key();
        let known = Entry::load(self.table, key, ply);
        if let Some(score) = known.and_then(|entry| score_from_table(entry, window)) {
            return Ok(score);
        }
        let estimate = known.and_then(|entry| entry.estimate).unwrap_or_else(|| {
            let estimate = self.evaluator.estimate(&self.field);
            Entry::unsearched(estimate).store(self.table, key, ply);
            estimate
        });
        if let Some(score) = self.score_without_moves(estimate, window) {
            return Ok(score);
        }

        self.check_budget()?;
        if window.depth >= UNKNOWN_DEPTH && known.is_none_or(|entry| entry.best.is_none()) {
            window.depth -= PLY;
        }
        let Best { score, cell } = self.search_all_moves(window, known)?;
        let bound = Bound::of(score, window.alpha, window.beta);
        Entry { depth: window.depth, bound, score, estimate: Some(estimate), best: cell }
            .store(self.table, key, ply);
        Ok(score)
    }

    /// A helper ends as soon as the main thread does, not at its own next batch.
    #[inline(always)]
    fn check_budget(&mut self) -> Result<(), Interrupted> {
        if self.meter.budget().is_exhausted() { Err(Interrupted) } else { self.meter.check() }
    }

    /// The score of a leaf, of a win by fours, or of an estimate far outside the window.
    #[inline(always)]
    fn score_without_moves(&mut self, estimate: Score, window: Window) -> Option<Score> {
        let Window { depth, alpha, beta } = window;
        let is_leaf = depth <= 0 || self.ply() >= MOST_PLIES;
        let may_prune = !window.is_wide() && alpha.abs() < SURE;
        let threat = if self.field.is_threatened() { THREAT_MARGIN } else { 0 };
        let is_futile = may_prune && estimate - FUTILITY_MARGIN * depth / PLY - threat >= beta;
        if (is_leaf && estimate >= beta) || (!is_leaf && is_futile) {
            return Some(estimate);
        }
        let is_hopeless =
            may_prune && estimate + RAZOR_MARGIN.0 + RAZOR_MARGIN.1 * depth / PLY <= alpha;
        self.quick_win_by_fours().or((is_leaf || is_hopeless).then_some(estimate))
    }

    fn search_all_moves(
        &mut self,
        window: Window,
        known: Option<Entry>,
    ) -> Result<Best, Interrupted> {
        let is_threatened = self.field.is_threatened();
        let candidates = self.field.candidates();
        let mut best = Best::NONE;
        if is_threatened {
            best.score = -win_in(self.ply() + 4);
        } else if candidates.is_empty() {
            // Black must pass, on a board that is all but full.
            return Ok(Best { score: 0, cell: None });
        }
        let mut list = MoveList::new();
        self.rate_moves(candidates, &mut list);
        list.lead_with(known.and_then(|entry| entry.best));

        let mut extension = 0;
        if let Some(bar) = known.and_then(|entry| singular_bar(entry, window))
            && let mut others = list.clone()
            && others.take_leader().is_some()
        {
            let test = Window::null(window.depth / 2, bar - 1);
            if self.search_list(&mut others, test, Best::NONE, 0)?.score < bar {
                extension = PLY;
            } else if bar >= window.beta {
                return Ok(Best { score: bar, cell: None });
            }
        }
        best = self.search_list(&mut list, window, best, extension)?;
        if is_threatened || !is_loss(best.score) || best.score >= window.beta {
            return Ok(best);
        }
        if !is_loss(window.alpha) {
            return Ok(Best { score: -SURE, ..best });
        }
        // A proof must also answer the moves far from every stone.
        self.rate_moves(self.field.allowed(self.field.empties() - candidates), &mut list);
        let window = Window { alpha: window.alpha.max(best.score), ..window };
        self.search_list(&mut list, window, best, 0)
    }

    /// Searches moves until one reaches beta or the rest are pruned. The first gets the extension.
    pub fn search_list(
        &mut self,
        list: &mut MoveList,
        mut window: Window,
        mut best: Best,
        mut extension: Depth,
    ) -> Result<Best, Interrupted> {
        let (mover, is_root) = (self.field.mover(), self.ply() == 0);
        let is_defending = self.field.is_threatened() && !is_root;
        let mut failed = ArrayVec::<Cell, 16>::new();
        let mut tried = 0;
        while let Some((cell, lag)) = list.next() {
            let is_block = is_defending && !self.field.fours(mover).contains(cell);
            if is_loss(best.score) {
                if !is_defending && !is_root && window.gives_up_after(tried) {
                    break;
                }
            } else if !is_block && window.prunes(tried, lag) {
                if is_defending { continue } else { break }
            }
            let depth = window.depth - if is_block { DEFENCE_COST } else { PLY }
                + std::mem::take(&mut extension);
            let reduction = (tried > 0).then(|| window.reduction(tried, lag));
            let score = self.search_move(cell, Window { depth, ..window }, reduction)?;
            tried += 1;
            best.score = best.score.max(score);
            if score <= window.alpha {
                let _ = failed.try_push(cell);
                continue;
            }
            (best.cell, window.alpha) = (Some(cell), score);
            if is_root {
                self.root_leader = Some(RootMove { cell, score });
            }
            if score >= window.beta {
                self.history.note(mover, cell, window.depth, true);
                failed.iter().for_each(|&cell| self.history.note(mover, cell, window.depth, false));
                break;
            }
        }
        Ok(best)
    }

    /// A move with a reduction is expected to fail low, and earns a full search by not doing so.
    #[inline(always)]
    fn search_move(
        &mut self,
        cell: Cell,
        window: Window,
        reduction: Option<Depth>,
    ) -> Result<Score, Interrupted> {
        if self.field.force(cell, self.field.mover()) == Force::Five {
            return Ok(win_in(self.ply() + 1));
        }
        self.table.prefetch(self.field.key_after(cell));
        self.after(cell, |worker| {
            if let Some(reduction) = reduction {
                let reduced = (window.depth - reduction).max(window.depth.min(PLY));
                let mut probe =
                    |depth| Ok(-worker.search(Window::null(depth, window.alpha).flipped())?);
                let mut score = probe(reduced)?;
                if score > window.alpha && reduced < window.depth {
                    score = probe(window.depth)?;
                }
                if score <= window.alpha || !window.is_wide() {
                    return Ok(score);
                }
            }
            Ok(-worker.search(window.flipped())?)
        })
    }
}

/// A proved win is taken as it is, though a shorter one may exist.
#[inline(always)]
fn score_from_table(entry: Entry, window: Window) -> Option<Score> {
    let decides = entry.decides(window.alpha, window.beta);
    let is_enough = match entry.is_proof() {
        true => decides || is_win(entry.score) || window.depth <= 0,
        false => decides && entry.depth >= window.depth && !window.is_wide(),
    };
    is_enough.then_some(entry.score)
}

/// The score that no other move may reach, if the table's move is to count as the only good one.
#[inline(always)]
fn singular_bar(entry: Entry, window: Window) -> Option<Score> {
    let bar = entry.score - SINGULAR_MARGIN * window.depth / PLY;
    let is_fit = window.depth >= SINGULAR_DEPTH
        && entry.bound != Bound::AtMost
        && entry.depth >= window.depth - 3 * PLY;
    (is_fit && entry.score.abs().max(bar.abs()) < SURE).then_some(bar)
}
