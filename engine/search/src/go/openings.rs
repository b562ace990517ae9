//! Balanced openings for matches: a few random stones that change the expected score little.

use fastrand::Rng;
use heibai_rules::{Game, Move, Point, Variant};

use super::model::Model;
use super::ownership::sign;
use super::parameters::Parameters;
use super::training::TrainingSearcher;

/// Each side has as many stones, so the side to move and its advantage stay the same.
const STONES: usize = 4;
const PLAYOUTS: u64 = 400;
/// The points by which an opening may shift the score, for each line of the board's size.
const SHIFT_PER_LINE: f32 = 0.25;

pub fn balanced_opening(variant: Variant, rng: &mut Rng) -> Game {
    let mut searcher =
        TrainingSearcher::new(Model::embedded(), Parameters::best(), 1 << 20, rng.fork());
    let mut black_lead = |game: &Game| {
        searcher.forget();
        sign(game.position().to_move()) * searcher.search(game, PLAYOUTS).lead
    };
    let (start, size) = (Game::new(variant), variant.size());
    let baseline = black_lead(&start);
    // The tolerance widens with each try, for boards on which balanced openings are rare.
    for tolerance in 4.. {
        let game = random_opening(start.clone(), rng);
        if (black_lead(&game) - baseline).abs()
            <= SHIFT_PER_LINE * f32::from(size) * tolerance as f32 / 4.0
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
    let is_allowed = |played: &Move| matches!(*played, Move::Place(at) if line(at).is_some_and(|it| lines.contains(&it)));
    for _ in 0..STONES.min(usize::from(size) / 2 * 2) {
        let moves: Vec<_> = game.position().legal_moves().into_iter().filter(is_allowed).collect();
        let Some(played) = rng.choice(moves) else { break };
        let _ = game.play(played);
    }
    game
}
