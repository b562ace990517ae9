//! What `heibai-train` needs of the search. It follows the search's insides, and is not stable.

use heibai_rules::reversi::Board;

use super::analysis::{Analysis, iterations};
pub use super::book::{Book, BookEntry};
use super::entry::Draft;
use super::eval::Features;
pub use super::eval::patterns::GROUPS;
use super::eval::patterns::{ALL_GROUPS, FOLDING};
pub use super::eval::{MOBILITIES, Model, ModelError, PHASES, PhaseWeights, phase_of};
pub use super::openings::random_move;
pub use super::probcut::ErrorModel;
use super::probcut::Selectivity;
pub use super::root::RootMove;
pub use super::score::{DISC, Score, on_disc_scale};
use super::worker::Resources;
use crate::analyst;
use crate::budget::Budget;

/// For each group of squares, where its shape's weights start in [`PhaseWeights::patterns`].
pub fn first_weights() -> [usize; GROUPS] {
    FOLDING.first_weight
}

/// For each group of squares, which of its shape's weights a board selects.
pub fn selected_weights(board: Board) -> [u16; GROUPS] {
    let (features, numbers) = (Features::of(board).0, &FOLDING.weight_in_shape);
    std::array::from_fn(|i| numbers[ALL_GROUPS[i].centre.wrapping_add_signed(features[i].into())])
}

/// Searches with any model, on one thread. The mover must have a move.
pub type Analyst<'a> = analyst::Analyst<'a, Model>;

impl Analyst<'_> {
    /// The best move as the engine finds it at this depth: exact if that reaches the end.
    pub fn search(&mut self, board: Board, depth: u32) -> RootMove {
        self.rank(board, depth, 1)[0]
    }

    /// The best `ranks` moves, the best first.
    pub fn rank(&mut self, board: Board, depth: u32, ranks: usize) -> Vec<RootMove> {
        self.run(board, &iterations(board, depth), ranks)
    }

    /// The score of a search that ProbCut does not prune. At depth 0 that is the evaluation.
    pub fn unpruned_score(&mut self, board: Board, depth: u32) -> Score {
        if depth == 0 {
            let phase = self.model.phase(board.empty_count());
            return phase.evaluate(&Features::of(board), board.moves(), board.pass().moves());
        }
        self.run(board, &[Draft { depth, selectivity: Selectivity::Exact }], 1)[0].score
    }

    fn run(&mut self, board: Board, iterations: &[Draft], ranks: usize) -> Vec<RootMove> {
        self.table.start_search(u64::MAX);
        let resources =
            Resources { model: self.model, table: &self.table, budget: &Budget::unlimited() };
        self.path.run(Analysis { ranks, ..Analysis::new(resources, board, iterations) })
    }
}
