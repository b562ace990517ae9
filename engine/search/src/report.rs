//! What a search tells its caller.

use std::time::Duration;

use heibai_rules::Move;

/// One line of play, as judged by a finished iteration.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Plies looked ahead.
    pub depth: u32,
    /// 1 for the best line, 2 for the next best, and so on.
    pub rank: usize,
    /// The mover's score: hundredths of a disc, or the raw value in the classic style.
    pub centi: i32,
    /// Whether the score is proved.
    pub exact: bool,
    /// Positions visited since the search began.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// The expected moves, passes included.
    pub line: Vec<Move>,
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
