//! Ownership from games that a network's policy plays on from a position, and playouts finish.
//!
//! A small network cannot count a large group's eyes or liberties at a glance, and playouts miss
//! vital points. The policy finds those points, and playouts judge what is left.

use fastrand::Rng;
use heibai_neural::{Inference, Network, State, Symmetry};
use heibai_rules::{CodePath, Color, Game, Position};

use crate::budget::Budget;
use crate::go::board::Board;
use crate::go::model::Model;
use crate::go::ownership::Ownership;
use crate::go::playout::Playout;
use crate::go::tactics::Safety;
use crate::go::vertex::Vertex;
use crate::softmax::softmax_choice;

const ROLLOUTS: usize = 16;
const MOVES: usize = 30;
const PLAYOUTS_AFTER: u32 = 16;
const TEMPERATURE: f64 = 0.67;
const SEED: u64 = 1;

/// Black's ownership in reading order. Each side moves first in half of the rollouts.
pub fn ownership_by_rollouts(game: &Game, network: &Network, path: CodePath) -> Option<Vec<f32>> {
    // Under these rules, dead stones have to be captured.
    let variant = game.variant().with_rules("tromp-taylor").ok()?;
    let game = &Game::from_position(Position::from_fen(variant, &game.position().fen()).ok()?);
    let mut inference = Inference::new(network, path);
    let playout = &mut Playout::new(Model::embedded(), Rng::with_seed(SEED));
    let mut ownership = vec![0.0; variant.points().count()];
    for &first in Color::BOTH.iter().cycle().take(ROLLOUTS) {
        let (mut state, mut board) = (State::of(game)?, Board::of(game));
        state.forget_moves(first);
        board.turn.mover = first;
        for _ in 0..MOVES {
            let symmetry = Symmetry::ALL[playout.rng.usize(..Symmetry::ALL.len())];
            let policy = inference.evaluate(&state, symmetry, &|| false)?.policy;
            let vertex = sampled_move(&board, &policy, &mut playout.rng);
            state.play(board.grid.move_to(vertex));
            board.play(vertex);
            if state.is_over() {
                break;
            }
        }
        let owners = Ownership::estimate(&board, PLAYOUTS_AFTER, playout, &Budget::unlimited());
        for (sum, at) in ownership.iter_mut().zip(board.grid.vertices()) {
            *sum += owners.of(at, Color::Black) / ROLLOUTS as f32;
        }
    }
    Some(ownership)
}

/// As in a playout, no move fills an eye or is a useless self-atari, which keeps a seki alive.
fn sampled_move(board: &Board, policy: &[Option<f32>], rng: &mut Rng) -> Vertex {
    let all = board.grid.vertices().chain([Vertex::PASS]).zip(policy);
    let legal = all.filter_map(|(vertex, &prior)| Some((vertex, prior?)));
    let is_sound = |vertex| vertex == Vertex::PASS || board.safety(vertex) <= Safety::Sacrifice;
    let options: Vec<_> = legal.filter(|&(vertex, _)| is_sound(vertex)).collect();
    softmax_choice(&options, |&(_, prior)| -f64::from(prior).ln() / TEMPERATURE, rng).0
}
