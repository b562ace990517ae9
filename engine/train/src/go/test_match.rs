//! A match between two models, to measure what training has gained.

use fastrand::Rng;
use heibai_rules::Color;
use heibai_search::go_training::{Model, Parameters, TrainingSearcher, judge, random_opening};
use rayon::prelude::*;

use super::self_play::{TREE_BYTES, is_finished, start};
use crate::random_stream;

const SIZE: u8 = 9;
const PLAYOUTS: u64 = 400;

/// The first player's share of the wins, over pairs of games with colours swapped.
pub fn play_match(players: [&Model; 2], pairs: u64, seed: u64) -> f32 {
    let wins = |game: u64| {
        let first = Color::BOTH[game as usize % 2];
        let by_color = if first == Color::Black { players } else { [players[1], players[0]] };
        play(by_color, random_stream(seed, &[game / 2])) == first
    };
    (0..2 * pairs).into_par_iter().filter(|&game| wins(game)).count() as f32 / (2 * pairs) as f32
}

fn play(players: [&Model; 2], mut rng: Rng) -> Color {
    let mut game = random_opening(start(SIZE), &mut rng);
    let mut sides = players
        .map(|model| TrainingSearcher::new(model, Parameters::best(), TREE_BYTES, rng.fork()));
    while !is_finished(&game) {
        let mover = game.position().to_move();
        let result = sides[mover.index()].search(&game, PLAYOUTS);
        if result.hopeless {
            return mover.opponent();
        }
        game.play(result.visits[0].0).expect("the search plays legal moves");
    }
    let dead = judge(&game, players[0]).dead;
    heibai_rules::go::mark_dead(&mut game, &dead);
    let [black, white] = Color::BOTH.map(|color| game.position().score(color));
    if black > white { Color::Black } else { Color::White }
}
