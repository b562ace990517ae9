//! Fits the three policies to the search's choices: softmax regression by AdaGrad.

use fastrand::Rng;
use heibai_search::go_training::features::{self, FEATURES, Feature};
use heibai_search::go_training::{Alternative, Alternatives, Model};
use rayon::prelude::*;

use super::seed;
use super::self_play::{Record, Turn};
use crate::random_stream;

const EPOCHS: usize = 3;
const RATE: f32 = 0.12;
/// Starts each weight's sum of squared gradients, so that a rare feature moves little.
const CAUTION: f32 = 0.3;
// These three were tuned by matches.
const REPLY_SHARPNESS: f32 = 1.3;
const RELUCTANCE_TO_LEAVE: f32 = 1.2;
const FAR_SHARPNESS: f32 = 0.5;
/// Of the moves that a playout draws elsewhere, this share is accepted outright.
const ACCEPTED_OUTRIGHT: f32 = 0.25;

/// One position for one policy.
struct Choice {
    features: Vec<Feature>,
    /// Where each alternative's features end, and the search's share for it.
    alternatives: Vec<(u32, f32)>,
}

impl Choice {
    fn new(alternatives: &[Alternative], turn: &Turn) -> Self {
        let share_of = |it: &Alternative| {
            turn.liked.iter().find(|liked| Some(liked.0) == it.played).map_or(0.0, |liked| liked.1)
        };
        let rest = 1.0 - alternatives.iter().map(share_of).sum::<f32>();
        let mut choice = Self { features: Vec::new(), alternatives: Vec::new() };
        for alternative in alternatives {
            choice.features.extend(&alternative.features);
            let share = if alternative.played.is_some() { share_of(alternative) } else { rest };
            choice.alternatives.push((choice.features.len() as u32, share));
        }
        choice.features.shrink_to_fit();
        choice
    }

    fn each(&self) -> impl Iterator<Item = (&[Feature], f32)> {
        self.alternatives.iter().scan(0, |start, &(end, share)| {
            Some((&self.features[std::mem::replace(start, end) as usize..end as usize], share))
        })
    }

    fn chances(&self, weights: &[f32]) -> Vec<f32> {
        let worth =
            |features: &[Feature]| features.iter().map(|&it| weights[it as usize]).sum::<f32>();
        let mut chances: Vec<_> = self.each().map(|(features, _)| worth(features).exp()).collect();
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        chances
    }
}

/// Weights fitted afresh to the games. `model`'s playouts show who holds what in each position.
pub fn fit(games: &[Record], model: &Model, seed: u64) -> Vec<f32> {
    let choices_of = |(index, game): (usize, &Record)| {
        let (mut choices, mut rng) = (Vec::new(), random_stream(seed, &[index as u64]));
        game.replay(|game, turn| {
            let Alternatives { tree, replies, elsewhere } =
                Alternatives::of(game, model, rng.fork());
            choices.push([tree, replies, elsewhere].map(|it| Choice::new(&it, turn)));
        });
        choices
    };
    let mut positions: Vec<_> = games.par_iter().enumerate().flat_map_iter(choices_of).collect();
    let (mut fitter, mut rng) = (Fitter::new(seed::weights()), Rng::with_seed(seed));
    for epoch in 1..=EPOCHS {
        rng.shuffle(&mut positions);
        let mut losses = [0.0; 3];
        for choices in &positions {
            for (loss, choice) in losses.iter_mut().zip(choices) {
                *loss += fitter.learn(choice) / positions.len() as f32;
            }
        }
        eprintln!("epoch {epoch} on {} positions: losses {losses:.3?}", positions.len());
    }
    let mut weights = fitter.weights;
    temper_playouts(&mut weights);
    scale_far_shapes(&mut weights, positions.iter().map(|[.., elsewhere]| elsewhere));
    weights
}

struct Fitter {
    weights: Vec<f32>,
    squares: Vec<f32>,
    /// All zero between steps.
    gradient: Vec<f32>,
}

impl Fitter {
    fn new(weights: Vec<f32>) -> Self {
        Self { weights, squares: vec![CAUTION; FEATURES], gradient: vec![0.0; FEATURES] }
    }

    /// Takes one step, and returns the loss before it.
    fn learn(&mut self, choice: &Choice) -> f32 {
        let total: f32 = choice.alternatives.iter().map(|&(_, share)| share).sum();
        let mut loss = 0.0;
        for ((features, share), chance) in choice.each().zip(choice.chances(&self.weights)) {
            loss -= share * chance.max(f32::MIN_POSITIVE).ln();
            features.iter().for_each(|&it| self.gradient[it as usize] += share - total * chance);
        }
        for feature in choice.features.iter().map(|&it| it as usize) {
            let slope = std::mem::take(&mut self.gradient[feature]);
            if slope != 0.0 {
                self.squares[feature] += slope * slope;
                self.weights[feature] += RATE * slope / self.squares[feature].sqrt();
            }
        }
        loss
    }
}

/// A playout should answer more surely than the search does, and be less choosy elsewhere.
fn temper_playouts(weights: &mut [f32]) {
    weights[..features::ELSEWHERE.range().end]
        .iter_mut()
        .for_each(|weight| *weight *= REPLY_SHARPNESS);
    weights[features::ELSEWHERE.range()]
        .iter_mut()
        .for_each(|weight| *weight -= RELUCTANCE_TO_LEAVE);
    weights[features::FAR_RING.range()].iter_mut().for_each(|weight| *weight *= FAR_SHARPNESS);
}

/// A playout reads a far shape's weight as its chance to be accepted, so the level matters.
fn scale_far_shapes<'a>(weights: &mut [f32], choices: impl Iterator<Item = &'a Choice>) {
    let mut met: Vec<_> =
        choices.flat_map(|it| &it.features).map(|&it| weights[it as usize]).collect();
    met.sort_by(|a, b| b.total_cmp(a));
    let level = met.get((ACCEPTED_OUTRIGHT * met.len() as f32) as usize).copied().unwrap_or(0.0);
    weights[features::FAR_RING.range()].iter_mut().for_each(|weight| *weight -= level);
}
