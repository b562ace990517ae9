//! What a search tells its caller.

use std::time::Duration;

use heibai_rules::{Move, Point};

use crate::budget::Budget;

/// One principal variation of a finished iteration.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Plies looked ahead. In Go, each depth doubles the visits of the one before.
    pub depth: u32,
    /// 1 for the best line, 2 for the next best, and so on.
    pub rank: usize,
    /// The mover's score: hundredths of a disc in Reversi and of a point in Go, and 200 times the
    /// logarithm of the odds of winning in Gomoku, where the classic style gives its raw value.
    pub centi: i32,
    /// The plies to a five that cannot be stopped: negative if the opponent makes it.
    pub mate: Option<i32>,
    /// Whether the score is proved.
    pub exact: bool,
    /// In Go, the mover's chance to win, from 0 to 1.
    pub win_rate: Option<f32>,
    /// In Go, the visits that began with this line's first move.
    pub visits: Option<u64>,
    /// In Go, the chance that the policy gave to this line's first move, from 0 to 1.
    pub prior: Option<f32>,
    /// With a Go network, the lower confidence bound of `win_rate`. It may be below 0.
    pub lower_bound: Option<f32>,
    /// With a Go network, the standard deviation of the final score, in points.
    pub score_deviation: Option<f32>,
    /// The search's mean ownership as in a [`Judgement`], if the settings ask for it.
    pub ownership: Option<Vec<f32>>,
    /// In Go, whether the mover is far enough behind to resign.
    pub hopeless: bool,
    /// Positions visited since the search began, or visits in Go.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// The expected moves, passes included.
    pub line: Vec<Move>,
}

impl Report {
    /// The best line with an unproved score and no depth, at this point of the budget.
    pub(crate) fn estimate(centi: i32, line: Vec<Move>, budget: &Budget) -> Self {
        Self {
            depth: 0,
            rank: 1,
            centi,
            mate: None,
            exact: false,
            win_rate: None,
            visits: None,
            prior: None,
            lower_bound: None,
            score_deviation: None,
            ownership: None,
            hopeless: false,
            nodes: budget.nodes(),
            elapsed: budget.elapsed(),
            line,
        }
    }
}

/// The dead stones and the ownership of a Go position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The stones that cannot escape capture, in reading order.
    pub dead: Vec<Point>,
    /// A number for each point in reading order, from -1 (surely White's) to 1 (surely Black's).
    pub ownership: Vec<f32>,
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
