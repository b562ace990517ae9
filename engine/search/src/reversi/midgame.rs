//! Principal variation search to a depth short of the game's end.
//!
//! A pass costs no depth, and a reduction costs an even number of plies, so the empty squares of a search's leaves
//! are all even or all odd.

use heibai_rules::reversi::{Board, Kernel, Square, Squares};

use super::CORNERS;
use super::candidates::{Best, Candidate, Candidates};
use super::entry::{self, Draft, Entry};
use super::eval::Node;
use super::evaluation::Window;
use super::parameters;
use super::probcut::Selectivity;
use super::pruning::{drop_futile, principal_reduction, set_reductions};
use super::score::{self, INFINITY, Score};
use super::split::NullWindow;
use super::worker::Worker;
use crate::budget::Interrupted;

const NEXT_TO_CORNERS: u64 = 0x42c3_0000_0000_c342;

impl<K: Kernel> Worker<'_, K> {
    /// The score if it lies between `alpha` and `beta`, and otherwise a bound beyond them.
    pub fn search_window(
        &mut self,
        node: &Node,
        draft: Draft,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Interrupted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                if draft.depth <= 1 {
                    return Ok(self.search_frontier(node, draft, (alpha, beta)));
                }
                self.meter.count_node();
                self.checkpoint()?;
                let moves = self.kernel.moves(node.board);
                if moves == 0 {
                    return self.search_pass(node, draft, alpha, beta);
                }
                let key = entry::key(node.board);
                let table_move = Entry::load(self.table, key).and_then(|entry| entry.best);
                let mut candidates = Candidates::default();
                candidates.add(self.kernel, node.board, moves);
                self.rate_moves(node, &mut candidates, draft.depth + 2, alpha);

                let mut best = Best::none();
                let mut first = table_move.and_then(|square| candidates.take(square));
                while best.score < beta {
                    if best.score > -INFINITY && self.splits_at(draft) {
                        let floor = alpha.max(best.score);
                        for candidate in candidates.iter_mut() {
                            candidate.reduction = principal_reduction(*candidate, draft, floor);
                        }
                        let found = self.first_above(node, &candidates, draft, floor)?;
                        if found.score <= floor {
                            best.consider(found.square, found.score);
                            break;
                        }
                        first = candidates.take(found.square);
                    }
                    let Some(candidate) = first.take().or_else(|| candidates.take_best()) else {
                        break;
                    };
                    let child = node.with_move(candidate.square, candidate.flips);
                    let is_first = best.score == -INFINITY;
                    let window = (alpha.max(best.score), beta);
                    let reduction = principal_reduction(candidate, draft, window.0);
                    if !is_first && reduction > 0 {
                        let reduced = Draft { depth: draft.depth - 1 - reduction, ..draft };
                        let bound = -self.search_null_window(&child, reduced, -window.0 - 1)?;
                        if bound <= window.0 {
                            best.consider(candidate.square, bound);
                            continue;
                        }
                    }
                    let score =
                        self.search_child(&child, draft.one_ply_less(), window, is_first)?;
                    best.consider(candidate.square, score);
                }
                Entry::new(draft, (alpha, beta), best.score, best.square).store(self.table, key);
                Ok(best.score)
            },
        )
    }

    /// The parent's score through `child`. All moves but the first are expected to fail low, which
    /// a null window shows more cheaply.
    pub fn search_child(
        &mut self,
        child: &Node,
        draft: Draft,
        (alpha, beta): (Score, Score),
        is_first: bool,
    ) -> Result<Score, Interrupted> {
        if !is_first {
            let bound = -self.search_null_window(child, draft, -alpha - 1)?;
            if bound <= alpha || bound >= beta {
                return Ok(bound);
            }
        }
        Ok(-self.search_window(child, draft, -beta, -alpha)?)
    }

    /// A lower bound above `alpha`, or an upper bound that is not.
    pub fn search_null_window(
        &mut self,
        node: &Node,
        draft: Draft,
        alpha: Score,
    ) -> Result<Score, Interrupted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                if draft.depth <= 1 {
                    return Ok(self.search_frontier(node, draft, (alpha, alpha + 1)));
                }
                let key = entry::key(node.board);
                self.table.prefetch(key);
                self.meter.count_node();
                self.checkpoint()?;
                let moves = self.kernel.moves(node.board);
                if moves == 0 {
                    return self.search_pass(node, draft, alpha, alpha + 1);
                }
                let entry = Entry::load(self.table, key);
                if let Some(bound) = entry.and_then(|entry| entry.cutoff(draft, alpha)) {
                    return Ok(bound);
                }
                if let Some(is_above) = self.try_probcut(node, draft, alpha)? {
                    return Ok(alpha + Score::from(is_above));
                }
                let table_move = entry.and_then(|entry| entry.best);
                let best = self.search_moves(node, moves, table_move, draft, alpha)?;
                Entry::new(draft, (alpha, alpha + 1), best.score, best.square)
                    .store(self.table, key);
                Ok(best.score)
            },
        )
    }

    /// The table's move usually cuts, so the others are generated only after it has failed to.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node,
        mut moves: u64,
        table_move: Option<Square>,
        draft: Draft,
        alpha: Score,
    ) -> Result<Best, Interrupted> {
        let window = NullWindow::Midgame { draft, alpha };
        let mut best = Best::none();
        if let Some(square) = table_move.filter(|square| moves & square.bit() != 0) {
            let candidate = Candidate::new(self.kernel, node.board, square);
            best.consider(square, self.search_candidate(node, window, candidate)?);
            if best.score > alpha {
                return Ok(best);
            }
            moves ^= square.bit();
        }
        let mut candidates = Candidates::default();
        candidates.add(self.kernel, node.board, moves);
        if draft.depth > 2 {
            for candidate in candidates.iter_mut() {
                self.table.prefetch(entry::key(candidate.played_on(node.board)));
            }
        }
        if draft.depth >= parameters::ETC_DEPTH.get() as u32
            && let Some(cut) = self.transposition_cutoff(node.board, &mut candidates, draft, alpha)
        {
            return Ok(cut);
        }
        self.rate_moves(node, &mut candidates, draft.depth, alpha);
        if draft.selectivity != Selectivity::Exact {
            if draft.depth == 2 && drop_futile(node.board, &mut candidates, alpha) {
                best.score = alpha;
            } else if draft.depth >= parameters::REDUCTION_DEPTH.get() as u32 {
                set_reductions(&mut candidates, draft.depth, alpha);
            }
        }
        self.search_candidates(node, window, &mut candidates, best)
    }

    /// The parent's bound through a move, in a null window above `alpha`.
    #[inline(always)]
    pub fn search_after(
        &mut self,
        node: &Node,
        candidate: Candidate,
        draft: Draft,
        alpha: Score,
    ) -> Result<Score, Interrupted> {
        let child = node.with_move(candidate.square, candidate.flips);
        if candidate.reduction > 0 {
            let reduced = Draft { depth: draft.depth - 1 - candidate.reduction, ..draft };
            let bound = -self.search_null_window(&child, reduced, -alpha - 1)?;
            if bound <= alpha {
                return Ok(bound);
            }
        }
        Ok(-self.search_null_window(&child, draft.one_ply_less(), -alpha - 1)?)
    }

    /// The enhanced transposition cutoff: a move whose position is already known to be good enough.
    #[inline(always)]
    pub fn transposition_cutoff(
        &self,
        board: Board,
        candidates: &mut Candidates,
        draft: Draft,
        alpha: Score,
    ) -> Option<Best> {
        for candidate in candidates.iter_mut() {
            let entry = Entry::load(self.table, entry::key(candidate.played_on(board)));
            if let Some(entry) = entry
                && entry.suffices_for(draft.one_ply_less())
                && -entry.upper > alpha
            {
                return Some(Best { score: -entry.upper, square: candidate.square });
            }
        }
        None
    }

    /// Gives each move its priority. A search for that would cost more than it saves in trees so
    /// narrow, but the table knows what the earlier iterations found.
    #[inline(always)]
    fn rate_moves(&mut self, node: &Node, candidates: &mut Candidates, depth: u32, alpha: Score) {
        let uses_network = depth >= parameters::NETWORK_ORDERING_DEPTH.get() as u32;
        for candidate in candidates.iter_mut() {
            let child = node.with_move(candidate.square, candidate.flips);
            let replies = self.kernel.moves(child.board);
            let score = if uses_network {
                self.meter.count_node();
                let window = (-INFINITY, parameters::ORDERING_MARGIN.get() - alpha);
                let score = self.evaluate_within(&child, replies, window);
                let known = Entry::load(self.table, entry::key(child.board));
                -known.map_or(score, |entry| score.max(entry.lower).min(entry.upper))
            } else {
                self.estimate_linear(&child, replies)
            };
            candidate.priority =
                score - replies.count_ones() as Score * parameters::REPLY_COST.get();
        }
    }

    /// The parent's score through `child`, by the linear patterns alone.
    #[inline(always)]
    pub fn estimate_linear(&mut self, child: &Node, replies: u64) -> Score {
        self.meter.count_node();
        -self.evaluate_linear(child, replies)
    }

    /// The last ply, or the leaf itself.
    #[inline(always)]
    fn search_frontier(&mut self, node: &Node, draft: Draft, (alpha, beta): Window) -> Score {
        // Skipping the network is a kind of pruning too.
        let leaf_window = |best: Score| match draft.selectivity {
            Selectivity::Exact => (-INFINITY, INFINITY),
            _ => (alpha.max(best), beta),
        };
        self.meter.count_node();
        let moves = self.kernel.moves(node.board);
        if draft.depth == 0 {
            return self.evaluate_within(node, moves, leaf_window(-INFINITY));
        }
        if moves == 0 {
            return self.search_last_ply_after_pass(node);
        }
        let empties = node.board.empty_count() as usize;
        let likely = moves & (self.killers[empties] | CORNERS);
        let unlikely = moves & !likely & NEXT_TO_CORNERS;
        let mut best = -INFINITY;
        for group in [likely, moves ^ likely ^ unlikely, unlikely] {
            for square in Squares(group) {
                self.meter.count_node();
                let leaf = node.with_move(square, self.kernel.flips(node.board, square));
                let (replies, (floor, ceiling)) =
                    (self.kernel.moves(leaf.board), leaf_window(best));
                best = best.max(-self.evaluate_within(&leaf, replies, (-ceiling, -floor)));
                if best >= beta {
                    self.killers[empties] = square.bit();
                    return best;
                }
            }
        }
        best
    }

    #[cold]
    fn search_last_ply_after_pass(&mut self, node: &Node) -> Score {
        if node.board.is_over() {
            return score::finished(node.board);
        }
        let draft = Draft { depth: 1, selectivity: Selectivity::Exact };
        self.kernel.enter(
            #[inline(always)]
            || -self.search_frontier(&node.pass(), draft, (-INFINITY, INFINITY)),
        )
    }

    #[cold]
    fn search_pass(
        &mut self,
        node: &Node,
        draft: Draft,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Interrupted> {
        Ok(if node.board.is_over() {
            score::finished(node.board)
        } else if alpha + 1 == beta {
            -self.search_null_window(&node.pass(), draft, -beta)?
        } else {
            -self.search_window(&node.pass(), draft, -beta, -alpha)?
        })
    }
}
