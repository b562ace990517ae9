//! Fits the three policies to the search's visit distributions: softmax regression by AdaGrad.

use fastrand::Rng;
use heibai_search::go_training::features::{self, FEATURES, Feature};
use heibai_search::go_training::{Candidate, Candidates, Model};
use rayon::prelude::*;

use super::initial;
use super::self_play::{Record, Turn};
use crate::random_stream;

const EPOCHS: usize = 3;
const LEARNING_RATE: f32 = 0.12;
/// AdaGrad's initial sum of squared gradients, so that a rare feature moves little.
const INITIAL_ACCUMULATOR: f32 = 0.3;
// These three were tuned by matches.
const REPLY_SHARPNESS: f32 = 1.3;
const TENUKI_PENALTY: f32 = 1.2;
const TENUKI_SHARPNESS: f32 = 0.5;
/// This share of a playout's tenuki candidates is always accepted.
const ALWAYS_ACCEPTED: f32 = 0.25;

/// A training sample: one position for one policy.
struct Sample {
    features: Vec<Feature>,
    /// Where each candidate's features end, and its target probability.
    candidates: Vec<(u32, f32)>,
}

impl Sample {
    fn new(candidates: &[Candidate], turn: &Turn) -> Self {
        let share_of = |it: &Candidate| {
            turn.targets
                .iter()
                .find(|target| Some(target.0) == it.played)
                .map_or(0.0, |target| target.1)
        };
        let rest = 1.0 - candidates.iter().map(share_of).sum::<f32>();
        let mut sample = Self { features: Vec::new(), candidates: Vec::new() };
        for candidate in candidates {
            sample.features.extend(&candidate.features);
            let share = if candidate.played.is_some() { share_of(candidate) } else { rest };
            sample.candidates.push((sample.features.len() as u32, share));
        }
        sample.features.shrink_to_fit();
        sample
    }

    fn each(&self) -> impl Iterator<Item = (&[Feature], f32)> {
        self.candidates.iter().scan(0, |start, &(end, share)| {
            Some((&self.features[std::mem::replace(start, end) as usize..end as usize], share))
        })
    }

    fn probabilities(&self, weights: &[f32]) -> Vec<f32> {
        let logit =
            |features: &[Feature]| features.iter().map(|&it| weights[it as usize]).sum::<f32>();
        let mut probabilities: Vec<_> =
            self.each().map(|(features, _)| logit(features).exp()).collect();
        let total: f32 = probabilities.iter().sum();
        probabilities.iter_mut().for_each(|probability| *probability /= total);
        probabilities
    }
}

/// Fits new weights to the games. `model`'s playouts give the ownership in each position.
pub fn fit(games: &[Record], model: &Model, seed: u64) -> Vec<f32> {
    let samples_of = |(index, game): (usize, &Record)| {
        let (mut samples, mut rng) = (Vec::new(), random_stream(seed, &[index as u64]));
        game.replay(|game, turn| {
            let Candidates { tree, replies, tenuki_moves } =
                Candidates::of(game, model, rng.fork());
            samples.push([tree, replies, tenuki_moves].map(|it| Sample::new(&it, turn)));
        });
        samples
    };
    let mut positions: Vec<_> = games.par_iter().enumerate().flat_map_iter(samples_of).collect();
    let (mut optimizer, mut rng) = (AdaGrad::new(initial::weights()), Rng::with_seed(seed));
    for epoch in 1..=EPOCHS {
        rng.shuffle(&mut positions);
        let mut losses = [0.0; 3];
        for samples in &positions {
            for (loss, sample) in losses.iter_mut().zip(samples) {
                *loss += optimizer.step(sample) / positions.len() as f32;
            }
        }
        eprintln!("epoch {epoch} on {} positions: losses {losses:.3?}", positions.len());
    }
    let mut weights = optimizer.weights;
    adjust_playout_policy(&mut weights);
    scale_tenuki_patterns(&mut weights, positions.iter().map(|[.., tenuki_moves]| tenuki_moves));
    weights
}

struct AdaGrad {
    weights: Vec<f32>,
    squares: Vec<f32>,
    /// All zero between steps.
    gradient: Vec<f32>,
}

impl AdaGrad {
    fn new(weights: Vec<f32>) -> Self {
        Self {
            weights,
            squares: vec![INITIAL_ACCUMULATOR; FEATURES],
            gradient: vec![0.0; FEATURES],
        }
    }

    /// Takes one step, and returns the loss before it.
    fn step(&mut self, sample: &Sample) -> f32 {
        let total: f32 = sample.candidates.iter().map(|&(_, share)| share).sum();
        let mut loss = 0.0;
        for ((features, share), probability) in
            sample.each().zip(sample.probabilities(&self.weights))
        {
            loss -= share * probability.max(f32::MIN_POSITIVE).ln();
            features
                .iter()
                .for_each(|&it| self.gradient[it as usize] += share - total * probability);
        }
        for feature in sample.features.iter().map(|&it| it as usize) {
            let gradient = std::mem::take(&mut self.gradient[feature]);
            if gradient != 0.0 {
                self.squares[feature] += gradient * gradient;
                self.weights[feature] += LEARNING_RATE * gradient / self.squares[feature].sqrt();
            }
        }
        loss
    }
}

/// Makes playouts reply locally more often than the search does, and flattens their tenuki policy.
fn adjust_playout_policy(weights: &mut [f32]) {
    weights[..features::TENUKI.range().end]
        .iter_mut()
        .for_each(|weight| *weight *= REPLY_SHARPNESS);
    weights[features::TENUKI.range()].iter_mut().for_each(|weight| *weight -= TENUKI_PENALTY);
    weights[features::TENUKI_3X3.range()].iter_mut().for_each(|weight| *weight *= TENUKI_SHARPNESS);
}

/// A playout reads a tenuki pattern's gamma as a probability of acceptance, so the scale matters.
fn scale_tenuki_patterns<'a>(weights: &mut [f32], samples: impl Iterator<Item = &'a Sample>) {
    let mut seen: Vec<_> =
        samples.flat_map(|it| &it.features).map(|&it| weights[it as usize]).collect();
    seen.sort_by(|a, b| b.total_cmp(a));
    let offset = seen.get((ALWAYS_ACCEPTED * seen.len() as f32) as usize).copied().unwrap_or(0.0);
    weights[features::TENUKI_3X3.range()].iter_mut().for_each(|weight| *weight -= offset);
}
