//! Move ordering in the deep solver. The best first move is not the strongest, but the one that
//! proves a cut in the fewest nodes.

use heibai_rules::reversi::{Kernel, Square, Squares};

use super::policy::{Codes, PolicyInputs, weighted_mobility};
use crate::budget::Interrupted;
use crate::reversi::candidates::Candidates;
use crate::reversi::entry::Draft;
use crate::reversi::eval::Node;
use crate::reversi::parameters;
use crate::reversi::probcut::Selectivity;
use crate::reversi::score::{self, DISC, INFINITY, Margin, Score};
use crate::reversi::worker::Worker;

/// With fewer empty squares, the policy orders moves as well as the evaluation does.
const EVALUATION_EMPTIES: u32 = 14;

/// From this many empty squares on, an exact search pays for estimating the sizes of proofs.
const PROOF_SIZE_EMPTIES: u32 = 16;

/// Ordering is wasted where every move fails low, which is expected this far below the threshold.
const ALL_NODE_MARGIN: Score = 6 * DISC;

/// An ordering search need not tell apart moves that are this far below or above the threshold.
const FAIL_LOW_MARGIN: Score = 10 * DISC;
const FAIL_HIGH_MARGIN: Score = 20 * DISC;

/// Beyond this lead a move almost surely cuts, so only `SURPLUS_PERCENT` of the rest counts.
const SAFE_LEAD: Score = 6 * DISC;
const SURPLUS_PERCENT: i32 = 30;

/// A priority falls with the logarithm of a proof's size. These are the steps for a proof twice as
/// large, for one more empty square, and for one that is worth another round of looking ahead. A
/// round is every reply with one answer to each.
const PER_DOUBLING: i32 = 256;
const PER_EMPTY_SQUARE: i32 = 300;
const PER_ROUND: i32 = 1000;

/// The first round is worth its cost from this size on.
const FIRST_ROUND: i32 = 5200;
const MOST_ROUNDS: i32 = 5;

/// The share of a priority that comes from looking ahead.
const AHEAD_PERCENT: i32 = 80;

/// What a move's priority loses if a selective search finds that it does not cut.
const REFUTED_COST: i32 = 800;

