//! The network's forward and backward passes, in floating point.

use heibai_rules::{Color, RuleSet};
use heibai_search::gomoku_training::{
    Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout, net_of, pattern_rows,
};

use super::self_play::Sample;

/// The weight of the policy loss, relative to the value loss.
const POLICY_WEIGHT: f32 = 0.25;

const ZERO: Row = [0.0; WIDTH];

/// Cross-entropies, summed over samples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f32,
    pub policy: f32,
}

/// One colour's view of each pattern.
struct View {
    net: usize,
    parts: Vec<Option<[usize; 3]>>,
    rows: Vec<Row>,
    gradients: Vec<Row>,
    /// The features of the current sample's points.
    features: Vec<Row>,
}

pub struct Gradient {
    views: [View; 2],
    /// The gradient of the loss for each weight of each net.
    pub gradients: [Weights; 3],
}

impl Gradient {
    pub fn new(rules: RuleSet) -> Self {
        let view = |color| {
            let parts = pattern_rows(rules, color);
            let (rows, gradients) = (vec![ZERO; parts.len()], vec![ZERO; parts.len()]);
            View { net: net_of(rules, color), parts, rows, gradients, features: Vec::new() }
        };
        Self { views: Color::BOTH.map(view), gradients: [(); 3].map(|()| Weights::zero()) }
    }

