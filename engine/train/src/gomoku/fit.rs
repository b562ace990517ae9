//! Fits the nets of one rule set to games, by Adam with weight decay.

use fastrand::Rng;
use heibai_rules::{CodePath, Color, Game, RuleSet};
use heibai_search::gomoku_training::{SearchBoard, WIDTH, Weights, layout, net_of};

use super::gradient::{Gradient, Loss};
use super::self_play::{Record, Sample};
use super::variant_of;

const BATCH: usize = 256;

/// Positions of one game are alike, so a few are taken from each of many games, and shuffled.
const SHUFFLED_BATCHES: usize = 32;
const KEPT_SHARE: f32 = 0.25;

const WARM_UP_STEPS: usize = 30;
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.998;
const WEIGHT_DECAY: f32 = 0.02;

/// Large enough that the weights of a rare pattern change little.
const EPSILON: f32 = 2e-5 * BATCH as f32;

/// The initial net. The rows for shapes with their nearest points start at zero.
pub fn random_net(rng: &mut Rng) -> Weights {
    let mut net = Weights::zero();
    for (rows, spread) in [
        (layout::BOTH_SHAPES..layout::POINT_BIAS, 0.2),
        (layout::HIDDEN..layout::HIDDEN_BIAS, 0.2),
        (layout::VALUE..layout::POLICY, 0.2),
        (layout::POLICY..layout::DISTANCE, 0.1),
    ] {
        net.0[rows].as_flattened_mut().fill_with(|| spread * (2.0 * rng.f32() - 1.0));
    }
    net
}

/// The mean losses on some games.
pub fn error(nets: &[Weights; 3], rules: RuleSet, games: &[Record]) -> Loss {
    let (start, mut samples) = (SearchBoard::of(&Game::new(variant_of(rules))), Vec::new());
    games.iter().for_each(|game| game.samples(&start, || true, &mut samples));
    let loss = Gradient::new(rules).measure(nets, &samples);
    let choices = samples.iter().filter(|sample| sample.best.is_some()).count();
    Loss { value: loss.value / samples.len() as f32, policy: loss.policy / choices as f32 }
}

/// Takes `steps` steps, at a learning rate that falls linearly from `top_rate` to zero.
pub fn fit(
    nets: &mut [Weights; 3],
    rules: RuleSet,
    games: &[Record],
    steps: usize,
    top_rate: f32,
    rng: &mut Rng,
) {
    let start = SearchBoard::of(&Game::new(variant_of(rules)));
    let mut gradient = Gradient::new(rules);
    let mut trained = Color::BOTH.map(|color| net_of(rules, color)).to_vec();
    trained.dedup();
    let mut optimisers: Vec<_> = trained.into_iter().map(|net| (net, Adam::new())).collect();
    let mut samples: Vec<Sample> = Vec::new();
    for step in 0..steps {
        if samples.len() < BATCH {
            while samples.len() < BATCH * SHUFFLED_BATCHES.min(steps - step) {
                let game = &games[rng.usize(..games.len())];
                game.samples(&start, || rng.f32() < KEPT_SHARE, &mut samples);
            }
            rng.shuffle(&mut samples);
        }
        let batch = samples.split_off(samples.len() - BATCH);
        let warm_up = ((step + 1) as f32 / WARM_UP_STEPS.min(steps) as f32).min(1.0);
        let rate = top_rate * warm_up * (1.0 - step as f32 / steps as f32);
        CodePath::detect().enter(
            #[inline(always)]
            || {
                gradient.measure(nets, &batch);
                for (net, adam) in &mut optimisers {
                    adam.step(&mut nets[*net], &gradient.gradients[*net], rate);
                }
            },
        );
    }
}

struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    /// `BETA2` to the power of the steps taken, for Adam's bias correction.
    beta2_power: f32,
}

impl Adam {
    fn new() -> Self {
        let zeros = vec![0.0; layout::END * WIDTH];
        Self { means: zeros.clone(), squares: zeros, beta2_power: 1.0 }
    }

    #[inline(always)]
    fn step(&mut self, net: &mut Weights, gradients: &Weights, rate: f32) {
        self.beta2_power *= BETA2;
        let correction = 1.0 / (1.0 - self.beta2_power);
        let weights = net.0.as_flattened_mut().iter_mut().zip(gradients.0.as_flattened());
        for ((weight, gradient), (mean, square)) in
            weights.zip(self.means.iter_mut().zip(&mut self.squares))
        {
            // An unused weight's mean would fade into the subnormal numbers, which are slow.
            *mean = if mean.abs() < 1e-20 { 0.0 } else { BETA1 * *mean } + (1.0 - BETA1) * gradient;
            *square = BETA2 * *square + (1.0 - BETA2) * gradient * gradient;
            *weight -=
                rate * (*mean / ((*square * correction).sqrt() + EPSILON) + WEIGHT_DECAY * *weight);
        }
        net.0[layout::POINT_BIAS].iter_mut().for_each(|bias| *bias = bias.min(0.0));
    }
}
