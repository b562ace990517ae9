//! The greedy style: a corner if there is one, or else the move that flips most.

use heibai_rules::reversi::{Board, Square, Squares};

use super::CORNERS;
use crate::Report;
use crate::budget::Budget;
use crate::request::Request;

/// Its reports give the mover's lead in discs after the move.
pub fn choose(board: Board, moves: u64, budget: &Budget, request: Request) -> Square {
    let lead_after = |square| {
        let after = board.play(square);
        after.opponent.count_ones() as i32 - after.mover.count_ones() as i32
    };
    let mut ranked: Vec<Square> = Squares(moves).collect();
    // The sort is stable, so ties stay in their shuffled order.
    request.rng.shuffle(&mut ranked);
    ranked.sort_by_key(|&square| (square.bit() & CORNERS == 0, -lead_after(square)));
    for (rank, &square) in (1..=request.settings.multi_pv.max(1)).zip(&ranked) {
        let report = Report::estimate(100 * lead_after(square), vec![square.into()], budget);
        (request.report)(&Report { depth: 1, rank, nodes: ranked.len() as u64, ..report });
    }
    ranked[0]
}
