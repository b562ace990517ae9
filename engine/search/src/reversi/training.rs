//! The parts of the search that `heibai-train` uses. They are not a stable interface.

use heibai_rules::reversi::{Board, Kernel, KernelTask, Portable, Square, Squares};

pub use super::book::{Book, BookEntry};
use super::candidates::Candidate;
use super::deepening::{Deepening, iterations};
use super::entry::Draft;
pub use super::eval::network::{
    CHANNELS, FloatNetwork, HIDDEN, Head, NETWORK_EMPTIES, Network, WIDTH,
};
pub use super::eval::network_inputs::{Inputs, ROTATIONS, ROWS};
pub use super::eval::patterns::INSTANCES;
use super::eval::patterns::{ALL_INSTANCES, WEIGHT_INDEX};
use super::eval::{Features, Node};
pub use super::eval::{MOBILITIES, Model, ModelError, PHASES, PhaseWeights, phase_of};
pub use super::openings::{random_move, random_play};
pub use super::probcut::ErrorModel;
use super::probcut::Selectivity;
pub use super::root::RootMove;
pub use super::score::{DISC, Score, on_disc_scale};
pub use super::solver::policy::{
    POLICY_WEIGHTS, Policy, PolicyInputs, REPLY_COST, weighted_mobility,
};
use super::worker::{Resources, Worker};
use crate::budget::Budget;
use crate::model_searcher;

/// For each pattern instance, where its pattern's weights start in [`PhaseWeights::patterns`].
pub fn first_weights() -> [usize; INSTANCES] {
    WEIGHT_INDEX.first_weight
}

/// For each pattern instance, which of its pattern's weights a board selects.
pub fn selected_weights(board: Board) -> [u16; INSTANCES] {
    let (features, numbers) = (Features::of(board).0, &WEIGHT_INDEX.weight_in_pattern);
    std::array::from_fn(|i| {
        numbers[ALL_INSTANCES[i].centre.wrapping_add_signed(features[i].into())]
    })
}

/// The score of a model's linear patterns alone. The mover must have a move.
#[inline(always)]
pub fn linear_score(model: &Model, board: Board) -> Score {
    let phase = model.phase(board.empty_count());
    phase.evaluate(&Features::of(board), board.moves(), board.pass().moves())
}

/// Searches with any model, on one thread. The mover must have a move.
pub type ModelSearcher<'a> = model_searcher::ModelSearcher<'a, Model>;

impl ModelSearcher<'_> {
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
            let resources =
                Resources { model: self.model, table: &self.table, budget: &Budget::unlimited() };
            return Worker::new(Portable, resources, None).evaluate(&Node::new(board));
        }
        self.run(board, &[Draft { depth, selectivity: Selectivity::Exact }], 1)[0].score
    }

    /// Lends `game` a search for the best move at a depth. It skips the shallower iterations and
    /// keeps its tables, which makes a game of very short searches several times as quick.
    pub fn with_quick_search<R>(&mut self, game: impl FnOnce(QuickSearch) -> R) -> R {
        self.table.start_search(u64::MAX);
        let resources =
            Resources { model: self.model, table: &self.table, budget: &Budget::unlimited() };
        self.path.run(QuickGame { resources, game })
    }

    /// Whether a move's exact margin is above an odd threshold, searched with empty tables.
    pub fn prove(&mut self, board: Board, square: Square, threshold: i32) -> Proof {
        self.table.forget();
        let resources =
            Resources { model: self.model, table: &self.table, budget: &Budget::unlimited() };
        self.path.run(MoveTest { resources, board, square, threshold })
    }

    fn run(&mut self, board: Board, iterations: &[Draft], ranks: usize) -> Vec<RootMove> {
        self.table.start_search(u64::MAX);
        let resources =
            Resources { model: self.model, table: &self.table, budget: &Budget::unlimited() };
        self.path.run(Deepening { ranks, ..Deepening::new(resources, board, iterations) })
    }
}

/// The result of testing a move.
pub struct Proof {
    /// Whether the move is above the threshold.
    pub cuts: bool,
    /// What the test cost.
    pub nodes: u64,
}

struct MoveTest<'a> {
    resources: Resources<'a>,
    board: Board,
    square: Square,
    threshold: i32,
}

impl KernelTask for MoveTest<'_> {
    type Output = Proof;

    fn run<K: Kernel>(self, kernel: K) -> Proof {
        let Self { resources, board, square, threshold } = self;
        let mut worker = Worker::new(kernel, resources, None);
        let margin = kernel.enter(
            #[inline(always)]
            || {
                let (node, candidate) = (Node::new(board), Candidate::new(kernel, board, square));
                worker.solve_after(&node, candidate, Draft::exact(board).one_ply_less(), -threshold)
            },
        );
        worker.meter.flush();
        let cuts = -margin.expect("the budget is unlimited") > threshold;
        Proof { cuts, nodes: resources.budget.nodes() }
    }
}

/// Finds the best move of a board at a depth.
pub type QuickSearch<'a> = &'a mut dyn FnMut(Board, u32) -> RootMove;

struct QuickGame<'a, F> {
    resources: Resources<'a>,
    game: F,
}

impl<R, F: FnOnce(QuickSearch) -> R> KernelTask for QuickGame<'_, F> {
    type Output = R;

    fn run<K: Kernel>(self, kernel: K) -> R {
        let (mut worker, mut moves) = (Worker::new(kernel, self.resources, None), Vec::new());
        (self.game)(&mut |board, depth| {
            let root = kernel.enter(
                #[inline(always)]
                || {
                    let root = Node::new(board);
                    moves.clear();
                    for square in Squares(kernel.moves(board)) {
                        let child = root.with_move(square, kernel.flips(board, square));
                        let score = worker.estimate_linear(&child, kernel.moves(child.board));
                        moves.push(RootMove { square, score });
                    }
                    root
                },
            );
            moves.sort_by_key(|root_move| -root_move.score);
            let draft = match Draft::exact(board) {
                exact if exact.depth <= depth => exact,
                _ => Draft { depth, selectivity: Selectivity::Percent60 },
            };
            worker.find_best(&root, &mut moves, draft).expect("the budget is unlimited");
            moves[0]
        })
    }
}
