//! The value of a leaf. The network costs more than the linear patterns, so it runs only where its
//! correction may matter.

use heibai_rules::reversi::Kernel;

use super::eval::Node;
use super::eval::network::{NETWORK_EMPTIES, Network};
use super::eval::network_inputs::Inputs;
use super::parameters;
use super::score::{self, EVAL_LIMIT, INFINITY, Score};
use super::worker::Worker;

/// The scores that the caller needs to tell apart. Beyond them a bound will do.
pub type Window = (Score, Score);

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn evaluate(&self, node: &Node) -> Score {
        self.evaluate_within(node, self.kernel.moves(node.board), (-INFINITY, INFINITY))
    }

    /// The score of the linear patterns alone.
    #[inline(always)]
    pub fn evaluate_linear(&self, node: &Node, moves: u64) -> Score {
        let opponent_moves = self.kernel.moves(node.board.pass());
        if moves == 0 {
            return self.evaluate_without_a_move(node, opponent_moves);
        }
        self.model.phase(node.board.empty_count()).evaluate(&node.features, moves, opponent_moves)
    }

    #[inline(always)]
    pub fn evaluate_within(&self, node: &Node, moves: u64, (alpha, beta): Window) -> Score {
        let opponent_moves = self.kernel.moves(node.board.pass());
        if moves == 0 {
            return self.evaluate_without_a_move(node, opponent_moves);
        }
        let empties = node.board.empty_count();
        let linear = self.model.phase(empties).evaluate(&node.features, moves, opponent_moves);
        let Some(network) = self.model.network.as_ref().filter(|_| empties >= NETWORK_EMPTIES)
        else {
            return linear;
        };
        // Corrections grow as the board fills.
        let margin = (70 - empties as Score) * parameters::LAZY_MARGIN.get();
        if linear + margin <= alpha {
            (linear + margin).min(EVAL_LIMIT)
        } else if linear - margin >= beta {
            (linear - margin).max(-EVAL_LIMIT)
        } else {
            self.corrected(network, node, [moves, opponent_moves], linear)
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
    fn evaluate_without_a_move(&self, node: &Node, opponent_moves: u64) -> Score {
        if opponent_moves == 0 {
            return score::finished(node.board);
        }
        self.kernel.enter(
            #[inline(always)]
            || -self.evaluate_within(&node.pass(), opponent_moves, (-INFINITY, INFINITY)),
        )
    }
}
