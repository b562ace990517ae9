//! Stochastic gradient descent, one sample at a time.
//!
//! A sample touches few rows, and most rows are rare. So each row divides its steps by the size of
//! its own recent gradients, as in RMSProp.

use fastrand::Rng;
use heibai_rules::CodePath;
use heibai_search::reversi_training::{
    CHANNELS, DISC, FloatNetwork, HIDDEN, Head, Inputs, ROTATIONS, ROWS, WIDTH,
};

use super::samples::Sample;

const ROW_RATE: f32 = 0.003;
const HEAD_RATE: f32 = 3e-5;
const OUTPUT_RATE: f32 = 8e-5;
const OFFSET_RATE: f32 = 5e-4;
const CONTEXT_RATE: f32 = 1e-5;

/// The share of a row's squared gradients that each of its steps keeps.
const MEMORY: f32 = 0.999;
const FIRST_SQUARES: f32 = 30.0;

/// Huber's loss: a larger error in discs pulls no harder than this one.
const LARGEST_ERROR: f32 = 8.0;

type Layer = [f32; WIDTH];

pub struct Learner {
    pub network: FloatNetwork,
    /// For each row, a decaying sum of its squared gradients.
    squares: Vec<f32>,
}

/// The layers' values for one sample.
struct Forward {
    first: Layer,
    pooled: [f32; CHANNELS],
    hidden: [f32; HIDDEN],
    discs: f32,
}

impl Learner {
    pub fn new(network: FloatNetwork) -> Self {
        Self { network, squares: vec![FIRST_SQUARES; ROWS] }
    }

    /// The rows start at zero, so that a configuration that is never seen adds nothing.
    pub fn untrained(rng: &mut Rng) -> Self {
        let mut network = FloatNetwork::zero();
        network.contexts.fill(std::array::from_fn(|_| 0.075 + 0.05 * rng.f32()));
        let sign = |index: usize| if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let spread = 3.0 / (WIDTH as f32).sqrt();
        network.heads.fill(Head {
            hidden: [(); HIDDEN].map(|()| [(); WIDTH].map(|()| (rng.f32() - 0.5) * spread)),
            bias: [0.1; HIDDEN],
            output: std::array::from_fn(|unit| 2.0 * sign(unit)),
            direct: std::array::from_fn(|channel| (0.5 + rng.f32()) * sign(channel)),
            offset: 0.0,
        });
        Self::new(network)
    }

    /// Every number that a checkpoint holds.
    pub fn state(&mut self) -> impl Iterator<Item = &mut f32> {
        let (in_rows, others) = self.network.values();
        in_rows.chain(others).chain(&mut self.squares)
    }

    /// Takes a step for each sample, and returns the share of the linear patterns' squared error
    /// that the network had left before those steps. `rate` scales the learning rates.
    pub fn learn(&mut self, samples: &[Sample], rate: f32) -> f64 {
        CodePath::detect().enter(
            #[inline(always)]
            || {
                let (mut left, mut whole) = (0.0, 0.0);
                for sample in samples {
                    let inputs = Inputs::of(sample.board, sample.linear.into());
                    let target = f32::from(sample.label - sample.linear) / DISC as f32;
                    let forward = self.forward(&inputs);
                    let error = forward.discs - target;
                    left += f64::from(error * error);
                    whole += f64::from(target * target);
                    let error = error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
                    let head = &mut self.network.heads[inputs.head];
                    let gradient = step_head(head, &forward, error, rate);
                    self.step_first_layer(&inputs, &gradient, rate);
                }
                left / whole
            },
        )
    }

    #[inline(always)]
    fn forward(&self, inputs: &Inputs) -> Forward {
        let mut context = [0.0; CHANNELS];
        for &index in &inputs.contexts {
            add_scaled(&mut context, 1.0, &self.network.contexts[index]);
        }
        let mut first = tiled(&context);
        for (rotation, rows) in inputs.rows.iter().enumerate() {
            let mut sum = [0.0; WIDTH];
            for &row in rows {
                add_scaled(&mut sum, 1.0, &self.network.rows[row].0);
            }
            add_scaled(&mut first, 1.0, &turned(&sum, rotation));
        }
        for unit in &mut first {
            *unit = relu(*unit);
        }
        let head = &self.network.heads[inputs.head];
        let (pooled, mut hidden) = (pooled(&first), head.bias);
        for (unit, weights) in hidden.iter_mut().zip(&head.hidden) {
            *unit = relu(*unit + dot(&first, weights));
        }
        let discs = head.offset + dot(&pooled, &head.direct) + dot(&hidden, &head.output);
        Forward { first, pooled, hidden, discs }
    }

