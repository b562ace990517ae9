//! Principal variation search. It prunes and reduces freely, but a score beyond [`MAX_EVAL`] is a
//! proof: a loss is returned only once every legal move has been shown to lose.

use arrayvec::ArrayVec;

use super::cell::Cell;
use super::entry::{Bound, Depth, Entry, PLY};
use super::moves::MoveList;
use super::net::{LOGIT_UNIT, Logit};
use super::parameters;
use super::score::{INFINITY, MAX_EVAL, Score, is_loss, is_win, win_in};
use super::shape::Threat;
use super::tactics::Status;
use super::worker::{RootMove, Worker};
use crate::budget::Interrupted;

/// Bounds the stack. Only forced moves go deeper.
const MAX_PLIES: i32 = 100;

/// Blocking a three costs this much depth, and blocking a four none, which extends forcing lines.
const DEFENCE_COST: Depth = PLY / 2;

/// Internal iterative reduction: from this depth on, a node without a table move loses a ply.
const IIR_DEPTH: Depth = 5 * PLY;

/// Singular extension: from this depth on, a move far better than all others gains a ply.
const SINGULAR_DEPTH: Depth = 11 * PLY;

/// A double extension raises the depth, so it stops this far from the root.
const DOUBLE_EXTENSION_PLIES: i32 = 30;

/// Null move pruning starts at this depth.
const NULL_MOVE_DEPTH: Depth = 4 * PLY;

