//! Balanced openings for matches: random moves that leave the game about even.

use fastrand::Rng;
use heibai_rules::reversi::{Board, Square, Squares};
use heibai_rules::{CodePath, Game, GameKind, Variant};

use super::eval::Model;
use super::score::{DISC, Score};
use super::training::ModelSearcher;

/// Long enough that thousands of openings hold no two alike.
const PLIES: usize = 12;

/// An opening's score must be within each limit at that depth. The shallow searches save time.
const TESTS: [(u32, Score); 3] = [(1, 4 * DISC), (4, 3 * DISC), (7, 2 * DISC)];

pub fn balanced_opening(rng: &mut Rng, path: CodePath) -> Game {
    let mut searcher = ModelSearcher::new(Model::embedded(), 256 << 10, path);
    loop {
        let Some((board, squares)) = random_play(PLIES, rng) else { continue };
        let mut game = Game::new(Variant::new(GameKind::Reversi));
        if TESTS.iter().all(|&(depth, limit)| searcher.search(board, depth).score.abs() <= limit)
            && squares.iter().all(|&square| game.play(square.into()).is_ok())
        {
            return game;
        }
    }
}

/// Random moves from the start and where they lead, unless someone is left without a move.
pub fn random_play(plies: usize, rng: &mut Rng) -> Option<(Board, Vec<Square>)> {
    let (mut board, mut squares) = (Board::START, Vec::new());
    for _ in 0..plies {
        let square = random_move(board, rng)?;
        squares.push(square);
        board = board.play(square);
    }
    (board.moves() != 0).then_some((board, squares))
}

/// A uniformly random legal move.
pub fn random_move(board: Board, rng: &mut Rng) -> Option<Square> {
    let count = board.moves().count_ones();
    Squares(board.moves()).nth(rng.u32(..count.max(1)) as usize)
}