    #[inline(always)]
    fn step_first_layer(&mut self, inputs: &Inputs, gradient: &Layer, rate: f32) {
        let of_context = pooled(gradient);
        for &index in &inputs.contexts {
            add_scaled(&mut self.network.contexts[index], -CONTEXT_RATE * rate, &of_context);
        }
        let square = dot(gradient, gradient) / WIDTH as f32 + 1e-6;
        for (rotation, rows) in inputs.rows.iter().enumerate() {
            let of_row = turned(gradient, ROTATIONS - rotation);
            for &row in rows {
                self.squares[row] = self.squares[row] * MEMORY + square;
                let step = -ROW_RATE * rate / self.squares[row].sqrt();
                add_scaled(&mut self.network.rows[row].0, step, &of_row);
            }
        }
    }
}

/// Returns the loss's gradient at the first layer, before its ReLU.
#[inline(always)]
fn step_head(head: &mut Head<f32>, forward: &Forward, error: f32, rate: f32) -> Layer {
    let (mut gradient, step) = (tiled(&head.direct), -rate * error);
    for unit in (0..HIDDEN).filter(|&unit| forward.hidden[unit] > 0.0) {
        let output = head.output[unit];
        add_scaled(&mut gradient, output, &head.hidden[unit]);
        add_scaled(&mut head.hidden[unit], HEAD_RATE * step * output, &forward.first);
        head.bias[unit] += HEAD_RATE * step * output;
    }
    add_scaled(&mut head.output, OUTPUT_RATE * step, &forward.hidden);
    add_scaled(&mut head.direct, HEAD_RATE * step, &forward.pooled);
    head.offset += OFFSET_RATE * step;
    for (gradient, &unit) in gradient.iter_mut().zip(&forward.first) {
        *gradient = if unit > 0.0 { *gradient * error } else { 0.0 };
    }
    gradient
}

#[inline(always)]
fn relu(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// The layer with each block moved on by so many places.
#[inline(always)]
fn turned(layer: &Layer, places: usize) -> Layer {
    let mut turned = [0.0; WIDTH];
    for (index, block) in layer.as_chunks::<CHANNELS>().0.iter().enumerate() {
        turned.as_chunks_mut().0[(index + places) % ROTATIONS] = *block;
    }
    turned
}

#[inline(always)]
fn tiled(block: &[f32; CHANNELS]) -> Layer {
    let mut layer = [0.0; WIDTH];
    layer.as_chunks_mut().0.fill(*block);
    layer
}

#[inline(always)]
fn pooled(layer: &Layer) -> [f32; CHANNELS] {
    let mut sum = [0.0; CHANNELS];
    for block in layer.as_chunks().0 {
        add_scaled(&mut sum, 1.0, block);
    }
    sum
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], factor: f32, added: &[f32; N]) {
    for i in 0..N {
        sum[i] += factor * added[i];
    }
}

/// Eight separate sums let the compiler use vectors.
#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for i in 0..8 {
            sums[i] += left[i] * right[i];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[cfg(test)]
mod tests {
    use heibai_rules::reversi::Portable;
    use heibai_search::reversi_training::{Model, linear_score, random_play};

    use super::*;

    #[test]
    fn the_integer_network_agrees_with_the_one_that_is_trained() {
        let (mut rng, model) = (Rng::with_seed(1), Model::linear());
        let boards = (10..50).filter_map(|plies| random_play(plies, &mut rng));
        let sample = |(board, _)| {
            let linear = linear_score(&model, board) as i16;
            Sample { board, linear, label: linear / 2 }
        };
        let samples: Vec<_> = boards.map(sample).collect();
        let mut learner = Learner::untrained(&mut rng);
        let errors: Vec<_> = (0..100).map(|_| learner.learn(&samples, 1.0)).collect();
        assert!(errors[99] < 0.1 * errors[0], "{errors:?}");

        let integers = learner.network.quantised();
        let rounded = Learner::new(integers.to_floats());
        for sample in samples {
            let inputs = Inputs::of(sample.board, sample.linear.into());
            let discs = integers.correction(Portable, &inputs) as f32 / DISC as f32;
            assert!((discs - rounded.forward(&inputs).discs).abs() < 0.6);
        }
    }
}