    /// Sets the gradients to those of the summed loss over a batch.
    #[inline(always)]
    pub fn measure(&mut self, nets: &[Weights; 3], batch: &[Sample]) -> Loss {
        for view in &mut self.views {
            self.gradients[view.net].0.fill(ZERO);
            view.gradients.fill(ZERO);
            for (row, &parts) in view.rows.iter_mut().zip(&view.parts) {
                *row = nets[view.net].line_row(parts);
            }
        }
        let mut loss = Loss::default();
        for sample in batch {
            self.add(nets, sample, &mut loss);
        }
        for view in &self.views {
            let gradients = &mut self.gradients[view.net].0;
            for (gradient, parts) in view.gradients.iter().zip(&view.parts) {
                add_scaled(&mut gradients[layout::POINT_BIAS], 0.25, gradient);
                for &part in parts.iter().flatten() {
                    add_scaled(&mut gradients[part], 1.0, gradient);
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
        let (net, gradients) = (&nets[own.net], &mut self.gradients[own.net].0);
        let sums = [own.forward(&inputs.points), other.forward(&inputs.points)];
        let hidden = net.hidden(&sums, inputs.threat_level);

        let value = net.value(&hidden);
        let error = 1.0 / (1.0 + (-value).exp()) - sample.win_rate;
        loss.value += value.exp().ln_1p() - sample.win_rate * value;
        add_scaled(&mut gradients[layout::VALUE], error, &hidden);

        let policy = net.policy(&hidden);
        let logit_gradients = logit_gradients(net, &policy, &own.features, sample, loss);
        let mut policy_gradient = ZERO;
        for ((&gradient, features), (_, classes)) in
            logit_gradients.iter().zip(&own.features).zip(&inputs.candidates)
        {
            add_scaled(&mut policy_gradient, gradient, features);
            gradients[layout::DISTANCE][usize::from(classes[0])] += gradient;
            gradients[layout::DISTANCE + 1][usize::from(classes[1])] += gradient;
        }
        add_scaled(&mut gradients[layout::POLICY + WIDTH], 1.0, &policy_gradient);

        let mut hidden_gradient = ZERO;
        for unit in (0..WIDTH).filter(|&unit| hidden[unit] > 0.0) {
            add_scaled(&mut gradients[layout::POLICY + unit], hidden[unit], &policy_gradient);
            hidden_gradient[unit] = error * net.0[layout::VALUE][unit]
                + dot(&net.0[layout::POLICY + unit], &policy_gradient);
        }
        add_scaled(
            &mut gradients[layout::HIDDEN_BIAS + inputs.threat_level],
            1.0,
            &hidden_gradient,
        );
        let mut sum_gradients = [ZERO; 2];
        for (i, &sum) in sums.as_flattened().iter().enumerate() {
            add_scaled(&mut gradients[layout::HIDDEN + i], sum, &hidden_gradient);
            sum_gradients[i / WIDTH][i % WIDTH] =
                SUM_SCALE * dot(&net.0[layout::HIDDEN + i], &hidden_gradient);
        }
        own.backward(&inputs.points, &sum_gradients[0], &policy, &logit_gradients);
        other.backward(&inputs.points, &sum_gradients[1], &policy, &[]);
    }
}

/// The gradient of the loss for each candidate's logit.
#[inline(always)]
fn logit_gradients(
    net: &Weights,
    policy: &Row,
    features: &[Row],
    sample: &Sample,
    loss: &mut Loss,
) -> Vec<f32> {
    let Some(best) = sample.best else { return Vec::new() };
    let mut shares = Vec::with_capacity(sample.inputs.candidates.len());
    for (features, (_, classes)) in features.iter().zip(&sample.inputs.candidates) {
        let distance_bonus = |ago: usize| net.0[layout::DISTANCE + ago][usize::from(classes[ago])];
        shares.push(dot(features, policy) + distance_bonus(0) + distance_bonus(1));
    }
    let highest = shares.iter().copied().fold(f32::MIN, f32::max);
    loss.policy += highest - shares[best];
    shares.iter_mut().for_each(|share| *share = (*share - highest).max(-30.0).exp());
    let total: f32 = shares.iter().sum();
    loss.policy += total.ln();
    shares.iter_mut().for_each(|share| *share *= POLICY_WEIGHT / total);
    shares[best] -= POLICY_WEIGHT;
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
    fn backward(
        &mut self,
        points: &[[u16; 4]],
        sum_gradient: &Row,
        policy: &Row,
        logit_gradients: &[f32],
    ) {
        for (point, (patterns, features)) in points.iter().zip(&self.features).enumerate() {
            let mut gradient = *sum_gradient;
            add_scaled(&mut gradient, logit_gradients.get(point).copied().unwrap_or(0.0), policy);
            for (gradient, &feature) in gradient.iter_mut().zip(features) {
                *gradient = if feature > 0.0 { *gradient } else { 0.0 };
            }
            for &pattern in patterns {
                add_scaled(&mut self.gradients[usize::from(pattern)], 1.0, &gradient);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::{CodePath, Game};
    use heibai_search::gomoku_training::{Model, ModelSearcher, ODDS_UNIT, SearchBoard};

    use super::*;
    use crate::gomoku::variant_of;

    fn sample() -> (SearchBoard, Sample) {
        let mut game = Game::new(variant_of(RuleSet::Renju));
        game.play_list("h8 i9 j8 g8 j10 j9 a1").unwrap();
        let board = SearchBoard::of(&game);
        let sample = Sample { inputs: board.inputs(), win_rate: 0.0, best: Some(3) };
        (board, sample)
    }

    #[test]
    fn the_search_runs_the_network_that_is_trained() {
        let ((board, sample), model) = (sample(), Model::embedded());
        let loss = Gradient::new(RuleSet::Renju).measure(model.nets(), &[sample]);
        let value = loss.value.exp_m1().ln() * ODDS_UNIT as f32;
        let eval = ModelSearcher::new(model, 64, CodePath::detect()).evaluate(&board);
        assert!((value - eval as f32).abs() < 20.0, "{value} is not {eval}");
    }

    #[test]
    fn each_part_of_the_gradient_predicts_the_loss() {
        let (batch, nets) = ([sample().1], Model::embedded().nets());
        let mut gradient = Gradient::new(RuleSet::Renju);
        gradient.measure(nets, &batch);
        let gradients = gradient.gradients[2].clone();
        let starts = [
            0,
            layout::POINT_BIAS,
            layout::HIDDEN,
            layout::HIDDEN_BIAS,
            layout::VALUE,
            layout::POLICY,
            layout::DISTANCE,
            layout::END,
        ];
        for &[start, end] in starts.array_windows() {
            let length =
                gradients.0[start..end].iter().map(|row| dot(row, row)).sum::<f32>().sqrt();
            let [ahead, behind] = [1e-3, -1e-3].map(|stride| {
                let mut moved = nets.clone();
                (start..end)
                    .for_each(|i| add_scaled(&mut moved[2].0[i], stride / length, &gradients.0[i]));
                let loss = gradient.measure(&moved, &batch);
                loss.value + POLICY_WEIGHT * loss.policy
            });
            let measured = (ahead - behind) / 2e-3;
            assert!(
                (measured / length - 1.0).abs() < 0.05,
                "row {start}: {measured}, not {length}"
            );
        }
    }
}