/// The depth and the window of one node's search.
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

    /// Neither the principal variation nor a proof may rest on an estimate.
    #[inline(always)]
    fn may_prune(self) -> bool {
        !self.is_wide() && self.alpha.abs() < MAX_EVAL
    }

    /// The same window for the opponent.
    #[inline(always)]
    fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha, ..self }
    }

    /// Late move pruning, by the moves already tried and by the gap to the highest policy logit.
    #[inline(always)]
    fn prunes(self, tried: i32, gap: Logit) -> bool {
        let plies = self.depth / PLY + if self.is_wide() { 2 } else { 0 };
        tried >= parameters::FEWEST_MOVES.get() + plies + plies * plies / 5
            || gap > (3 + plies) * parameters::PRUNING_GAP.get()
    }

    /// Whether to stop looking for a defence when all moves so far lose. A proof never stops early.
    #[inline(always)]
    fn gives_up_after(self, tried: i32) -> bool {
        !is_loss(self.alpha) && tried >= 8 + 4 * self.depth / PLY
    }

    #[inline(always)]
    fn reduction(self, tried: i32, gap: Logit) -> Depth {
        // Four times the binary logarithm, in integers so that every machine agrees.
        let log = |value: i32| (value.max(1) as u64).pow(4).ilog2() as i32;
        let by_order =
            log(self.depth / PLY) * log(tried + 1) * parameters::ORDER_REDUCTION.get() / 16;
        let by_gap = gap * parameters::GAP_REDUCTION.get() / LOGIT_UNIT;
        let reduction = (by_order + by_gap) * PLY / 100;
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
        match self.board.status() {
            Status::Won(_, plies) => return Ok(win_in(ply + plies)),
            Status::Lost => return Ok(-win_in(ply + 2)),
            Status::Forced(block) => {
                self.table.prefetch(self.board.key_after(block));
                return self.after(block, |worker| Ok(-worker.search(window.flipped())?));
            }
            Status::Open if self.board.empties().is_empty() => return Ok(0),
            Status::Open if window.alpha >= win_in(ply + 3) => return Ok(window.alpha),
            Status::Open => {}
        }

        let key = self.board.key();
        let known = Entry::load(self.table, key, ply);
        if let Some(score) = known.and_then(|entry| score_from_table(entry, window)) {
            return Ok(score);
        }
        let eval = known.and_then(|entry| entry.eval).unwrap_or_else(|| {
            let eval = self.evaluator.evaluate(&self.board);
            Entry::unsearched(eval).store(self.table, key, ply);
            eval
        });
        let corrected = self.history.corrections.corrected(&self.board, eval);
        let estimate = known.map_or(corrected, |entry| entry.improved(corrected));
        if let Some(score) = self.score_without_moves(estimate, window) {
            return Ok(score);
        }

        self.check_budget()?;
        if self.null_move_cuts(estimate, window)? {
            return Ok(window.beta);
        }
        if window.depth >= IIR_DEPTH && known.is_none_or(|entry| entry.best.is_none()) {
            window.depth -= PLY;
        }
        let Best { score, cell } = self.search_all_moves(window, known)?;
        // A lower bound tells only that the evaluation was too low, and an upper one too high.
        if score.abs() < MAX_EVAL && (score > corrected) == cell.is_some() {
            self.history.corrections.update(&self.board, window.depth, score - corrected);
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        Entry { depth: window.depth, bound, score, eval: Some(eval), best: cell }
            .store(self.table, key, ply);
        Ok(score)
    }

    /// A helper thread stops as soon as the main thread does, without finishing its batch of nodes.
    #[inline(always)]
    fn check_budget(&mut self) -> Result<(), Interrupted> {
        match self.may_stop {
            false => Ok(()),
            true if self.meter.budget().is_exhausted() => Err(Interrupted),
            true => self.meter.check(),
        }
    }

    /// Null move pruning: whether the mover stays above beta even after a pass.
    #[inline(always)]
    fn null_move_cuts(&mut self, estimate: Score, window: Window) -> Result<bool, Interrupted> {
        if window.depth < NULL_MOVE_DEPTH
            || !window.may_prune()
            || estimate < window.beta + parameters::NULL_MOVE_MARGIN.get()
            || self.board.is_threatened()
        {
            return Ok(false);
        }
        self.board.pass();
        let score =
            self.search(Window { depth: window.depth * 3 / 4 - 3 * PLY, ..window.flipped() });
        self.board.pass();
        Ok(-score? >= window.beta)
    }

    /// The score of a leaf, of a VCF, or of a node that futility pruning or razoring cuts.
    #[inline(always)]
    fn score_without_moves(&mut self, eval: Score, window: Window) -> Option<Score> {
        let Window { depth, alpha, beta } = window;
        let is_leaf = depth <= 0 || self.ply() >= MAX_PLIES;
        let may_prune = window.may_prune();
        let threat = if self.board.is_threatened() { parameters::THREAT_MARGIN.get() } else { 0 };
        let is_futile =
            may_prune && eval - parameters::FUTILITY_MARGIN.get() * depth / PLY - threat >= beta;
        if (is_leaf && eval >= beta) || (!is_leaf && is_futile) {
            return Some(eval);
        }
        let razor_margin = parameters::RAZOR_MARGIN_PER_PLY.get() * depth / PLY;
        let is_razored = may_prune && eval + parameters::RAZOR_MARGIN.get() + razor_margin <= alpha;
        self.quick_vcf().or((is_leaf || is_razored).then_some(eval))
    }

    fn search_all_moves(
        &mut self,
        window: Window,
        known: Option<Entry>,
    ) -> Result<Best, Interrupted> {
        let is_threatened = self.board.is_threatened();
        let candidates = self.board.candidates();
        let mut best = Best::NONE;
        if is_threatened {
            best.score = -win_in(self.ply() + 4);
        } else if candidates.is_empty() {
            // Black must pass, on a board that is nearly full.
            return Ok(Best { score: 0, cell: None });
        }
        let mut list = MoveList::new();
        list.stage(candidates, known.and_then(|entry| entry.best));

        let mut extension = 0;
        if let Some(singular_beta) = known.and_then(|entry| singular_beta_of(entry, window))
            && let Some(mut others) = self.moves_after_first(&mut list)
        {
            let test = Window::null(window.depth / 2, singular_beta - 1);
            let lead = singular_beta - self.search_list(&mut others, test, Best::NONE, 0)?.score;
            if lead > 0 {
                let is_double = lead > parameters::DOUBLE_EXTENSION_MARGIN.get()
                    && !window.is_wide()
                    && self.ply() < DOUBLE_EXTENSION_PLIES;
                extension = PLY + if is_double { PLY / 2 } else { 0 };
            } else if singular_beta >= window.beta {
                return Ok(Best { score: singular_beta, cell: None });
            }
        }
        best = self.search_list(&mut list, window, best, extension)?;
        if is_threatened || !is_loss(best.score) || best.score >= window.beta {
            return Ok(best);
        }
        if !is_loss(window.alpha) {
            return Ok(Best { score: -MAX_EVAL, ..best });
        }
        // A proof must also answer the moves far from every stone.
        list.stage(self.board.allowed(self.board.empties() - candidates), None);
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
        let (mover, is_root) = (self.board.mover(), self.ply() == 0);
        let is_defending = self.board.is_threatened() && !is_root;
        let mut failed = ArrayVec::<Cell, 16>::new();
        let mut tried = 0;
        while let Some((cell, gap)) = self.next_move(list) {
            let is_block = is_defending && !self.board.fours(mover).contains(cell);
            if is_loss(best.score) {
                if !is_defending && !is_root && window.gives_up_after(tried) {
                    break;
                }
            } else if !is_block && window.prunes(tried, gap) {
                if is_defending { continue } else { break }
            }
            let depth = window.depth - if is_block { DEFENCE_COST } else { PLY }
                + std::mem::take(&mut extension);
            let reduction = (tried > 0).then(|| window.reduction(tried, gap));
            let score = self.search_move(cell, Window { depth, ..window }, reduction)?;
            tried += 1;
            best.score = best.score.max(score);
            if score <= window.alpha {
                let _ = failed.try_push(cell);
                continue;
            }
            (best.cell, window.alpha) = (Some(cell), score);
            if is_root {
                self.root_best = Some(RootMove { cell, score });
            }
            if score >= window.beta {
                self.history.update(&self.board, window.depth, cell, &failed);
                break;
            }
        }
        Ok(best)
    }

    /// A reduced move is expected to fail low, and is searched again in full if it does not.
    #[inline(always)]
    fn search_move(
        &mut self,
        cell: Cell,
        window: Window,
        reduction: Option<Depth>,
    ) -> Result<Score, Interrupted> {
        if self.board.threat(cell, self.board.mover()) == Threat::Five {
            return Ok(win_in(self.ply() + 1));
        }
        self.table.prefetch(self.board.key_after(cell));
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

/// A proved win is accepted, though a shorter one may exist.
#[inline(always)]
fn score_from_table(entry: Entry, window: Window) -> Option<Score> {
    let decides = entry.decides(window.alpha, window.beta);
    let is_enough = match entry.is_proof() {
        true => decides || is_win(entry.score) || window.depth <= 0,
        false => decides && entry.depth >= window.depth && !window.is_wide(),
    };
    is_enough.then_some(entry.score)
}

/// The score that no other move may reach if the table's move is to count as singular.
#[inline(always)]
fn singular_beta_of(entry: Entry, window: Window) -> Option<Score> {
    let singular_beta = entry.score - parameters::SINGULAR_MARGIN.get() * window.depth / PLY;
    let is_eligible = window.depth >= SINGULAR_DEPTH
        && entry.bound != Bound::Upper
        && entry.depth >= window.depth - 3 * PLY;
    (is_eligible && entry.score.abs().max(singular_beta.abs()) < MAX_EVAL).then_some(singular_beta)
}
