//! Positions and searches that several test files use.

use fastrand::Rng;
use heibai_rules::reversi::{self, Board, Squares};
use heibai_rules::{Color, Game, Move, Position, Variant};
use heibai_search::reversi_training::random_move;
use heibai_search::{Limits, Report, Searcher, Stop};

/// Boards from seeded random play, with this many empty squares unless the game ended sooner.
pub fn boards(empties: u32) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(empties.into());
    std::iter::repeat_with(move || {
        let mut board = Board::START;
        while board.empty_count() > empties && !board.is_over() {
            board = random_move(board, &mut rng).map_or(board.pass(), |square| board.play(square));
        }
        board
    })
}

/// The same, where the mover has a move.
pub fn playable_boards(empties: u32) -> impl Iterator<Item = Board> {
    boards(empties).filter(|board| board.moves() != 0)
}

pub fn position(board: Board) -> reversi::Position {
    reversi::Position::new(board, Color::Black)
}

pub fn game(board: Board) -> Game {
    Game::from_position(Position::Reversi(position(board)))
}

pub fn game_from_fen(fen: &str) -> Game {
    Game::from_position(Position::from_fen(Variant::default(), fen).unwrap())
}

pub fn depth(plies: u32) -> Limits {
    Limits::default().with_depth(plies)
}

pub fn nodes(nodes: u64) -> Limits {
    Limits::default().with_nodes(nodes)
}

pub fn among(moves: Vec<Move>, mut limits: Limits) -> Limits {
    limits.search_moves = moves;
    limits
}

pub fn infinite() -> Limits {
    let mut limits = Limits::default();
    limits.infinite = true;
    limits
}

pub fn search(
    searcher: &mut Searcher,
    game: &Game,
    limits: &Limits,
) -> (Option<Move>, Vec<Report>) {
    let mut reports = Vec::new();
    let best = searcher.search(game, limits, &Stop::default(), &mut |r| reports.push(r.clone()));
    (best, reports)
}

/// Plain minimax with no pruning, in which a pass costs no depth.
pub fn minimax(
    board: Board,
    depth: u32,
    finished: &impl Fn(Board) -> i32,
    leaf: &mut impl FnMut(Board) -> i32,
) -> i32 {
    if board.is_over() {
        return finished(board);
    }
    if board.moves() == 0 {
        return -minimax(board.pass(), depth, finished, leaf);
    }
    if depth == 0 {
        return leaf(board);
    }
    let values =
        Squares(board.moves()).map(|at| -minimax(board.play(at), depth - 1, finished, leaf));
    values.max().unwrap()
}

pub fn perfect_margin(board: Board) -> i32 {
    minimax(board, 64, &Board::final_margin, &mut |_| unreachable!("the game ends first"))
}
