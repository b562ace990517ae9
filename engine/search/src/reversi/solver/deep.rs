//! The solver with many empty squares, where good move ordering saves more than it costs.

use heibai_rules::reversi::{Kernel, Square};

use super::shallow::{SHALLOW_EMPTIES, weighted_mobility};
use super::stability;
use crate::budget::Interrupted;
use crate::reversi::candidates::{Best, Candidate, Candidates};
use crate::reversi::entry::{self, Draft, Entry};
use crate::reversi::eval::Node;
use crate::reversi::parameters;
use crate::reversi::probcut::Selectivity;
use crate::reversi::score::{self, DISC, Margin, Score};
use crate::reversi::split::NullWindow;
use crate::reversi::worker::Worker;

/// With fewer empty squares, solving is about as cheap as ProbCut.
const PROBCUT_EMPTIES: u32 = 12;

/// From this many empty squares on, enhanced transposition cutoffs are tried.
const ETC_EMPTIES: u32 = 12;

/// Ordering is wasted where every move fails low, which is expected this far below the threshold.
const ALL_NODE_MARGIN: Score = 6 * DISC;

/// An ordering search need not tell apart moves that are this far below the threshold.
const FAIL_LOW_MARGIN: Score = 10 * DISC;

/// Beyond this lead a move almost surely cuts, so only `SURPLUS_PERCENT` of the rest counts.
const SAFE_LEAD: Score = 6 * DISC;
const SURPLUS_PERCENT: i32 = 25;

/// An ordering search need not tell apart moves that are this far above the threshold.
const FAIL_HIGH_MARGIN: Score = 20 * DISC;

impl<K: Kernel> Worker<'_, K> {
    /// The opponent's result after a move. `draft` is that of the position reached.
    #[inline(always)]
    pub fn solve_after(
        &mut self,
        node: &Node,
        candidate: Candidate,
        draft: Draft,
        threshold: Margin,
    ) -> Result<Margin, Interrupted> {
        if draft.depth <= SHALLOW_EMPTIES {
            return Ok(self.solve_shallow(candidate.played_on(node.board), threshold));
        }
        self.solve_deep(&node.with_move(candidate.square, candidate.flips), draft, threshold)
    }

    fn solve_deep(
        &mut self,
        node: &Node,
        draft: Draft,
        threshold: Margin,
    ) -> Result<Margin, Interrupted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.meter.count_node();
                self.checkpoint()?;
                if let Some(bound) = stability::upper_bound_below(node.board, threshold) {
                    return Ok(bound);
                }
                let moves = self.kernel.moves(node.board);
                if moves == 0 {
                    return self.solve_pass(node, draft, threshold);
                }
                let draft = exact_if_shallow(draft);
                let alpha = threshold * DISC;
                let key = entry::key(node.board);
                let entry = Entry::load(self.table, key);
                if let Some(bound) = entry.and_then(|entry| entry.cutoff(draft, alpha)) {
                    return Ok(bound / DISC);
                }
                if let Some(is_above) = self.try_probcut(node, draft, alpha)? {
                    return Ok(if is_above { threshold + 1 } else { threshold - 1 });
                }
                let table_move = entry.and_then(|entry| entry.best);
                let best = self.solve_moves(node, moves, table_move, draft, threshold)?;
                Entry::new(draft, (alpha, alpha), best.score * DISC, best.square)
                    .store(self.table, key);
                Ok(best.score)
            },
        )
    }

    /// The first of `moves` found to clear the threshold, or else the best bound of all.
    #[inline(always)]
    pub fn solve_moves(
        &mut self,
        node: &Node,
        moves: u64,
        table_move: Option<Square>,
        draft: Draft,
        threshold: Margin,
    ) -> Result<Best, Interrupted> {
        let window = NullWindow::Endgame { draft, threshold };
        let mut candidates = Candidates::default();
        candidates.add(self.kernel, node.board, moves);
        if draft.depth > SHALLOW_EMPTIES + 1 {
            for candidate in candidates.iter_mut() {
                self.table.prefetch(entry::key(candidate.played_on(node.board)));
            }
        }
        if draft.depth >= ETC_EMPTIES
            && let Some(cut) =
                self.transposition_cutoff(node.board, &mut candidates, draft, threshold * DISC)
        {
            return Ok(Best { score: cut.score / DISC, ..cut });
        }
        let mut best = Best::none();
        if let Some(candidate) = table_move.and_then(|square| candidates.take(square)) {
            best.consider(candidate.square, self.search_candidate(node, window, candidate)?);
        }
        if best.score < threshold && candidates.has_several() {
            self.rate_endgame_moves(node, &mut candidates, draft.depth, threshold)?;
        }
        self.search_candidates(node, window, &mut candidates, best)
    }

    /// The best first move is not the strongest, but the one that proves a cut in the fewest nodes.
    #[inline(always)]
    fn rate_endgame_moves(
        &mut self,
        node: &Node,
        candidates: &mut Candidates,
        empties: u32,
        threshold: Margin,
    ) -> Result<(), Interrupted> {
        let alpha = threshold * DISC;
        let [first, step] = [parameters::LOOKAHEAD_EMPTIES.get(), parameters::LOOKAHEAD_STEP.get()];
        let mut lookahead = (empties + step as u32).saturating_sub(first as u32) / step as u32;
        if self.evaluate_linear(node, self.kernel.moves(node.board)) < alpha - ALL_NODE_MARGIN {
            if lookahead == 0 {
                for candidate in candidates.iter_mut() {
                    let replies = self.kernel.moves(candidate.played_on(node.board));
                    candidate.priority = -(weighted_mobility(replies) as i32);
                }
                return Ok(());
            }
            lookahead = lookahead.saturating_sub(2);
        }
        for candidate in candidates.iter_mut() {
            let child = node.with_move(candidate.square, candidate.flips);
            let replies = self.kernel.moves(child.board);
            let estimate = if empties < first as u32 {
                self.estimate_linear(&child, replies)
            } else {
                let window = (alpha - FAIL_LOW_MARGIN, alpha + FAIL_HIGH_MARGIN);
                self.estimate(&child, replies, lookahead, window)?
            };
            let lead = score::on_disc_scale(estimate) - alpha;
            let surplus = (lead - SAFE_LEAD).max(0);
            candidate.priority = lead
                - surplus * (100 - SURPLUS_PERCENT) / 100
                - weighted_mobility(replies) as Score * parameters::SOLVER_REPLY_COST.get();
        }
        Ok(())
    }

    #[cold]
    fn solve_pass(
        &mut self,
        node: &Node,
        draft: Draft,
        threshold: Margin,
    ) -> Result<Margin, Interrupted> {
        if node.board.is_over() {
            return Ok(node.board.final_margin());
        }
        Ok(-self.solve_deep(&node.pass(), draft, -threshold)?)
    }
}

/// With too few empty squares for ProbCut, every result is exact, and is stored as such.
#[inline(always)]
fn exact_if_shallow(draft: Draft) -> Draft {
    if draft.depth < PROBCUT_EMPTIES {
        Draft { selectivity: Selectivity::Exact, ..draft }
    } else {
        draft
    }
}
