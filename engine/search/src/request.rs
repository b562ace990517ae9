//! What a game's search is given, and the policy that all games apply to it.

use std::thread;

use fastrand::Rng;

use crate::budget::Budget;
use crate::table::Table;
use crate::{Limits, Report, Settings, Stop};

/// On a clock, a forced move is only searched this deep, to have a score to show.
const FORCED_MOVE_DEPTH: u32 = 4;

/// Each takes about a quarter of a megabyte, which the size of the table does not cover.
const MOST_THREADS: usize = 128;

/// Everything that a game's search is given besides the position.
pub struct Request<'a> {
    pub settings: &'a Settings,
    pub limits: &'a Limits,
    pub stop: &'a Stop,
    pub table: &'a Table,
    /// The size of `Hash`, for a search that has memory of its own in place of the table.
    pub hash_bytes: usize,
    pub rng: &'a mut Rng,
    /// Takes a line of any rank, and passes on those that the caller asked for.
    pub report: &'a mut dyn FnMut(&Report),
}

/// The limits that a level below full strength puts on a search.
#[derive(Clone, Copy)]
pub struct LevelLimits {
    /// The node limit.
    pub nodes: u64,
    /// How many of the best moves it chooses among.
    pub choices: usize,
}

/// The threads and the number of principal variations of a search.
pub struct Effort {
    pub threads: usize,
    /// How many of the best moves need a true score.
    pub ranks: usize,
}

impl Request<'_> {
    /// `moves_to_go` is how many of the mover's turns the time left must last for.
    pub fn budget(&self, moves_to_go: u32) -> Budget {
        Budget::new(self.limits, self.settings.move_overhead, moves_to_go, self.stop)
    }

    pub fn depth(&self, is_forced: bool) -> u32 {
        let depth = self.limits.depth.unwrap_or(u32::MAX);
        if is_forced && self.limits.clock.is_some() { depth.min(FORCED_MOVE_DEPTH) } else { depth }
    }

    /// Whether the caller wants to know about the position, more than to get a move.
    pub fn is_analysis(&self) -> bool {
        self.limits.infinite || self.settings.multi_pv > 1 || !self.limits.search_moves.is_empty()
    }

    pub fn may_use_book(&self) -> bool {
        self.settings.own_book && !self.is_analysis()
    }

    /// Applies a level to the budget. A level keeps to one thread, to be the same on every machine.
    pub fn effort(&self, level_limits: Option<LevelLimits>, budget: &mut Budget) -> Effort {
        let ranks = self.settings.multi_pv.max(1);
        let Some(LevelLimits { nodes, choices }) = level_limits else {
            return Effort { threads: useful_threads(self.settings.threads), ranks };
        };
        budget.cap_nodes(nodes);
        Effort { threads: 1, ranks: ranks.max(choices) }
    }
}

/// Threads beyond the cores only get in each other's way, and delay a stop.
fn useful_threads(wanted: usize) -> usize {
    if wanted <= 2 {
        return wanted;
    }
    let cores = thread::available_parallelism().map_or(wanted, usize::from);
    wanted.min(cores.clamp(2, MOST_THREADS))
}
