//! Levels 1 to 9: a short search of a few moves, then a softmax choice among them.

use fastrand::Rng;

use super::board::SearchBoard;
use super::cell::Cell;
use super::score::{self, Score};
use super::shape::Threat;
use super::worker::RootMove;
use crate::Level;
use crate::request::LevelLimits;
use crate::softmax::softmax_choice;

/// How far below full strength a level plays.
#[derive(Clone, Copy)]
pub struct Skill {
    /// The node limit. One ply is always finished.
    nodes: u64,
    /// How many of the best moves it chooses among.
    choices: usize,
    /// A move that loses this much is played e times less often than the best one.
    temperature: Score,
    /// Whether it always makes or blocks a five.
    sees_fives: bool,
}

const fn skill(nodes: u64, choices: usize, temperature: Score, sees_fives: bool) -> Skill {
    Skill { nodes, choices, temperature, sees_fives }
}

/// Tuned by matches, so that each level scores about 75% against the one below.
const SKILLS: [Skill; 9] = [
    skill(1, 12, 780, false),
    skill(1, 10, 500, false),
    skill(1, 8, 430, true),
    skill(1, 6, 260, true),
    skill(1, 4, 120, true),
    skill(300, 4, 65, true),
    skill(800, 3, 54, true),
    skill(2_000, 2, 35, true),
    skill(5_500, 2, 20, true),
];

/// The scale of proved results in the choice. Evaluations are clamped to half of it.
const DECIDED: Score = 1600;

impl Skill {
    /// `None` at full strength.
    pub fn of(level: Level) -> Option<Self> {
        SKILLS.get(usize::from(level.get() - 1)).copied()
    }

    pub fn level_limits(self) -> LevelLimits {
        LevelLimits { nodes: self.nodes, choices: self.choices }
    }

    /// The levels that search further than one ply know the book.
    pub fn uses_book(self) -> bool {
        self.nodes > 1
    }

    /// Samples one of the moves, which come best first. The more a move loses, the rarer it is.
    pub fn choose(self, board: &SearchBoard, ranked: &[RootMove], rng: &mut Rng) -> Cell {
        let sides = [board.mover(), board.mover().opponent()];
        if self.sees_fives
            && sides.iter().any(|&color| board.threat_counts(color).has(Threat::Five))
        {
            return ranked[0].cell;
        }
        // With a set seed, every game would otherwise go wrong on the same move.
        let rng = &mut Rng::with_seed(rng.u64(..) ^ board.key().check);
        let ranked = &ranked[..ranked.len().min(self.choices)];
        let loss = |root_move: &RootMove| {
            f64::from(choice_score(ranked[0].score) - choice_score(root_move.score))
        };
        softmax_choice(ranked, |root_move| loss(root_move) / f64::from(self.temperature), rng).cell
    }
}

/// The score that the choice uses. A shorter win counts for more, so that a won game is finished.
fn choice_score(score: Score) -> Score {
    match score::mate_of(score) {
        Some(plies) => plies.signum() * (DECIDED / 2 + DECIDED * 2 / (plies.abs() + 2)),
        None => score.clamp(-DECIDED / 2, DECIDED / 2),
    }
}
