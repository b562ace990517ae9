//! What a search tells its caller.

use std::time::Duration;

use heibai_rules::Move;

use crate::budget::Budget;

/// One line of play, as judged by a finished iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Plies looked ahead.
    pub depth: u32,
    /// 1 for the best line, 2 for the next best, and so on.
    pub rank: usize,
    /// The mover's score: hundredths of a disc in Reversi, and 200 times the logarithm of the odds
    /// of winning in Gomoku. The classic style gives its raw value.
    pub centi: i32,
    /// The plies to a five that cannot be stopped: negative if the opponent makes it.
    pub mate: Option<i32>,
    /// Whether the score is proved.
    pub exact: bool,
    /// Positions visited since the search began.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// The expected moves, passes included.
    pub line: Vec<Move>,
}

impl Report {
    /// The best line with an unproved score and no depth, at this point of the budget.
    pub(crate) fn estimate(centi: i32, line: Vec<Move>, budget: &Budget) -> Self {
        let (nodes, elapsed) = (budget.nodes(), budget.elapsed());
        Self { depth: 0, rank: 1, centi, mate: None, exact: false, nodes, elapsed, line }
    }
}

/// The proved value of a Reversi position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The mover's final margin in discs, with empty squares going to the winner.
    pub score: i32,
    /// A move that achieves it, or `None` if the game is over.
    pub best: Option<Move>,
    /// Positions visited.
    pub nodes: u64,
}
