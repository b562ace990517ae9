//! Levels 1 to 9: a short search, then a choice that may give something away.

use fastrand::Rng;
use heibai_rules::reversi::{Board, Square};

use super::root::RootMove;
use super::score::{self, DISC};
use crate::Level;
use crate::grading::graded_choice;

/// How far below full strength a level plays.
#[derive(Clone, Copy)]
pub struct Handicap {
    /// The most that it searches. One ply is always finished.
    pub nodes: u64,
    /// A move that loses this many discs is played e times less often than the best one.
    sloppiness: f64,
    /// It leaves the opening book after this many moves.
    book_plies: u32,
}

/// Tuned by matches, so that each level scores about 75% against the one below.
const HANDICAPS: [Handicap; 9] = [
    Handicap { nodes: 1, sloppiness: 24.0, book_plies: 0 },
    Handicap { nodes: 1, sloppiness: 9.0, book_plies: 0 },
    Handicap { nodes: 1, sloppiness: 5.0, book_plies: 2 },
    Handicap { nodes: 100, sloppiness: 3.2, book_plies: 4 },
    Handicap { nodes: 400, sloppiness: 2.2, book_plies: 6 },
    Handicap { nodes: 2_000, sloppiness: 1.5, book_plies: 8 },
    Handicap { nodes: 10_000, sloppiness: 1.0, book_plies: 10 },
    Handicap { nodes: 60_000, sloppiness: 0.6, book_plies: 14 },
    Handicap { nodes: 400_000, sloppiness: 0.25, book_plies: 60 },
];

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        HANDICAPS.get(usize::from(level.get() - 1)).copied()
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
