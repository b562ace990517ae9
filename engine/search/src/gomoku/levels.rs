//! Levels 1 to 9: a short search of a few moves, then a choice that may give something away.

use fastrand::Rng;

use super::cell::Cell;
use super::field::Field;
use super::score::{self, Score};
use super::shape::Force;
use super::worker::RootMove;
use crate::Level;
use crate::grading::graded_choice;
use crate::request::Restraint;

/// How far below full strength a level plays.
#[derive(Clone, Copy)]
pub struct Handicap {
    /// The most that it searches. One ply is always finished.
    nodes: u64,
    /// How many of the best moves it chooses among.
    choices: usize,
    /// A move that loses this much is played e times less often than the best one.
    sloppiness: Score,
    /// Whether it always makes or blocks a five.
    sees_fives: bool,
}

const fn handicap(nodes: u64, choices: usize, sloppiness: Score, sees_fives: bool) -> Handicap {
    Handicap { nodes, choices, sloppiness, sees_fives }
}

/// Tuned by matches, so that each level scores about 75% against the one below.
const HANDICAPS: [Handicap; 9] = [
    handicap(1, 12, 780, false),
    handicap(1, 10, 500, false),
    handicap(1, 8, 390, true),
    handicap(1, 6, 210, true),
    handicap(1, 4, 80, true),
    handicap(600, 4, 60, true),
    handicap(1_900, 3, 45, true),
    handicap(5_500, 2, 30, true),
    handicap(24_000, 2, 15, true),
];

/// For the choice, a proved result counts as this much, and no estimate as more than half of it.
const DECIDED: Score = 1600;

impl Handicap {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        HANDICAPS.get(usize::from(level.get() - 1)).copied()
    }

    pub fn restraint(self) -> Restraint {
        Restraint { nodes: self.nodes, choices: self.choices }
    }

    /// The levels that search further than one ply know the book.
    pub fn knows_the_book(self) -> bool {
        self.nodes > 1
    }

    /// Draws one of the moves, which come best first. The more it loses, the rarer it is.
    pub fn choose(self, field: &Field, ranked: &[RootMove], rng: &mut Rng) -> Cell {
        let sides = [field.mover(), field.mover().opponent()];
        if self.sees_fives && sides.iter().any(|&color| field.tally(color).has(Force::Five)) {
            return ranked[0].cell;
        }
        // With a set seed, every game would otherwise go wrong on the same move.
        let rng = &mut Rng::with_seed(rng.u64(..) ^ field.key().check);
        let ranked = &ranked[..ranked.len().min(self.choices)];
        let loss = |root_move: &RootMove| f64::from(felt(ranked[0].score) - felt(root_move.score));
        graded_choice(ranked, |root_move| loss(root_move) / f64::from(self.sloppiness), rng).cell
    }
}

/// A near five is felt more than a distant one, so a won game gets finished.
fn felt(score: Score) -> Score {
    match score::mate_of(score) {
        Some(plies) => plies.signum() * (DECIDED / 2 + DECIDED * 2 / (plies.abs() + 2)),
        None => score.clamp(-DECIDED / 2, DECIDED / 2),
    }
}
