//! The network in floating point, forward and back.

use heibai_rules::{Color, RuleSet};
use heibai_search::gomoku_training::{
    Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout, net_of, pattern_rows,
};

use super::self_play::Sample;

/// The weight of the loss on moves, beside that on the chance of winning.
const MOVE_SHARE: f32 = 0.25;

const ZERO: Row = [0.0; WIDTH];

/// Cross-entropies, summed over samples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub chance: f32,
    pub choice: f32,
}

/// One colour's view of each pattern.
struct View {
    net: usize,
    parts: Vec<Option<[usize; 3]>>,
    rows: Vec<Row>,
    slopes: Vec<Row>,
    /// The features of the points of the sample in hand.
    features: Vec<Row>,
}

pub struct Gradient {
    views: [View; 2],
    /// The slope of the loss along each weight of each net.
    pub slopes: [Weights; 3],
}

impl Gradient {
    pub fn new(rules: RuleSet) -> Self {
        let view = |color| {
            let parts = pattern_rows(rules, color);
            let (rows, slopes) = (vec![ZERO; parts.len()], vec![ZERO; parts.len()]);
            View { net: net_of(rules, color), parts, rows, slopes, features: Vec::new() }
        };
        Self { views: Color::BOTH.map(view), slopes: [(); 3].map(|()| Weights::zero()) }
    }

    /// Sets the slopes to those of the summed loss over a batch.
    #[inline(always)]
    pub fn measure(&mut self, nets: &[Weights; 3], batch: &[Sample]) -> Loss {
        for view in &mut self.views {
            self.slopes[view.net].0.fill(ZERO);
            view.slopes.fill(ZERO);
            for (row, &parts) in view.rows.iter_mut().zip(&view.parts) {
                *row = nets[view.net].line_row(parts);
            }
        }
        let mut loss = Loss::default();
        for sample in batch {
            self.add(nets, sample, &mut loss);
        }
        for view in &self.views {
            let slopes = &mut self.slopes[view.net].0;
            for (slope, parts) in view.slopes.iter().zip(&view.parts) {
                add_scaled(&mut slopes[layout::POINT_BIAS], 0.25, slope);
                for &part in parts.iter().flatten() {
                    add_scaled(&mut slopes[part], 1.0, slope);
                }
            }
        }
        loss
    }

    #[inline(always)]
    fn add(&mut self, nets: &[Weights; 3], sample: &Sample, loss: &mut Loss) {
        let inputs = &sample.inputs;
        let [black, white] = &mut self.views;
        let (own, other) =
            if inputs.mover == Color::Black { (black, white) } else { (white, black) };
        let (net, slopes) = (&nets[own.net], &mut self.slopes[own.net].0);
        let sums = [own.forward(&inputs.points), other.forward(&inputs.points)];
        let hidden = net.hidden(&sums, inputs.danger);

        let value = net.value(&hidden);
        let miss = 1.0 / (1.0 + (-value).exp()) - sample.chance;
        loss.chance += value.exp().ln_1p() - sample.chance * value;
        add_scaled(&mut slopes[layout::VALUE], miss, &hidden);

        let taste = net.taste(&hidden);
        let choice_slopes = choice_slopes(net, &taste, &own.features, sample, loss);
        let mut taste_slope = ZERO;
        for ((&slope, features), (_, classes)) in
            choice_slopes.iter().zip(&own.features).zip(&inputs.candidates)
        {
            add_scaled(&mut taste_slope, slope, features);
            slopes[layout::RECENCY][usize::from(classes[0])] += slope;
            slopes[layout::RECENCY + 1][usize::from(classes[1])] += slope;
        }
        add_scaled(&mut slopes[layout::TASTE + WIDTH], 1.0, &taste_slope);

        let mut hidden_slope = ZERO;
        for unit in (0..WIDTH).filter(|&unit| hidden[unit] > 0.0) {
            add_scaled(&mut slopes[layout::TASTE + unit], hidden[unit], &taste_slope);
            hidden_slope[unit] =
                miss * net.0[layout::VALUE][unit] + dot(&net.0[layout::TASTE + unit], &taste_slope);
        }
        add_scaled(&mut slopes[layout::HIDDEN_BIAS + inputs.danger], 1.0, &hidden_slope);
        let mut sum_slopes = [ZERO; 2];
        for (i, &sum) in sums.as_flattened().iter().enumerate() {
            add_scaled(&mut slopes[layout::HIDDEN + i], sum, &hidden_slope);
            sum_slopes[i / WIDTH][i % WIDTH] =
                SUM_SCALE * dot(&net.0[layout::HIDDEN + i], &hidden_slope);
        }
        own.backward(&inputs.points, &sum_slopes[0], &taste, &choice_slopes);
        other.backward(&inputs.points, &sum_slopes[1], &taste, &[]);
    }
}

