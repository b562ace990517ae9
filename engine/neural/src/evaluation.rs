//! From a state to what the network says of it, in probabilities and points.

use heibai_rules::CodePath;

use crate::forward::{Outputs, Pass};
use crate::model::{Model, softplus};
use crate::{Features, Network, State, Symmetry};

/// No sound network gives an output near this. A damaged one may give any, or NaN.
const LARGEST_OUTPUT: f32 = 1e4;

/// What a network says of a position, for the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// A probability for each point in reading order and then for the pass, if the move is legal.
    pub policy: Vec<Option<f32>>,
    /// The chance to win. A draw counts half.
    pub win: f32,
    /// The chance to lose. A draw counts half.
    pub loss: f32,
    /// The chance of a long cycle that voids the game, under rules without superko.
    pub no_result: f32,
    /// The mean final margin in the network's own games from here.
    pub score: f32,
    /// The standard deviation of that margin.
    pub score_deviation: f32,
    /// The change of komi that would make the game even.
    pub lead: f32,
    /// A rough count of the moves until the winner is known.
    pub variance_time: f32,
    /// The expected errors of `win - loss` and of `score`, which networks give from version 9.
    pub errors: Option<(f32, f32)>,
    /// For each point in reading order, from -1 (the opponent's) to 1 (the mover's).
    pub ownership: Vec<f32>,
}

/// One thread's use of a network.
pub struct Inference<'a> {
    network: &'a Network,
    pass: Pass<'a>,
}

impl<'a> Inference<'a> {
    /// Runs the network on this code path.
    pub fn new(network: &'a Network, path: CodePath) -> Self {
        Self { network, pass: Pass::new(&network.0, path) }
    }

    /// Shows the network the board under a symmetry, and turns its answer back. `is_interrupted`
    /// is asked between layers, and if it says yes there is no answer.
    pub fn evaluate(
        &mut self,
        state: &State,
        symmetry: Symmetry,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Option<Evaluation> {
        let features = Features::of(state);
        let images: Vec<_> = symmetry.images(features.size).collect();
        let mut planes = vec![0; images.len()];
        images.iter().zip(&features.planes).for_each(|(&image, &bits)| planes[image] = bits);
        let raw = self.pass.run(features.size, &planes, &features.globals, is_interrupted).ok()?;

        let logits = images.iter().map(|&image| raw.policy[image]).chain([raw.pass]);
        let legal = features.legal.iter().chain(&[true]);
        let mut policy: Vec<_> =
            logits.zip(legal).map(|(logit, legal)| legal.then(|| bounded(logit))).collect();
        softmax(&mut policy);
        let ownership = images.iter().map(|&image| bounded(raw.ownership[image]).tanh()).collect();
        Some(Evaluation { policy, ownership, ..values(&self.network.0.model, &raw, state) })
    }
}

/// All but the policy and the ownership.
fn values<C>(model: &Model<C>, raw: &Outputs, state: &State) -> Evaluation {
    let mut outcome: Vec<_> = raw.outcome.iter().map(|&logit| Some(bounded(logit))).collect();
    outcome[2] = outcome[2].filter(|_| !state.has_superko());
    softmax(&mut outcome);
    let [win, loss, no_result] = [0, 1, 2].map(|index| outcome[index].unwrap_or(0.0));

    let (score, units) = (|index: usize| bounded(raw.score[index]), model.multipliers);
    let error = |index: usize, unit: f32| match model.version {
        14.. => softplus(score(index) / 2.0) * unit.abs().sqrt(),
        _ => (softplus(score(index)) * unit.abs()).sqrt(),
    };
    let errors = match model.version {
        8 => None,
        9 => Some((softplus(score(4)), 10.0 * softplus(score(5)))),
        _ => Some((error(4, units.value_error), error(5, units.score_error))),
    };
    // The score head assumes a result, and a void game scores nothing.
    let has_result = 1.0 - no_result;
    let mean = bounded(score(0) * units.score_mean);
    let deviation = bounded(softplus(score(1)) * units.score_deviation);
    Evaluation {
        policy: Vec::new(),
        win,
        loss,
        no_result,
        score: mean * has_result,
        score_deviation: (has_result * (deviation.powi(2) + no_result * mean.powi(2))).sqrt(),
        lead: bounded(score(2) * units.lead) * has_result,
        variance_time: softplus(score(3)) * units.variance_time,
        errors,
        ownership: Vec::new(),
    }
}

fn bounded(output: f32) -> f32 {
    if output.is_nan() { 0.0 } else { output.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT) }
}

fn softmax(logits: &mut [Option<f32>]) {
    let largest = logits.iter().flatten().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().flatten().for_each(|logit| *logit = (*logit - largest).exp());
    let sum: f32 = logits.iter().flatten().sum();
    logits.iter_mut().flatten().for_each(|weight| *weight /= sum);
}
