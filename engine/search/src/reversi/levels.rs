//! Levels 1 to 9: a short search, then a softmax choice among the moves.

use fastrand::Rng;
use heibai_rules::reversi::{Board, Square};

use super::root::RootMove;
use super::score::{self, DISC};
use crate::Level;
use crate::request::LevelLimits;
use crate::softmax::softmax_choice;

/// How far below full strength a level plays.
#[derive(Clone, Copy)]
pub struct Skill {
    /// The node limit. One ply is always finished.
    nodes: u64,
    /// How many of the best moves it chooses among. The higher levels would hardly ever play the
    /// rest.
    choices: usize,
    /// A move that loses this many discs is played e times less often than the best one.
    temperature: f64,
    /// It leaves the opening book after this many moves.
    book_plies: u32,
}

/// Tuned by matches, so that each level scores about 80% against the one below.
#[rustfmt::skip]
const SKILLS: [Skill; 9] = [
    Skill { nodes: 1,       choices: 64, temperature: 18.0, book_plies: 0 },
    Skill { nodes: 1,       choices: 64, temperature: 6.8,  book_plies: 0 },
    Skill { nodes: 100,     choices: 64, temperature: 4.5,  book_plies: 2 },
    Skill { nodes: 400,     choices: 64, temperature: 2.7,  book_plies: 4 },
    Skill { nodes: 1_500,   choices: 64, temperature: 1.7,  book_plies: 6 },
    Skill { nodes: 6_000,   choices: 64, temperature: 1.2,  book_plies: 8 },
    Skill { nodes: 14_000,  choices: 5,  temperature: 0.85, book_plies: 10 },
    Skill { nodes: 38_000,  choices: 3,  temperature: 0.45, book_plies: 14 },
    Skill { nodes: 180_000, choices: 2,  temperature: 0.2,  book_plies: 60 },
];

impl Skill {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        SKILLS.get(usize::from(level.get() - 1)).copied()
    }

    pub fn level_limits(self) -> LevelLimits {
        LevelLimits { nodes: self.nodes, choices: self.choices }
    }

    pub fn uses_book_at(self, board: Board) -> bool {
        board.empty_count() + self.book_plies > Board::START.empty_count()
    }

    /// Samples one of the moves, which come best first. The more a move loses, the rarer it is.
    pub fn choose(self, ranked: &[RootMove], rng: &mut Rng) -> Square {
        let loss = |root_move: &RootMove| {
            let lost =
                score::on_disc_scale(ranked[0].score) - score::on_disc_scale(root_move.score);
            f64::from(lost) / f64::from(DISC) / self.temperature
        };
        softmax_choice(ranked, loss, rng).square
    }
}
