//! Openings for matches: a few stones off the edge that leave the game about as level as it was.

use fastrand::Rng;
use heibai_rules::{Game, Move, Point, Variant};

use super::model::Model;
use super::recipe::Recipe;
use super::survey::sign;
use super::training::Sparring;

/// Each side has as many stones, so the side to move and its advantage stay the same.
const STONES: usize = 4;
const PLAYOUTS: u64 = 400;
/// The points by which an opening may shift the score, for each line of the board.
const SHIFT_A_LINE: f32 = 0.25;

pub fn balanced_opening(variant: Variant, rng: &mut Rng) -> Game {
    let mut sparring = Sparring::new(Model::embedded(), Recipe::BEST, 1 << 20, rng.fork());
    let mut black_lead = |game: &Game| {
        sparring.forget();
        sign(game.position().to_move()) * sparring.think(game, PLAYOUTS).lead
    };
    let (start, size) = (Game::new(variant), variant.size());
    let usual = black_lead(&start);
    // On a board where level openings are rare, the limit gives way little by little.
    for leeway in 4.. {
        let game = random_opening(start.clone(), rng);
        if (black_lead(&game) - usual).abs() <= SHIFT_A_LINE * f32::from(size) * leeway as f32 / 4.0
        {
            return game;
        }
    }
    start
}

/// Up to four stones, on the third and fourth lines where the board is large enough for that.
pub fn random_opening(mut game: Game, rng: &mut Rng) -> Game {
    let size = game.variant().size();
    let line =
        |point: Point| [point.column, point.row].map(|n| n.min(size - 1 - n)).into_iter().min();
    let lines = match size {
        0..7 => 0..=size,
        7..11 => 2..=size,
        _ => 2..=3,
    };
    let suits = |played: &Move| matches!(*played, Move::Place(at) if line(at).is_some_and(|it| lines.contains(&it)));
    for _ in 0..STONES.min(usize::from(size) / 2 * 2) {
        let moves: Vec<_> = game.position().legal_moves().into_iter().filter(suits).collect();
        let Some(played) = rng.choice(moves) else { break };
        let _ = game.play(played);
    }
    game
}
