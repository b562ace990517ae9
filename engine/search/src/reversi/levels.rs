//! Levels 1 to 9: a short search, then a choice that may give something away.

use fastrand::Rng;
use heibai_rules::reversi::{Board, Square};

use super::root::RootMove;
use super::score::{self, DISC};
use crate::Level;
use crate::grading::graded_choice;
use crate::request::Restraint;

/// How far below full strength a level plays.
#[derive(Clone, Copy)]
pub struct Handicap {
    /// The most that it searches. One ply is always finished.
    nodes: u64,
    /// It draws among this many of the best moves. Careful levels would hardly ever play the rest.
    choices: usize,
    /// A move that loses this many discs is played e times less often than the best one.
    sloppiness: f64,
    /// It leaves the opening book after this many moves.
    book_plies: u32,
}

/// Tuned by matches, so that each level scores about 80% against the one below.
#[rustfmt::skip]
const HANDICAPS: [Handicap; 9] = [
    Handicap { nodes: 1,       choices: 64, sloppiness: 18.0, book_plies: 0 },
    Handicap { nodes: 1,       choices: 64, sloppiness: 6.8,  book_plies: 0 },
    Handicap { nodes: 100,     choices: 64, sloppiness: 4.5,  book_plies: 2 },
    Handicap { nodes: 400,     choices: 64, sloppiness: 2.7,  book_plies: 4 },
    Handicap { nodes: 1_500,   choices: 64, sloppiness: 1.7,  book_plies: 6 },
    Handicap { nodes: 6_000,   choices: 64, sloppiness: 1.2,  book_plies: 8 },
    Handicap { nodes: 14_000,  choices: 5,  sloppiness: 0.85, book_plies: 10 },
    Handicap { nodes: 50_000,  choices: 3,  sloppiness: 0.45, book_plies: 14 },
    Handicap { nodes: 240_000, choices: 2,  sloppiness: 0.2,  book_plies: 60 },
];

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        HANDICAPS.get(usize::from(level.get() - 1)).copied()
    }

    pub fn restraint(self) -> Restraint {
        Restraint { nodes: self.nodes, choices: self.choices }
    }

    pub fn knows_the_book_at(self, board: Board) -> bool {
        board.empty_count() + self.book_plies > Board::START.empty_count()
    }

    /// Draws one of the moves, which come best first. The more it loses, the rarer it is.
    pub fn choose(self, ranked: &[RootMove], rng: &mut Rng) -> Square {
        let loss = |root_move: &RootMove| {
            let lost =
                score::on_disc_scale(ranked[0].score) - score::on_disc_scale(root_move.score);
            f64::from(lost) / f64::from(DISC) / self.sloppiness
        };
        graded_choice(ranked, loss, rng).square
    }
}
