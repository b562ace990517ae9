//! Fits the nets of one rule set to games, by Adam with weight decay.

use fastrand::Rng;
use heibai_rules::{CodePath, Color, Game, RuleSet};
use heibai_search::gomoku_training::{Field, WIDTH, Weights, layout, net_of};

use super::gradient::{Gradient, Loss};
use super::self_play::{Record, Sample};
use super::variant_of;

const BATCH: usize = 256;

/// Positions of one game are alike, so a few are taken from each of many games, and shuffled.
const SHUFFLED_BATCHES: usize = 32;
const KEPT_SHARE: f32 = 0.25;

const WARM_UP_STEPS: usize = 30;
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.998;
const WEIGHT_DECAY: f32 = 0.02;

/// Large enough that a pattern which is seldom seen moves by little.
const EPSILON: f32 = 2e-5 * BATCH as f32;

/// A net to start from. The rows of shapes with close-ups begin at zero.
pub fn random_net(rng: &mut Rng) -> Weights {
    let mut net = Weights::zero();
    for (rows, spread) in [
        (layout::BOTH_SHAPES..layout::POINT_BIAS, 0.2),
        (layout::HIDDEN..layout::HIDDEN_BIAS, 0.2),
        (layout::VALUE..layout::TASTE, 0.2),
        (layout::TASTE..layout::RECENCY, 0.1),
    ] {
        net.0[rows].as_flattened_mut().fill_with(|| spread * (2.0 * rng.f32() - 1.0));
    }
    net
}

/// The mean losses on some games.
pub fn error(nets: &[Weights; 3], rules: RuleSet, games: &[Record]) -> Loss {
    let (start, mut samples) = (Field::of(&Game::new(variant_of(rules))), Vec::new());
    games.iter().for_each(|game| game.samples(&start, || true, &mut samples));
    let loss = Gradient::new(rules).measure(nets, &samples);
    let choices = samples.iter().filter(|sample| sample.best.is_some()).count();
    Loss { chance: loss.chance / samples.len() as f32, choice: loss.choice / choices as f32 }
}

/// Takes so many steps, at a rate that falls from `top_rate` to nothing.
pub fn fit(
    nets: &mut [Weights; 3],
    rules: RuleSet,
    games: &[Record],
    steps: usize,
    top_rate: f32,
    rng: &mut Rng,
) {
    let start = Field::of(&Game::new(variant_of(rules)));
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
        let warmth = ((step + 1) as f32 / WARM_UP_STEPS.min(steps) as f32).min(1.0);
        let rate = top_rate * warmth * (1.0 - step as f32 / steps as f32);
        CodePath::detect().enter(
            #[inline(always)]
            || {
                gradient.measure(nets, &batch);
                for (net, adam) in &mut optimisers {
                    adam.step(&mut nets[*net], &gradient.slopes[*net], rate);
                }
            },
        );
    }
}

struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    /// How much of `squares` is still its starting zero.
    unfilled: f32,
}

impl Adam {
    fn new() -> Self {
        let zeros = vec![0.0; layout::END * WIDTH];
        Self { means: zeros.clone(), squares: zeros, unfilled: 1.0 }
    }

    #[inline(always)]
    fn step(&mut self, net: &mut Weights, slopes: &Weights, rate: f32) {
        self.unfilled *= MEMORY;
        let correction = 1.0 / (1.0 - self.unfilled);
        let weights = net.0.as_flattened_mut().iter_mut().zip(slopes.0.as_flattened());
        for ((weight, slope), (mean, square)) in
            weights.zip(self.means.iter_mut().zip(&mut self.squares))
        {
            // An unused weight's mean would fade into the subnormal numbers, which are slow.
            *mean =
                if mean.abs() < 1e-20 { 0.0 } else { MOMENTUM * *mean } + (1.0 - MOMENTUM) * slope;
            *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope;
            *weight -=
                rate * (*mean / ((*square * correction).sqrt() + EPSILON) + WEIGHT_DECAY * *weight);
        }
        net.0[layout::POINT_BIAS].iter_mut().for_each(|bias| *bias = bias.min(0.0));
    }
}