/// Whether a search orders its moves by the sizes of their proofs.
#[inline(always)]
pub fn orders_by_proof_size(draft: Draft) -> bool {
    draft.selectivity == Selectivity::Exact && draft.depth >= PROOF_SIZE_EMPTIES
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub(super) fn rate_endgame_moves(
        &mut self,
        node: &Node,
        candidates: &mut Candidates,
        draft: Draft,
        threshold: Margin,
    ) -> Result<(), Interrupted> {
        let (empties, alpha) = (draft.depth, threshold * DISC);
        if empties < EVALUATION_EMPTIES {
            self.rate_by_policy(node, candidates);
            return Ok(());
        }
        let proves_cut = orders_by_proof_size(draft)
            && self.solve_deep(node, trial_of(draft), threshold)? > threshold;
        let [first, step] = [parameters::LOOKAHEAD_EMPTIES.get(), parameters::LOOKAHEAD_STEP.get()];
        let mut lookahead = empties.checked_sub(first as u32).map(|more| 1 + more / step as u32);
        if !proves_cut
            && self.evaluate_linear(node, self.kernel.moves(node.board)) < alpha - ALL_NODE_MARGIN
        {
            let Some(plies) = &mut lookahead else {
                self.rate_by_policy(node, candidates);
                return Ok(());
            };
            *plies = plies.saturating_sub(2);
        }
        for candidate in candidates.iter_mut() {
            let child = node.with_move(candidate.square, candidate.flips);
            let replies = self.kernel.moves(child.board);
            let estimate = self.estimate(&child, replies, lookahead, alpha)?;
            candidate.priority = priority(estimate, alpha, replies);
        }
        if proves_cut {
            self.rate_by_proof_size(node, candidates, alpha)?;
            self.demote_refuted(node, candidates, trial_of(draft), threshold)?;
        }
        Ok(())
    }

    /// The parent's score through `child`, good enough to order moves. With no lookahead, not even
    /// the network runs.
    #[inline(always)]
    fn estimate(
        &mut self,
        child: &Node,
        replies: u64,
        lookahead: Option<u32>,
        alpha: Score,
    ) -> Result<Score, Interrupted> {
        let Some(lookahead) = lookahead else { return Ok(self.estimate_linear(child, replies)) };
        let (lowest, highest) = (alpha - FAIL_LOW_MARGIN, alpha + FAIL_HIGH_MARGIN);
        if lookahead == 0 {
            self.meter.count_node();
            return Ok(-self.evaluate_within(child, replies, (-highest, -lowest)));
        }
        let draft = Draft { depth: lookahead, selectivity: Selectivity::Percent60 };
        Ok(-self.search_window(child, draft, -highest, -lowest.max(-INFINITY))?)
    }

    #[inline(always)]
    fn rate_by_policy(&self, node: &Node, candidates: &mut Candidates) {
        let codes = Codes::of(node.board);
        for candidate in candidates.iter_mut() {
            let child = candidate.played_on(node.board);
            let replies = self.kernel.moves(child);
            let inputs =
                PolicyInputs::new(codes, candidate.square, candidate.flips, child, replies);
            candidate.priority = self.model.policy.priority(&inputs);
        }
    }

    /// Looks further ahead for the likeliest moves. The larger the proof, the further and the more.
    fn rate_by_proof_size(
        &mut self,
        node: &Node,
        candidates: &mut Candidates,
        alpha: Score,
    ) -> Result<(), Interrupted> {
        let highest = candidates.highest_priority();
        let size = node.board.empty_count() as i32 * PER_EMPTY_SQUARE - highest;
        let rounds = (1 + (size - FIRST_ROUND).div_euclid(PER_ROUND)).min(MOST_ROUNDS);
        let lowest = highest - parameters::PROOF_SIZE_GAP.get() - rounds * PER_ROUND / 12;
        if rounds < 1 || candidates.iter_mut().filter(|it| it.priority > lowest).count() < 2 {
            return Ok(());
        }
        for candidate in candidates.iter_mut() {
            if candidate.priority > lowest {
                let child = node.with_move(candidate.square, candidate.flips);
                let ahead = self.priority_ahead(&child, alpha, rounds)?;
                candidate.priority += (ahead - candidate.priority) * AHEAD_PERCENT / 100;
            } else {
                // Each round lowers the others' priorities too, though by less than this.
                candidate.priority -= rounds * PER_ROUND;
            }
        }
        Ok(())
    }

    /// The priority of the move to `node`, from the sum of the proofs that its replies need.
    fn priority_ahead(
        &mut self,
        node: &Node,
        alpha: Score,
        rounds: i32,
    ) -> Result<i32, Interrupted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.checkpoint()?;
                let (mut replies, mut size) = (Squares(self.kernel.moves(node.board)), 0.0);
                let mut reply = Some(self.after(node, replies.next()));
                while let Some(position) = &reply {
                    let (mut priority, answer) = self.likeliest_answer(position, alpha);
                    if rounds > 1 {
                        let next = self.after(position, answer);
                        priority = self.priority_ahead(&next, alpha, rounds - 1)?;
                    }
                    size += proof_size(priority);
                    reply = replies.next().map(
                        #[inline(always)]
                        |square| self.after(node, Some(square)),
                    );
                }
                Ok(priority_of(size))
            },
        )
    }

    /// The highest priority and its move, which is `None` for a pass.
    #[inline(always)]
    fn likeliest_answer(&mut self, node: &Node, alpha: Score) -> (i32, Option<Square>) {
        let (mut moves, mut best) = (Squares(self.kernel.moves(node.board)), (-INFINITY, None));
        let mut answer = moves.next();
        loop {
            let child = self.after(node, answer);
            let replies = self.kernel.moves(child.board);
            let priority = priority(self.estimate_linear(&child, replies), alpha, replies);
            if priority > best.0 {
                best = (priority, answer);
            }
            answer = moves.next();
            if answer.is_none() {
                return best;
            }
        }
    }

    #[inline(always)]
    fn after(&self, node: &Node, played: Option<Square>) -> Node {
        match played {
            Some(square) => node.with_move(square, self.kernel.flips(node.board, square)),
            None => node.pass(),
        }
    }

    /// Tries the moves in order by a selective search, until one cuts.
    #[inline(always)]
    fn demote_refuted(
        &mut self,
        node: &Node,
        candidates: &mut Candidates,
        trial: Draft,
        threshold: Margin,
    ) -> Result<(), Interrupted> {
        let (mut untried, mut refuted) = (candidates.clone(), 0);
        let lowest = candidates.highest_priority() - REFUTED_COST;
        while let Some(candidate) = untried.take_best().filter(|it| it.priority > lowest)
            && -self.solve_after(node, candidate, trial.one_ply_less(), -threshold)? < threshold
        {
            refuted |= candidate.square.bit();
        }
        for candidate in candidates.iter_mut().filter(|it| refuted & it.square.bit() != 0) {
            candidate.priority -= REFUTED_COST;
        }
        Ok(())
    }
}

/// The selective search that costs a few percent of an exact one.
#[inline(always)]
fn trial_of(exact: Draft) -> Draft {
    let selectivity = match exact.depth {
        ..19 => Selectivity::Percent60,
        19..24 => Selectivity::Percent82,
        _ => Selectivity::Percent94,
    };
    Draft { selectivity, ..exact }
}

/// The priority of a move with this estimated score, which leaves these replies.
#[inline(always)]
fn priority(estimate: Score, alpha: Score, replies: u64) -> i32 {
    let lead = score::on_disc_scale(estimate) - alpha;
    let surplus = (lead - SAFE_LEAD).max(0);
    lead - surplus * (100 - SURPLUS_PERCENT) / 100
        - weighted_mobility(replies) as Score * parameters::SOLVER_REPLY_COST.get()
}

/// A float's bits are nearly its logarithm, and unlike `log2` they are the same on every platform.
const BITS_PER_STEP: i32 = (1 << 23) / PER_DOUBLING;

/// The size of a proof, relative to one of priority 0.
#[inline(always)]
fn proof_size(priority: i32) -> f32 {
    f32::from_bits(1.0_f32.to_bits().wrapping_add_signed(-priority * BITS_PER_STEP))
}

#[inline(always)]
fn priority_of(proof_size: f32) -> i32 {
    (1.0_f32.to_bits().cast_signed() - proof_size.to_bits().cast_signed()) / BITS_PER_STEP
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_equal_proofs_make_one_of_twice_the_size() {
        for priority in [-INFINITY, -1001, 0, 77, INFINITY] {
            assert_eq!(priority_of(proof_size(priority)), priority);
            assert_eq!(priority_of(2.0 * proof_size(priority)), priority - PER_DOUBLING);
        }
    }
}