/// The slope of the loss along each candidate's promise.
#[inline(always)]
fn choice_slopes(
    net: &Weights,
    taste: &Row,
    features: &[Row],
    sample: &Sample,
    loss: &mut Loss,
) -> Vec<f32> {
    let Some(best) = sample.best else { return Vec::new() };
    let mut shares = Vec::with_capacity(sample.inputs.candidates.len());
    for (features, (_, classes)) in features.iter().zip(&sample.inputs.candidates) {
        let nearness = |ago: usize| net.0[layout::RECENCY + ago][usize::from(classes[ago])];
        shares.push(dot(features, taste) + nearness(0) + nearness(1));
    }
    let highest = shares.iter().copied().fold(f32::MIN, f32::max);
    loss.choice += highest - shares[best];
    shares.iter_mut().for_each(|share| *share = (*share - highest).max(-30.0).exp());
    let total: f32 = shares.iter().sum();
    loss.choice += total.ln();
    shares.iter_mut().for_each(|share| *share *= MOVE_SHARE / total);
    shares[best] -= MOVE_SHARE;
    shares
}

impl View {
    /// Keeps each point's features, and returns their scaled sum.
    #[inline(always)]
    fn forward(&mut self, points: &[[u16; 4]]) -> Row {
        self.features.clear();
        let mut sum = ZERO;
        for patterns in points {
            let mut features = ZERO;
            for &pattern in patterns {
                add_scaled(&mut features, 1.0, &self.rows[usize::from(pattern)]);
            }
            for feature in &mut features {
                *feature = if *feature > 0.0 { *feature } else { 0.0 };
            }
            add_scaled(&mut sum, SUM_SCALE, &features);
            self.features.push(features);
        }
        sum
    }

    #[inline(always)]
    fn backward(&mut self, points: &[[u16; 4]], sum_slope: &Row, taste: &Row, choices: &[f32]) {
        for (point, (patterns, features)) in points.iter().zip(&self.features).enumerate() {
            let mut slope = *sum_slope;
            add_scaled(&mut slope, choices.get(point).copied().unwrap_or(0.0), taste);
            for (slope, &feature) in slope.iter_mut().zip(features) {
                *slope = if feature > 0.0 { *slope } else { 0.0 };
            }
            for &pattern in patterns {
                add_scaled(&mut self.slopes[usize::from(pattern)], 1.0, &slope);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::{CodePath, Game};
    use heibai_search::gomoku_training::{Analyst, Field, Model, ODDS_UNIT};

    use super::*;
    use crate::gomoku::variant_of;

    fn sample() -> (Field, Sample) {
        let mut game = Game::new(variant_of(RuleSet::Renju));
        game.play_list("h8 i9 j8 g8 j10 j9 a1").unwrap();
        let field = Field::of(&game);
        let sample = Sample { inputs: field.inputs(), chance: 0.0, best: Some(3) };
        (field, sample)
    }

    #[test]
    fn the_search_runs_the_network_that_is_trained() {
        let ((field, sample), model) = (sample(), Model::embedded());
        let loss = Gradient::new(RuleSet::Renju).measure(model.nets(), &[sample]);
        let value = loss.chance.exp_m1().ln() * ODDS_UNIT as f32;
        let estimate = Analyst::new(model, 64, CodePath::detect()).estimate(&field);
        assert!((value - estimate as f32).abs() < 20.0, "{value} is not {estimate}");
    }

    #[test]
    fn each_part_of_the_slope_predicts_the_loss() {
        let (batch, nets) = ([sample().1], Model::embedded().nets());
        let mut gradient = Gradient::new(RuleSet::Renju);
        gradient.measure(nets, &batch);
        let slopes = gradient.slopes[2].clone();
        let starts = [
            0,
            layout::POINT_BIAS,
            layout::HIDDEN,
            layout::HIDDEN_BIAS,
            layout::VALUE,
            layout::TASTE,
            layout::RECENCY,
            layout::END,
        ];
        for &[start, end] in starts.array_windows() {
            let length = slopes.0[start..end].iter().map(|row| dot(row, row)).sum::<f32>().sqrt();
            let [ahead, behind] = [1e-3, -1e-3].map(|stride| {
                let mut moved = nets.clone();
                (start..end)
                    .for_each(|i| add_scaled(&mut moved[2].0[i], stride / length, &slopes.0[i]));
                let loss = gradient.measure(&moved, &batch);
                loss.chance + MOVE_SHARE * loss.choice
            });
            let measured = (ahead - behind) / 2e-3;
            assert!(
                (measured / length - 1.0).abs() < 0.05,
                "row {start}: {measured}, not {length}"
            );
        }
    }
}
