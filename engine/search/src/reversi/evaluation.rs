//! The value of a leaf. The network costs more than the linear patterns, so it runs only where its
//! correction may matter.

use heibai_rules::reversi::{Board, Kernel};

use super::eval::Node;
use super::eval::network::{NETWORK_EMPTIES, Network};
use super::eval::network_inputs::Inputs;
use super::parameters;
use super::score::{self, EVAL_LIMIT, INFINITY, Score};
use super::worker::Worker;

/// The scores that the caller needs to tell apart. Beyond them a bound will do.
pub type Window = (Score, Score);

/// The linear patterns' errors grow about like this as the board fills.
#[inline(always)]
pub fn error_scale(board: Board) -> Score {
    70 - board.empty_count() as Score
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node) -> Score {
        self.evaluate_within(node, self.kernel.moves(node.board), (-INFINITY, INFINITY))
    }

    /// The score of the linear patterns alone.
    #[inline(always)]
    pub fn evaluate_linear(&mut self, node: &Node, moves: u64) -> Score {
        self.linear_score(node, [moves, self.kernel.moves(node.board.pass())])
    }

    #[inline(always)]
    fn linear_score(&mut self, node: &Node, [moves, opponent_moves]: [u64; 2]) -> Score {
        if moves == 0 {
            return self.evaluate_without_a_move(node, opponent_moves);
        }
        self.model.phase(node.board.empty_count()).evaluate(&node.features, moves, opponent_moves)
    }

    #[inline(always)]
    pub fn evaluate_within(&mut self, node: &Node, moves: u64, (alpha, beta): Window) -> Score {
        if let Some(score) = self.score_cache.get(node.board) {
            return score;
        }
        let opponent_moves = self.kernel.moves(node.board.pass());
        let linear = self.linear_score(node, [moves, opponent_moves]);
        let is_corrected = moves != 0 && node.board.empty_count() >= NETWORK_EMPTIES;
        let Some(network) = self.model.network.as_ref().filter(|_| is_corrected) else {
            return linear;
        };
        let margin = error_scale(node.board) * parameters::LAZY_MARGIN.get();
        if linear + margin <= alpha {
            (linear + margin).min(EVAL_LIMIT)
        } else if linear - margin >= beta {
            (linear - margin).max(-EVAL_LIMIT)
        } else {
            let score = self.corrected(network, node, [moves, opponent_moves], linear);
            self.score_cache.store(node.board, score);
            score
        }
    }

    #[inline(never)]
    fn corrected(&self, network: &Network, node: &Node, moves: [u64; 2], linear: Score) -> Score {
        let correction = self.kernel.enter(
            #[inline(always)]
            move || network.correction(self.kernel, &Inputs::new(node, moves, linear)),
        );
        (linear + correction).clamp(-EVAL_LIMIT, EVAL_LIMIT)
    }

    #[cold]
    fn evaluate_without_a_move(&mut self, node: &Node, opponent_moves: u64) -> Score {
        if opponent_moves == 0 {
            return score::finished(node.board);
        }
        self.kernel.enter(
            #[inline(always)]
            || -self.evaluate_within(&node.pass(), opponent_moves, (-INFINITY, INFINITY)),
        )
    }
}
