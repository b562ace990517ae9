//! The greedy style: take the most stones, or else save the most, or else play anywhere safe.

use fastrand::Rng;
use heibai_rules::{Game, Move};

use super::board::Board;
use super::root::root_moves;
use super::tactics::Safety;
use super::vertex::Vertex;
use crate::Report;
use crate::request::Request;

pub fn choose_move(game: &Game, request: Request) -> Move {
    let (board, budget) = (Board::of(game), request.budget(1));
    let ranked = rank(&board, &root_moves(game, &board, &request), request.rng);
    for (rank, &(vertex, taken)) in (1..).zip(&ranked) {
        let report =
            Report::estimate(100 * i32::from(taken), vec![board.grid.move_to(vertex)], &budget);
        (request.report)(&Report { depth: 1, rank, nodes: ranked.len() as u64, ..report });
    }
    board.grid.move_to(ranked[0].0)
}

/// The moves, best first, each with the stones that it takes. A pass comes before any self-atari.
fn rank(board: &Board, moves: &[Vertex], rng: &mut Rng) -> Vec<(Vertex, u16)> {
    let mover = board.turn.mover;
    let in_atari = |vertex, color| {
        let heads = board.chains_beside(vertex).into_iter();
        let heads =
            heads.filter(|&head| board.is(head, color) && board.liberties(head).count() == 1);
        heads.map(|head| board.chain_size(head)).sum::<u16>()
    };
    let merit = |vertex| match vertex {
        Vertex::PASS => (0, 0, 0),
        _ if board.safety(vertex) == Safety::Safe => {
            (in_atari(vertex, mover.opponent()), 1, in_atari(vertex, mover))
        }
        _ => (in_atari(vertex, mover.opponent()), -1, 0),
    };
    let mut ranked = moves.to_vec();
    // The sort is stable, so ties stay in their shuffled order.
    rng.shuffle(&mut ranked);
    ranked.sort_by_key(|&vertex| std::cmp::Reverse(merit(vertex)));
    ranked.into_iter().map(|vertex| (vertex, merit(vertex).0)).collect()
}
