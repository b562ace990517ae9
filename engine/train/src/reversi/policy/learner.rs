//! Lowers the expected nodes of a move that is drawn by a softmax over the priorities, by AdaGrad.

use fastrand::Rng;
use heibai_rules::reversi::Symmetry;
use heibai_search::reversi_training::{POLICY_WEIGHTS, Policy, PolicyInputs, REPLY_COST};

use super::samples::Sample;

const RATE: f32 = 0.6;

/// The weight of the entropy in the loss. Without it, the priorities would grow for ever.
const ENTROPY_WEIGHT: f32 = 0.12;

/// No move counts as more costly than this many times its position.
const LARGEST_COST: f32 = 8.0;

/// Learns from nothing, in so many steps.
pub fn learn(samples: &[Sample], steps: usize, rng: &mut Rng) -> Policy {
    let mut weights = vec![0.0; POLICY_WEIGHTS];
    let mut squares = vec![1.0_f32; POLICY_WEIGHTS];
    for step in 0..steps {
        let (sample, turn) = (&samples[rng.usize(..samples.len())], Symmetry::ALL[rng.usize(..8)]);
        let inputs: Vec<_> = (sample.moves.iter())
            .map(|&(square, _)| PolicyInputs::of(turn.board(sample.board), turn.square(square)))
            .collect();
        let logit = |inputs: &PolicyInputs| {
            let sum: f32 = inputs.weights().iter().map(|&index| weights[index]).sum();
            sum - inputs.replies as f32
        };
        let gradients = gradients(sample, &inputs.iter().map(logit).collect::<Vec<_>>());
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        for (inputs, gradient) in inputs.iter().zip(gradients) {
            for index in inputs.weights() {
                squares[index] += gradient * gradient;
                weights[index] -= rate * gradient / squares[index].sqrt();
            }
        }
    }
    Policy::new(weights.into_iter().map(|weight| (weight * REPLY_COST as f32).round() as i8))
}

/// The loss's gradient at each move's logit.
fn gradients(sample: &Sample, logits: &[f32]) -> Vec<f32> {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|logit| (logit - highest).exp()).sum();
    let share = |logit: &f32| (logit - highest).exp() / total;
    let loss = |(logit, &(_, cost)): (&f32, &(_, f32))| {
        (share(logit), cost.min(LARGEST_COST) + ENTROPY_WEIGHT * logit)
    };
    let losses: Vec<_> = logits.iter().zip(&sample.moves).map(loss).collect();
    let mean: f32 = losses.iter().map(|(share, loss)| share * loss).sum();
    losses.iter().map(|(share, loss)| sample.weight * share * (loss - mean)).collect()
}
