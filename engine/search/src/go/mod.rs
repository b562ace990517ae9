//! Go: a random player, which stands in for the tree search.

use fastrand::Rng;
use heibai_rules::{Color, Game, Move};

use crate::request::Request;
use crate::{Judgement, Report};

pub fn choose_move(game: &Game, request: Request) -> Option<Move> {
    let chosen = request.rng.choice(game.position().legal_moves())?;
    let budget = request.budget(1);
    (request.report)(&Report::estimate(0, vec![chosen], &budget));
    Some(chosen)
}

pub fn judge(game: &Game) -> Judgement {
    let owner = |point| match game.position().stone(point) {
        Some(Color::Black) => 1.0,
        Some(Color::White) => -1.0,
        None => 0.0,
    };
    Judgement { dead: Vec::new(), ownership: game.variant().points().map(owner).collect() }
}

pub fn balanced_opening(mut game: Game, rng: &mut Rng) -> Game {
    let _ = game.play(rng.choice(game.position().legal_moves()).unwrap_or(Move::Pass));
    game
}
