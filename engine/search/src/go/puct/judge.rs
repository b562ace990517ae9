//! Ownership and dead stones, as a network sees them.

use heibai_neural::{Inference, Network, State, Symmetry};
use heibai_rules::{CodePath, Color, Game, Move, Point, Position, go};

use crate::Judgement;
use crate::go::ownership::sign;
use crate::go::passing::{LATE_UNSETTLED_SHARE, count_now};

/// A chain is dead if its own side's ownership of it (-1 to 1) is below this on average.
const DEAD_OWNERSHIP: f32 = -0.3;
/// The judge averages over as many symmetries as this much work for each point pays for.
const WORK_PER_POINT: usize = 8_000_000;

/// `None` if no network takes the board.
pub fn judge(game: &Game, network: &Network, path: CodePath) -> Option<Judgement> {
    let state = State::of(game)?;
    // Nobody is to move in a finished game, so each side is given the turn once.
    let with_turn = |color| {
        let mut state = state.clone();
        state.forget_moves(color);
        state
    };
    let states = if state.is_over() { Color::BOTH.map(with_turn).to_vec() } else { vec![state] };
    let symmetries = (WORK_PER_POINT / network.work_per_point()).clamp(1, Symmetry::ALL.len());
    let share = 1.0 / (states.len() * symmetries) as f32;

    let mut inference = Inference::new(network, path);
    let mut ownership = vec![0.0; game.variant().points().count()];
    for state in &states {
        for &symmetry in &Symmetry::ALL[..symmetries] {
            let seen = inference.evaluate(state, symmetry, &|| false)?.ownership;
            let weight = share * sign(state.to_move());
            ownership.iter_mut().zip(seen).for_each(|(sum, own)| *sum += weight * own);
        }
    }
    ownership.iter_mut().for_each(|own| *own = own.clamp(-1.0, 1.0));
    Some(Judgement { dead: dead_stones(game.position(), &ownership), ownership })
}

/// Both are in reading order, and the ownership is Black's.
pub fn dead_stones(position: &Position, ownership: &[f32]) -> Vec<Point> {
    let variant = position.variant();
    let Some(board) = position.as_go().filter(|_| variant.rules().has_dead_stones()) else {
        return Vec::new();
    };
    let index =
        |at: Point| usize::from(at.row) * usize::from(variant.size()) + usize::from(at.column);
    let mut is_dead = vec![None; ownership.len()];
    for (stone, color) in position.stones() {
        if is_dead[index(stone)].is_none() {
            let chain = board.chain(stone);
            let sum: f32 = chain.iter().map(|&at| sign(color) * ownership[index(at)]).sum();
            let verdict = sum < DEAD_OWNERSHIP * chain.len() as f32;
            chain.iter().for_each(|&at| is_dead[index(at)] = Some(verdict));
        }
    }
    variant.points().filter(|&at| is_dead[index(at)] == Some(true)).collect()
}

/// The lead of the side to move after a line that ends the game. `None` if so much of the board
/// is unsettled that the players would not agree on a count, and would play on.
pub fn final_lead(game: &Game, line: &[Move], ownership: &[f32]) -> Option<f32> {
    let unsettled: f32 = ownership.iter().map(|own| 1.0 - own.abs()).sum();
    let needs_agreement = game.variant().rules().has_dead_stones();
    if needs_agreement && unsettled >= LATE_UNSETTLED_SHARE * ownership.len() as f32 {
        return None;
    }
    let mut position = game.position().clone();
    line.iter().try_for_each(|&played| position.play(played)).ok()?;
    let count: go::Count = count_now(game, &position, dead_stones(&position, ownership))?;
    Some(sign(position.to_move()) * count.black_lead())
}
