//! Openings for matches: a few random stones that happen to leave the game level.

use fastrand::Rng;
use heibai_rules::{CodePath, Game, Move, Point, Variant};

use super::field::Field;
use super::net::Model;
use super::score::Score;
use super::training::Analyst;

/// Enough that thousands of openings hold no two alike, and too few for a five.
const STONES: std::ops::RangeInclusive<usize> = 4..=8;

/// The stones lie in a square this wide, anywhere on the board.
const SPREAD: u8 = 7;

/// An opening must be within each limit after so many nodes. The short searches save time.
const TESTS: [(u64, Score); 3] = [(1, 150), (1000, 100), (12_000, 60)];

pub fn balanced_opening(variant: Variant, rng: &mut Rng, path: CodePath) -> Game {
    let mut analyst = Analyst::new(Model::embedded(), 1 << 20, path);
    // On a board where level openings are rare, the limits give way little by little.
    for leeway in 0.. {
        let game = random_opening(variant, rng.usize(STONES), rng);
        let field = Field::of(&game);
        let mut score = |nodes| analyst.rank(&field, nodes, 1)[0].score;
        if TESTS.iter().all(|&(nodes, limit)| score(nodes).abs() <= limit + leeway / 8) {
            return game;
        }
    }
    Game::new(variant)
}

/// A game of up to eight random moves, close to each other.
pub fn random_opening(variant: Variant, stones: usize, rng: &mut Rng) -> Game {
    let spread = SPREAD.min(variant.size());
    let [left, top] = [(); 2].map(|()| rng.u8(..=variant.size() - spread));
    let mut game = Game::new(variant);
    while game.moves().len() < stones {
        // A refused point is drawn again.
        let _ = game.play(Move::Place(Point::new(left + rng.u8(..spread), top + rng.u8(..spread))));
    }
    game
}
