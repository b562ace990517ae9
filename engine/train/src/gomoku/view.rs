//! Both passes through the network's first layer, in one colour's view.

use heibai_rules::{Color, RuleSet};
use heibai_search::gomoku_training::{
    BLANK, Row, SUM_SCALE, WIDTH, Weights, add_scaled, layout, pattern_rows, relu,
};

pub const ZERO: Row = [0.0; WIDTH];

type Patterns = [u16; 5];

/// A row that takes no more cache lines than it must.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned(pub Row);

pub struct View {
    /// By pattern: the rows of weights that add up to its row, that row, and its gradient.
    parts: Vec<Vec<usize>>,
    rows: Vec<Aligned>,
    gradients: Vec<Aligned>,
    bias: Row,
    bias_gradient: Row,
    /// The features of the current sample's points.
    pub features: Vec<Aligned>,
    /// Each pattern of the current sample that is not blank, with the number of its point.
    occurrences: Vec<[u16; 2]>,
}

impl View {
    pub fn new(rules: RuleSet, color: Color) -> Self {
        let parts: Vec<_> = pattern_rows(rules, color).iter().map(|rows| rows.to_vec()).collect();
        Self {
            rows: vec![Aligned(ZERO); parts.len()],
            gradients: vec![Aligned(ZERO); parts.len()],
            parts,
            bias: ZERO,
            bias_gradient: ZERO,
            features: Vec::new(),
            occurrences: Vec::new(),
        }
    }

    pub fn patterns(&self) -> usize {
        self.parts.len()
    }

    /// `is_used` tells which patterns occur in the batch.
    #[inline(always)]
    pub fn start_batch(&mut self, net: &Weights, is_used: &[bool]) {
        for ((row, parts), &is_used) in self.rows.iter_mut().zip(&self.parts).zip(is_used) {
            if is_used {
                row.0 = net.pattern_row(parts);
            }
        }
        self.bias = net.0[layout::POINT_BIAS];
    }

    /// Adds the batch's gradient to that of the net.
    #[inline(always)]
    pub fn finish_batch(&mut self, net: &mut Weights, is_used: &[bool]) {
        let bias_gradient = std::mem::replace(&mut self.bias_gradient, ZERO);
        add_scaled(&mut net.0[layout::POINT_BIAS], 1.0, &bias_gradient);
        for (pattern, &is_used) in is_used.iter().enumerate() {
            if is_used {
                let gradient = std::mem::replace(&mut self.gradients[pattern].0, ZERO);
                for &part in &self.parts[pattern] {
                    add_scaled(&mut net.0[part], 1.0, &gradient);
                }
            }
        }
    }

    /// Keeps each point's features, and returns their scaled sum.
    #[inline(always)]
    pub fn forward(&mut self, points: &[Patterns]) -> Row {
        self.features.resize(self.features.len().max(points.len()), Aligned(ZERO));
        let (mut sum, bias) = (ZERO, self.bias);
        for (patterns, kept) in points.iter().zip(&mut self.features) {
            let mut features = bias;
            for &pattern in patterns {
                add_scaled(&mut features, 1.0, &self.rows[usize::from(pattern)].0);
            }
            for feature in &mut features {
                *feature = relu(*feature);
            }
            add_scaled(&mut sum, 1.0, &features);
            kept.0 = features;
        }
        sum.map(|sum| sum * SUM_SCALE)
    }

    /// `shared` is the gradient that every point's features get through their sum.
    #[inline(always)]
    pub fn backward(&mut self, points: &[Patterns], shared: &Row, policy: &Row, logits: &[f32]) {
        // Half of all patterns are blank, in no order that a branch could predict.
        self.occurrences.resize(self.occurrences.len().max(points.as_flattened().len()), [0; 2]);
        let (mut count, mut bias_gradient) = (0, self.bias_gradient);
        for (point, (patterns, features)) in points.iter().zip(&mut self.features).enumerate() {
            let mut gradient = *shared;
            add_scaled(&mut gradient, logits.get(point).copied().unwrap_or(0.0), policy);
            let gradient = masked(&gradient, &features.0);
            add_scaled(&mut bias_gradient, 1.0, &gradient);
            features.0 = gradient;
            for &pattern in patterns {
                self.occurrences[count] = [pattern, point as u16];
                count += usize::from(pattern != BLANK);
            }
        }
        self.bias_gradient = bias_gradient;
        for &[pattern, point] in &self.occurrences[..count] {
            let gradient = &self.features[usize::from(point)].0;
            add_scaled(&mut self.gradients[usize::from(pattern)].0, 1.0, gradient);
        }
    }
}

/// The gradient before a ReLU, from the gradient after it and its outputs.
#[inline(always)]
pub fn masked(gradient: &Row, outputs: &Row) -> Row {
    let mut before = ZERO;
    for i in 0..WIDTH {
        let mask = if outputs[i] > 0.0 { u32::MAX } else { 0 };
        before[i] = f32::from_bits(gradient[i].to_bits() & mask);
    }
    before
}
