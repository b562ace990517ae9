//! Fits the nets to games of every rule set at once, by Adam with weight decay.
//!
//! Most of Gomoku holds under every rule set. So each step moves all three nets alike, and then
//! moves the net that the batch was for by a smaller step of its own.

use fastrand::Rng;
use heibai_rules::{CodePath, Color, GameKind, RuleSet};
use heibai_search::gomoku_training::{Row, WIDTH, Weights, add_scaled, layout, net_of};

use super::gradient::{Gradient, Loss};
use super::record::Record;
use super::samples::{Sample, Sampler};
use super::view::ZERO;

pub const BATCH: usize = 512;

/// Positions of one game are alike, so a few are taken from each of many games, and shuffled.
const SHUFFLED_BATCHES: usize = 32;
const KEPT_SHARE: f32 = 0.35;

const WARM_UP_STEPS: usize = 50;
const BETA1: f32 = 0.9;
const BETA2: f32 = 0.998;
const WEIGHT_DECAY: f32 = 0.07;

/// The size of a net's own step, relative to the common one, and its decay towards the others.
const OWN_SHARE: f32 = 0.4;
const OWN_DECAY: f32 = 0.5;

/// Large enough that the weights of a rare pattern change little.
const EPSILON: f32 = 2e-5 * BATCH as f32;

/// The initial net. The rows for all patterns but pairs of shapes start at zero.
pub fn random_net(rng: &mut Rng) -> Weights {
    let mut net = Weights::zero();
    for (rows, spread) in [
        (layout::BOTH_SHAPES..layout::EXACT, 0.2),
        (layout::HIDDEN_LAYER..layout::THREAT_BIAS, 0.2),
        (layout::VALUE_LAYER..layout::POLICY, 0.2),
        (layout::POLICY..layout::DISTANCE, 0.1),
    ] {
        net.0[rows].as_flattened_mut().fill_with(|| spread * (2.0 * rng.f32() - 1.0));
    }
    net
}

/// The mean losses on the games of one rule set.
pub fn error(nets: &[Weights; 3], rules: RuleSet, games: &[Record]) -> Loss {
    let (mut sampler, mut samples) = (Sampler::default(), Vec::new());
    for game in games.iter().filter(|game| game.variant.rules() == rules) {
        sampler.add(game, || true, &mut samples);
    }
    let loss = Gradient::new(rules).add(nets, &samples, &mut [(); 3].map(|()| Weights::zero()));
    let choices = samples.iter().filter(|sample| sample.best.is_some()).count();
    Loss { value: loss.value / samples.len() as f32, policy: loss.policy / choices as f32 }
}

/// Takes `steps` steps, at a learning rate that falls linearly from `top_rate` to zero.
pub fn fit(nets: &mut [Weights; 3], games: &[Record], steps: usize, top_rate: f32, rng: &mut Rng) {
    let games: Vec<_> = games.iter().filter(|game| game.is_labelled()).collect();
    let mut sources: Vec<_> =
        GameKind::Gomoku.rule_sets().iter().map(|&rules| Source::new(rules, &games)).collect();
    let (mut sampler, mut optimiser) = (Sampler::default(), Optimiser::new());
    let mut gradients = [(); 3].map(|()| Weights::zero());
    for step in 0..steps {
        let rules = games[rng.usize(..games.len())].variant.rules();
        let source = sources.iter_mut().find(|it| it.rules == rules).expect("all have a source");
        let batch = source.next_batch(&mut sampler, steps - step, rng);
        let warm_up = ((step + 1) as f32 / WARM_UP_STEPS.min(steps) as f32).min(1.0);
        let rate = top_rate * warm_up * (1.0 - step as f32 / steps as f32);
        let mut trained = Color::BOTH.map(|color| net_of(rules, color)).to_vec();
        trained.dedup();
        CodePath::detect().enter(
            #[inline(always)]
            || {
                source.gradient.add(nets, &batch, &mut gradients);
                optimiser.step(nets, &trained, &mut gradients, rate);
            },
        );
    }
}

