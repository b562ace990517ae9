//! What `heibai-train` needs of the search. It follows the search's insides, and is not stable.

use fastrand::Rng;
use heibai_rules::Color;

use super::analysis::Analysis;
pub use super::book::{BOOK_HEADER, book_line, replies_in};
pub use super::cell::Cell;
pub use super::field::Field;
use super::net::{Evaluator, PROMISE_UNIT, danger, distance_class};
pub use super::net::{
    Model, ModelError, Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout, net_of,
    pattern_rows,
};
pub use super::openings::random_opening;
use super::patterns::{BLANK, PatternId};
pub use super::score::{ODDS_UNIT, SURE, Score};
use super::tactics::Verdict;
use super::worker::Resources;
pub use super::worker::RootMove;
use crate::analyst;
use crate::budget::Budget;
use crate::grading::graded_choice;

/// Searches with any model, on one thread. The mover must have a move.
pub type Analyst<'a> = analyst::Analyst<'a, Model>;

impl Analyst<'_> {
    /// The best `ranks` moves after about so many nodes, the best first.
    pub fn rank(&mut self, field: &Field, nodes: u64, ranks: usize) -> Vec<RootMove> {
        self.table.start_search(u64::MAX);
        let mut budget = Budget::unlimited();
        budget.cap_nodes(nodes);
        let resources =
            Resources { model: self.model, table: &self.table, budget: &budget, path: self.path };
        Analysis { ranks, ..Analysis::new(resources, field) }.run()
    }

    /// The network's opinion of a position.
    pub fn estimate(&self, field: &Field) -> Score {
        self.evaluator(field).estimate(field)
    }

    /// A move of an open position, drawn by its promise alone. More `heat` evens out the chances.
    pub fn whim(&self, field: &Field, heat: f64, rng: &mut Rng) -> Option<Cell> {
        let mut rated = Vec::new();
        self.evaluator(field)
            .rate(field, field.candidates(), |cell, promise| rated.push((cell, promise)));
        let highest = rated.iter().map(|&(_, promise)| promise).max()?;
        let lag = |&(_, promise): &(Cell, i32)| {
            f64::from(highest - promise) / f64::from(PROMISE_UNIT) / heat
        };
        Some(graded_choice(&rated, lag, rng).0)
    }

    fn evaluator(&self, field: &Field) -> Evaluator<'_> {
        Evaluator::new(self.model.network(field.rules()), self.path)
    }
}

/// Where a game stands for the side to move, without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The game is as good as over, with this many half points for the mover.
    Settled(u8),
    /// Only one move holds off a five.
    Forced(Cell),
    /// There is a choice to make.
    Open,
}

/// What the network is given of an open position.
pub struct Inputs {
    /// The side to move.
    pub mover: Color,
    /// Chooses the hidden layer's bias.
    pub danger: usize,
    /// The patterns of each empty point that is a candidate or has a line that is not blank.
    pub points: Vec<[PatternId; 4]>,
    /// The first points are the candidates. For each, its cell and its classes of recency.
    pub candidates: Vec<(Cell, [u8; 2])>,
}

impl Field {
    /// Where the game stands.
    pub fn standing(&self) -> Standing {
        match self.verdict() {
            Verdict::Won(..) => Standing::Settled(2),
            Verdict::Lost => Standing::Settled(0),
            Verdict::Forced(block) => Standing::Forced(block),
            Verdict::Open if !self.candidates().is_empty() => Standing::Open,
            Verdict::Open => Standing::Settled(u8::from(!self.is_threatened())),
        }
    }

    /// The greedy style's move. The mover must have one.
    pub fn greedy_move(&self, rng: &mut Rng) -> Cell {
        super::greedy::rank(self, self.candidates(), rng)[0]
    }

    /// What the network is given.
    pub fn inputs(&self) -> Inputs {
        let (candidates, recent) = (self.candidates(), self.recent());
        let patterns = |cell| self.spot(cell).patterns();
        let others =
            (self.empties() - candidates).iter().map(patterns).filter(|&ids| ids != [BLANK; 4]);
        let with_recency = |cell| (cell, recent.map(|earlier| distance_class(cell, earlier) as u8));
        Inputs {
            mover: self.mover(),
            danger: danger(self),
            points: candidates.iter().map(patterns).chain(others).collect(),
            candidates: candidates.iter().map(with_recency).collect(),
        }
    }
}
