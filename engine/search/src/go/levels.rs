//! Levels 1 to 9 without a network: few playouts, then a move sampled with a temperature.

use fastrand::Rng;

use super::board::Board;
use super::root::RootMove;
use super::tactics::Safety;
use super::vertex::Vertex;
use crate::Level;
use crate::request::LevelLimits;
use crate::softmax::softmax_choice;

/// How far below full strength a level plays.
#[derive(Clone, Copy)]
pub struct Skill {
    playouts: u64,
    /// A move's probability is proportional to its weight to the power `1 / temperature`.
    temperature: f64,
}

/// Each level beats the one below on 9x9.
#[rustfmt::skip]
const SKILLS: [Skill; 9] = [
    Skill { playouts: 1,     temperature: 3.0 },
    Skill { playouts: 1,     temperature: 1.7 },
    Skill { playouts: 1,     temperature: 1.1 },
    Skill { playouts: 1,     temperature: 0.6 },
    Skill { playouts: 40,    temperature: 0.4 },
    Skill { playouts: 150,   temperature: 0.3 },
    Skill { playouts: 450,   temperature: 0.25 },
    Skill { playouts: 1_400, temperature: 0.2 },
    Skill { playouts: 5_000, temperature: 0.1 },
];

/// A move's weight is its visits plus its prior times this.
const PRIOR_VISITS: f32 = 20.0;
/// The fewest playouts once the borders are closed, so that every level sees the game is over.
const CLOSING_PLAYOUTS: u64 = 200;

impl Skill {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        SKILLS.get(usize::from(level.get() - 1)).copied()
    }

    pub fn level_limits(self, is_closing: bool) -> LevelLimits {
        let nodes = if is_closing { self.playouts.max(CLOSING_PLAYOUTS) } else { self.playouts };
        LevelLimits { nodes, choices: usize::MAX }
    }

    /// Samples one of the moves, which come best first. It passes only if the pass is best.
    pub fn choose(self, board: &Board, ranked: &[RootMove], rng: &mut Rng) -> Vertex {
        let is_sane = |it: &&RootMove| {
            it.vertex != Vertex::PASS && board.safety(it.vertex) < Safety::BadSelfAtari
        };
        let options: Vec<_> = ranked.iter().filter(is_sane).collect();
        if ranked[0].vertex == Vertex::PASS || options.is_empty() {
            return ranked[0].vertex;
        }
        let weight = |it: &RootMove| f64::from(it.visits as f32 + PRIOR_VISITS * it.prior);
        let top = options.iter().map(|it| weight(it)).fold(0.0, f64::max);
        softmax_choice(&options, |it| (top / weight(it)).ln() / self.temperature, rng).vertex
    }
}