/// The batches of one rule set.
struct Source<'a> {
    rules: RuleSet,
    gradient: Gradient,
    games: Vec<&'a Record>,
    /// The games that this pass through them has yet to use.
    unused: usize,
    samples: Vec<Sample>,
}

impl<'a> Source<'a> {
    fn new(rules: RuleSet, games: &[&'a Record]) -> Self {
        let games = games.iter().copied().filter(|game| game.variant.rules() == rules).collect();
        Self { rules, gradient: Gradient::new(rules), games, unused: 0, samples: Vec::new() }
    }

    fn next_batch(
        &mut self,
        sampler: &mut Sampler,
        steps_left: usize,
        rng: &mut Rng,
    ) -> Vec<Sample> {
        if self.samples.len() < BATCH {
            while self.samples.len() < BATCH * SHUFFLED_BATCHES.min(steps_left) {
                if self.unused == 0 {
                    rng.shuffle(&mut self.games);
                    self.unused = self.games.len();
                }
                self.unused -= 1;
                sampler.add(self.games[self.unused], || rng.f32() < KEPT_SHARE, &mut self.samples);
            }
            rng.shuffle(&mut self.samples);
        }
        self.samples.split_off(self.samples.len() - BATCH)
    }
}

struct Optimiser {
    common: Vec<Adam>,
    own: [Vec<Adam>; 3],
}

impl Optimiser {
    fn new() -> Self {
        let rows = vec![Adam { means: ZERO, squares: ZERO, beta2_power: 1.0 }; layout::END];
        Self { own: [(); 3].map(|()| rows.clone()), common: rows }
    }

    /// Uses up the gradients of the `trained` nets. A row with no gradient stays as it is.
    #[inline(always)]
    fn step(
        &mut self,
        nets: &mut [Weights; 3],
        trained: &[usize],
        gradients: &mut [Weights; 3],
        rate: f32,
    ) {
        for row in 0..layout::END {
            let is_used = |&net: &usize| {
                gradients[net].0[row].iter().fold(0, |bits, it| bits | it.to_bits()) != 0
            };
            if !trained.iter().any(is_used) {
                continue;
            }
            let (mut total, mut mean) = (ZERO, ZERO);
            for net in &*nets {
                add_scaled(&mut mean, 1.0 / 3.0, &net.0[row]);
            }
            for &net in trained {
                let gradient = std::mem::replace(&mut gradients[net].0[row], ZERO);
                let mut step = self.own[net][row].direction(&gradient);
                add_scaled(&mut step, OWN_DECAY, &nets[net].0[row]);
                add_scaled(&mut step, -OWN_DECAY, &mean);
                add_scaled(&mut nets[net].0[row], -rate * OWN_SHARE, &step);
                add_scaled(&mut total, 1.0, &gradient);
            }
            let mut step = self.common[row].direction(&total);
            add_scaled(&mut step, WEIGHT_DECAY, &mean);
            for net in &mut *nets {
                add_scaled(&mut net.0[row], -rate, &step);
            }
        }
        for net in nets {
            net.0[layout::POINT_BIAS].iter_mut().for_each(|bias| *bias = bias.min(0.0));
        }
    }
}

/// The state of one row.
#[derive(Clone)]
struct Adam {
    means: Row,
    squares: Row,
    /// `BETA2` to the power of the steps taken, for Adam's bias correction.
    beta2_power: f32,
}

impl Adam {
    #[inline(always)]
    fn direction(&mut self, gradient: &Row) -> Row {
        // Numbers that fade into the subnormal ones are slow, so each stops short of them.
        const TINY: f32 = 1e-20;
        self.beta2_power = (self.beta2_power * BETA2).max(TINY);
        let correction = 1.0 / (1.0 - self.beta2_power);
        let (mut means, mut squares, mut direction) = (self.means, self.squares, ZERO);
        for i in 0..WIDTH {
            means[i] = BETA1 * means[i] + (1.0 - BETA1) * gradient[i] + TINY;
            squares[i] = BETA2 * squares[i] + (1.0 - BETA2) * gradient[i] * gradient[i] + TINY;
            direction[i] = means[i] / ((squares[i] * correction).sqrt() + EPSILON);
        }
        (self.means, self.squares) = (means, squares);
        direction
    }
}
