//! Levels 1 to 9: few playouts, then a choice that may stray from the best.

use fastrand::Rng;

use super::analysis::RootMove;
use super::board::Board;
use super::tactics::Safety;
use super::vertex::Vertex;
use crate::Level;
use crate::grading::graded_choice;
use crate::request::Restraint;

/// How far below full strength a level plays.
#[derive(Clone, Copy)]
pub struct Handicap {
    playouts: u64,
    /// A move's chance is its merit to the power of one over this.
    sloppiness: f64,
}

/// Each level beats the one below on 9x9: the scores are in docs/benchmarks.md.
#[rustfmt::skip]
const HANDICAPS: [Handicap; 9] = [
    Handicap { playouts: 1,     sloppiness: 3.0 },
    Handicap { playouts: 1,     sloppiness: 1.7 },
    Handicap { playouts: 1,     sloppiness: 1.1 },
    Handicap { playouts: 1,     sloppiness: 0.6 },
    Handicap { playouts: 40,    sloppiness: 0.4 },
    Handicap { playouts: 150,   sloppiness: 0.3 },
    Handicap { playouts: 450,   sloppiness: 0.25 },
    Handicap { playouts: 1_400, sloppiness: 0.2 },
    Handicap { playouts: 5_000, sloppiness: 0.1 },
];

/// A move's merit is its visits, plus its prior at the worth of this many.
const PRIOR_VISITS: f32 = 20.0;
/// Even a beginner should see that the game is over.
const CLOSING_PLAYOUTS: u64 = 200;

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        HANDICAPS.get(usize::from(level.get() - 1)).copied()
    }

    pub fn restraint(self, is_closing: bool) -> Restraint {
        let nodes = if is_closing { self.playouts.max(CLOSING_PLAYOUTS) } else { self.playouts };
        Restraint { nodes, choices: usize::MAX }
    }

    /// Draws one of the moves, which come best first. It passes only if that is best.
    pub fn choose(self, board: &Board, ranked: &[RootMove], rng: &mut Rng) -> Vertex {
        let is_sane =
            |it: &&RootMove| it.vertex != Vertex::PASS && board.safety(it.vertex) < Safety::Waste;
        let options: Vec<_> = ranked.iter().filter(is_sane).collect();
        if ranked[0].vertex == Vertex::PASS || options.is_empty() {
            return ranked[0].vertex;
        }
        let merit = |it: &RootMove| f64::from(it.visits as f32 + PRIOR_VISITS * it.prior);
        let top = options.iter().map(|it| merit(it)).fold(0.0, f64::max);
        graded_choice(&options, |it| (top / merit(it)).ln() / self.sloppiness, rng).vertex
    }
}
