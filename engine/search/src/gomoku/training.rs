//! The parts of the search that `heibai-train` uses. They are not a stable interface.

use fastrand::Rng;
use heibai_rules::Color;
use heibai_rules::gomoku::Direction;

pub use super::board::SearchBoard;
pub use super::book::{BOOK_HEADER, book_line, replies_in};
pub use super::cell::Cell;
use super::deepening::Deepening;
use super::history::History;
use super::net::{Evaluator, LOGIT_UNIT, contexts, distance_class, knight_patterns};
pub use super::net::{
    HIDDEN, Hidden, Model, ModelError, Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout,
    net_of, pattern_rows, relu,
};
pub use super::openings::random_opening;
pub use super::patterns::BLANK;
use super::patterns::PatternId;
pub use super::score::{MAX_EVAL, ODDS_UNIT, Score};
use super::tactics::Status;
pub use super::worker::RootMove;
use super::worker::{Resources, Worker};
use crate::budget::Budget;
use crate::model_searcher;
use crate::softmax::softmax_choice;

/// Searches with any model, on one thread. The mover must have a move.
pub type ModelSearcher<'a> = model_searcher::ModelSearcher<'a, Model>;

impl ModelSearcher<'_> {
    /// The best `ranks` moves after about so many nodes, the best first.
    pub fn rank(&mut self, board: &SearchBoard, nodes: u64, ranks: usize) -> Vec<RootMove> {
        self.table.start_search(u64::MAX);
        let mut budget = Budget::unlimited();
        budget.cap_nodes(nodes);
        let resources =
            Resources { model: self.model, table: &self.table, budget: &budget, path: self.path };
        Deepening { ranks, ..Deepening::new(resources, board) }.run()
    }

    /// The status of a game. A quick VCF decides it, as the search needs no evaluation then.
    pub fn game_status(&self, board: &SearchBoard) -> GameStatus {
        let has_vcf = || {
            let budget = &Budget::unlimited();
            let resources =
                Resources { model: self.model, table: &self.table, budget, path: self.path };
            Worker::new(resources, board.clone(), &mut History::default()).quick_vcf().is_some()
        };
        match board.status() {
            Status::Won(..) => GameStatus::Decided(2),
            Status::Lost => GameStatus::Decided(0),
            Status::Forced(block) => GameStatus::Forced(block),
            Status::Open if has_vcf() => GameStatus::Decided(2),
            Status::Open if !board.candidates().is_empty() => GameStatus::Open,
            Status::Open => GameStatus::Decided(u8::from(!board.is_threatened())),
        }
    }

    /// The static evaluation of a position.
    pub fn evaluate(&self, board: &SearchBoard) -> Score {
        self.evaluator(board).evaluate(board)
    }

    /// A move of an open position, sampled from the policy at this temperature.
    pub fn sample_policy(
        &self,
        board: &SearchBoard,
        temperature: f64,
        rng: &mut Rng,
    ) -> Option<Cell> {
        let mut rated = Vec::new();
        self.evaluator(board)
            .rate(board, board.candidates(), |cell, logit| rated.push((cell, logit)));
        let highest = rated.iter().map(|&(_, logit)| logit).max()?;
        let gap = |&(_, logit): &(Cell, i32)| {
            f64::from(highest - logit) / f64::from(LOGIT_UNIT) / temperature
        };
        Some(softmax_choice(&rated, gap, rng).0)
    }

    fn evaluator(&self, board: &SearchBoard) -> Evaluator<'_> {
        Evaluator::new(self.model.network(board.rules()), board.grid().variant(), self.path)
    }
}

/// The static status of a game for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
    /// The game is decided, with this many half points for the mover.
    Decided(u8),
    /// Only one move blocks a five.
    Forced(Cell),
    /// There is a choice to make.
    Open,
}

/// The network's inputs for an open position.
pub struct Inputs {
    /// The side to move.
    pub mover: Color,
    /// The rows of the hidden layer's biases.
    pub contexts: [usize; 3],
    /// The patterns of each empty point that is a candidate or has one that is not blank.
    pub points: Vec<[PatternId; 5]>,
    /// The first points are the candidates. Each has its cell and its distance classes.
    pub candidates: Vec<(Cell, [u8; 2])>,
}

impl SearchBoard {
    /// The greedy style's move. The mover must have one.
    pub fn greedy_move(&self, rng: &mut Rng) -> Cell {
        super::greedy::rank(self, self.candidates(), rng)[0]
    }

    /// The network's inputs.
    pub fn inputs(&self) -> Inputs {
        let (candidates, recent) = (self.candidates(), self.recent());
        let knights = knight_patterns(self);
        let patterns = |cell: Cell| {
            let [a, b, c, d] = Direction::ALL.map(|direction| self.state(cell).pattern(direction));
            [a, b, c, d, knights[cell.index()]]
        };
        let others =
            (self.empties() - candidates).iter().map(patterns).filter(|&ids| ids != [BLANK; 5]);
        let with_distances =
            |cell| (cell, recent.map(|earlier| distance_class(cell, earlier) as u8));
        Inputs {
            mover: self.mover(),
            contexts: contexts(self),
            points: candidates.iter().map(patterns).chain(others).collect(),
            candidates: candidates.iter().map(with_distances).collect(),
        }
    }
}
