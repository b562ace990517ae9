//! The solver with many empty squares, where good move ordering saves more than it costs.

use heibai_rules::reversi::{Kernel, Square};

use super::ordering::orders_by_proof_size;
use super::shallow::SHALLOW_EMPTIES;
use super::stability;
use crate::budget::Interrupted;
use crate::reversi::candidates::{Best, Candidate, Candidates};
use crate::reversi::entry::{self, Draft, Entry};
use crate::reversi::eval::Node;
use crate::reversi::probcut::Selectivity;
use crate::reversi::score::{DISC, INFINITY, Margin};
use crate::reversi::split::NullWindow;
use crate::reversi::worker::Worker;

/// The most empty squares that go to the shallow solver. It has no ProbCut, so a selective search
/// hands over a ply later.
#[inline(always)]
fn shallow_empties(draft: Draft) -> u32 {
    SHALLOW_EMPTIES - u32::from(draft.selectivity != Selectivity::Exact)
}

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
        if draft.depth <= shallow_empties(draft) {
            return Ok(self.solve_shallow(candidate.played_on(node.board), threshold));
        }
        self.solve_deep(&node.with_move(candidate.square, candidate.flips), draft, threshold)
    }

    pub(super) fn solve_deep(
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
                let alpha = threshold * DISC;
                let key = entry::key(node.board);
                let entry = Entry::load(self.table, key);
                if let Some(bound) = entry.and_then(|entry| entry.cutoff(draft, alpha)) {
                    return Ok(bound / DISC);
                }
                if let Some(is_above) = self.try_probcut(node, draft, alpha)? {
                    return Ok(if is_above { threshold + 1 } else { threshold - 1 });
                }
                // A selective search's move most likely cuts, but may have a large proof.
                let is_trusted = |entry: &Entry| {
                    !orders_by_proof_size(draft)
                        || entry.suffices_for(draft) && entry.lower > -INFINITY
                };
                let table_move = entry.filter(is_trusted).and_then(|entry| entry.best);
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
        if draft.depth > shallow_empties(draft) + 1 {
            for candidate in candidates.iter_mut() {
                self.table.prefetch(entry::key(candidate.played_on(node.board)));
            }
            let alpha = threshold * DISC;
            if let Some(cut) = self.transposition_cutoff(node.board, &mut candidates, draft, alpha)
            {
                return Ok(Best { score: cut.score / DISC, ..cut });
            }
        }
        let mut best = Best::none();
        if let Some(candidate) = table_move.and_then(|square| candidates.take(square)) {
            best.consider(candidate.square, self.search_candidate(node, window, candidate)?);
        }
        if best.score < threshold && candidates.has_several() {
            self.rate_endgame_moves(node, &mut candidates, draft, threshold)?;
        }
        self.search_candidates(node, window, &mut candidates, best)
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
