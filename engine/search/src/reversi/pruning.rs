//! Which moves of a selective midgame search are reduced or left out, by their priorities.

use heibai_rules::reversi::Board;

use super::candidates::{Candidate, Candidates};
use super::entry::Draft;
use super::evaluation::error_scale;
use super::parameters;
use super::probcut::Selectivity;
use super::score::{EVAL_LIMIT, Score};

/// A priority is a score less the cost of about so many replies.
const USUAL_REPLIES: Score = 9;

/// Gives up the moves that are far below `alpha`, and tells whether there were any.
#[inline(always)]
pub fn drop_futile(board: Board, candidates: &mut Candidates, alpha: Score) -> bool {
    let margin = error_scale(board) * parameters::FUTILITY_MARGIN.get()
        + USUAL_REPLIES * parameters::REPLY_COST.get();
    alpha.abs() < EVAL_LIMIT && candidates.drop_below(alpha - margin)
}

#[inline(always)]
pub fn set_reductions(candidates: &mut Candidates, depth: u32, alpha: Score) {
    let lowest_in_full = candidates.highest_priority().min(alpha) - parameters::REDUCTION_GAP.get();
    for candidate in candidates.iter_mut() {
        let gap = lowest_in_full - candidate.priority;
        let is_twice = depth >= 6 && gap > parameters::SECOND_REDUCTION_GAP.get();
        candidate.reduction = 2 * (u32::from(gap > 0) + u32::from(is_twice));
    }
}

/// The plies that a later move of a node on the principal variation loses.
#[inline(always)]
pub fn principal_reduction(candidate: Candidate, draft: Draft, alpha: Score) -> u32 {
    let is_reduced = draft.depth >= 5
        && draft.selectivity != Selectivity::Exact
        && candidate.priority < alpha - parameters::PRINCIPAL_REDUCTION_GAP.get();
    2 * u32::from(is_reduced)
}
