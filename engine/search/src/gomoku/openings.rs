//! Balanced openings for matches: a few random stones that leave the game about even.

use fastrand::Rng;
use heibai_rules::{CodePath, Game, Move, Point, Variant};

use super::board::SearchBoard;
use super::net::Model;
use super::score::Score;
use super::training::ModelSearcher;

/// Enough that thousands of openings hold no two alike, and too few for a five.
const STONES: std::ops::RangeInclusive<usize> = 4..=8;

/// The stones lie in a square this wide, anywhere on the board.
const SPREAD: u8 = 7;

/// An opening's score must be within each limit after that many nodes. The short searches save
/// time.
const TESTS: [(u64, Score); 3] = [(1, 150), (1000, 100), (12_000, 60)];

pub fn balanced_opening(variant: Variant, rng: &mut Rng, path: CodePath) -> Game {
    let mut searcher = ModelSearcher::new(Model::embedded(), 1 << 20, path);
    // The limits widen with each try, for boards on which balanced openings are rare.
    for tries in 0.. {
        let game = random_opening(variant, rng.usize(STONES), rng);
        let board = SearchBoard::of(&game);
        let mut score = |nodes| searcher.rank(&board, nodes, 1)[0].score;
        if TESTS.iter().all(|&(nodes, limit)| score(nodes).abs() <= limit + tries / 8) {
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
        // An illegal point is drawn again.
        let _ = game.play(Move::Place(Point::new(left + rng.u8(..spread), top + rng.u8(..spread))));
    }
    game
}
