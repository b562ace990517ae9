//! A match between two models, to see whether a round has helped.

use fastrand::Rng;
use heibai_rules::Color;
use heibai_search::go_training::{Model, Recipe, Sparring, judge, random_opening};
use rayon::prelude::*;

use super::self_play::{is_finished, start};
use crate::random_stream;

const TREE_BYTES: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Duelist<'a> {
    pub model: &'a Model,
    pub recipe: Recipe,
    pub playouts: u64,
}

/// The first player's share of the wins, over pairs of games with colours swapped.
pub fn duel(players: [Duelist; 2], size: u8, pairs: u64, seed: u64) -> f32 {
    let wins = |game: u64| {
        let first = Color::BOTH[game as usize % 2];
        let by_color = if first == Color::Black { players } else { [players[1], players[0]] };
        play(by_color, size, random_stream(seed, &[game / 2])) == first
    };
    (0..2 * pairs).into_par_iter().filter(|&game| wins(game)).count() as f32 / (2 * pairs) as f32
}

fn play(players: [Duelist; 2], size: u8, mut rng: Rng) -> Color {
    let mut game = random_opening(start(size), &mut rng);
    let mut sides = players.map(|it| Sparring::new(it.model, it.recipe, TREE_BYTES, rng.fork()));
    while !is_finished(&game) {
        let mover = game.position().to_move();
        let finding = sides[mover.index()].think(&game, players[mover.index()].playouts);
        if finding.hopeless {
            return mover.opponent();
        }
        game.play(finding.visits[0].0).expect("the search plays legal moves");
    }
    game.mark_dead(&judge(&game, players[0].model).dead);
    let [black, white] = Color::BOTH.map(|color| game.position().score(color));
    if black > white { Color::Black } else { Color::White }
}
