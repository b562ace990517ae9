//! Each point's ownership, and its estimate by playouts from a position.

use fastrand::Rng;
use heibai_rules::{Color, Game};

use super::board::Board;
use super::dead_stones::dead_stones;
use super::model::Model;
use super::playout::Playout;
use super::vertex::{PerVertex, Vertex};
use crate::Judgement;
use crate::budget::Budget;

const SCORING_PLAYOUTS: u32 = 2000;
const SCORING_SEED: u64 = 1;

pub struct Ownership {
    /// From -1 for White's to 1 for Black's.
    owners: Box<PerVertex<f32>>,
}

impl Ownership {
    /// Each side moves first in half of the playouts. They stop early if the budget runs out.
    pub fn estimate(board: &Board, playouts: u32, playout: &mut Playout, budget: &Budget) -> Self {
        let (mut owners, mut done) = (Box::new(PerVertex::filled(0.0)), 0);
        let mut copy = Box::new(board.clone());
        while done < playouts && (done < 2 || budget.has_time()) {
            copy.copy_from(board);
            if done % 2 == 1 {
                copy.play(Vertex::PASS);
            }
            playout.run_by(&mut copy, Playout::choose);
            board.grid.vertices().for_each(|at| owners[at] += copy.owner(at) as f32);
            done += 1;
        }
        board.grid.vertices().for_each(|at| owners[at] /= done.max(1) as f32);
        Self { owners }
    }

    /// From a number for each point, in which Black's ownership is positive.
    pub fn from_reading_order(board: &Board, values: &[f32]) -> Self {
        let mut owners = Box::new(PerVertex::filled(0.0));
        board.grid.vertices().zip(values).for_each(|(at, &value)| owners[at] = value);
        Self { owners }
    }

    /// The ownership by which a game is scored. Given enough time, it depends only on the position.
    pub fn for_scoring(game: &Game, model: &Model, budget: &Budget) -> Self {
        let mut board = Board::of(game);
        (board.turn.mover, board.turn.ko) = (Color::Black, Vertex::PASS);
        board.turn.recent = [Vertex::PASS; 2];
        let playout = &mut Playout::new(model, Rng::with_seed(SCORING_SEED));
        Self::estimate(&board, SCORING_PLAYOUTS, playout, budget)
    }

    /// From -1 if the point is surely the opponent's to 1 if it is surely this side's.
    #[inline]
    pub fn of(&self, vertex: Vertex, color: Color) -> f32 {
        sign(color) * self.owners[vertex]
    }

    /// Black's expected area less White's.
    pub fn area_lead(&self, board: &Board) -> f32 {
        board.grid.vertices().map(|at| self.owners[at]).sum()
    }

    /// The number of unsettled points, each weighted by the uncertainty of its ownership.
    pub fn unsettled_points(&self, board: &Board) -> f32 {
        board.grid.vertices().map(|at| 1.0 - self.owners[at].abs()).sum()
    }
}

/// 1 for Black and -1 for White.
#[inline]
pub fn sign(color: Color) -> f32 {
    if color == Color::Black { 1.0 } else { -1.0 }
}

/// The dead stones and the ownership, by any model.
pub fn judge(game: &Game, model: &Model) -> Judgement {
    let (ownership, board) =
        (Ownership::for_scoring(game, model, &Budget::unlimited()), Board::of(game));
    let all_live = !game.variant().rules().has_dead_stones();
    Judgement {
        dead: if all_live { Vec::new() } else { dead_stones(&board, &ownership) },
        ownership: board.grid.vertices().map(|at| ownership.owners[at]).collect(),
    }
}
