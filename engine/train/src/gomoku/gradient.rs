//! The network's forward and backward passes, in floating point.

use heibai_rules::{Color, RuleSet};
use heibai_search::gomoku_training::{
    HIDDEN, Hidden, Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout, net_of, relu,
};

use super::samples::Sample;
use super::view::{Aligned, View, ZERO, masked};

/// The weight of the policy loss, relative to the value loss.
const POLICY_WEIGHT: f32 = 0.25;

/// Cross-entropies, summed over samples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f32,
    pub policy: f32,
}

/// The gradient for one rule set's batches.
pub struct Gradient {
    rules: RuleSet,
    views: [View; 2],
}

impl Gradient {
    pub fn new(rules: RuleSet) -> Self {
        Self { rules, views: Color::BOTH.map(|color| View::new(rules, color)) }
    }

    /// Adds the gradient of a batch's summed loss to `gradients`, which has an entry for each net.
    #[inline(always)]
    pub fn add(
        &mut self,
        nets: &[Weights; 3],
        batch: &[Sample],
        gradients: &mut [Weights; 3],
    ) -> Loss {
        let numbers = Color::BOTH.map(|color| net_of(self.rules, color));
        let mut is_used = vec![false; self.views[0].patterns()];
        for &pattern in batch.iter().flat_map(|sample| sample.inputs.points.as_flattened()) {
            is_used[usize::from(pattern)] = true;
        }
        for (view, net) in self.views.iter_mut().zip(numbers) {
            view.start_batch(&nets[net], &is_used);
        }
        let mut loss = Loss::default();
        for sample in batch {
            let net = numbers[sample.inputs.mover.index()];
            self.add_sample(&nets[net], sample, &mut gradients[net].0, &mut loss);
        }
        for (view, net) in self.views.iter_mut().zip(numbers) {
            view.finish_batch(&mut gradients[net], &is_used);
        }
        loss
    }

    #[inline(always)]
    fn add_sample(
        &mut self,
        net: &Weights,
        sample: &Sample,
        gradients: &mut [Row],
        loss: &mut Loss,
    ) {
        let inputs = &sample.inputs;
        let [black, white] = &mut self.views;
        let mut views = if inputs.mover == Color::Black { [black, white] } else { [white, black] };
        let sums = [views[0].forward(&inputs.points), views[1].forward(&inputs.points)];
        let mut hidden = net.hidden_bias(inputs.contexts);
        for (unit, [own, other]) in
            hidden.iter_mut().zip(net.0[layout::HIDDEN_LAYER..].as_chunks().0)
        {
            *unit = relu(*unit + dot(&sums[0], own) + dot(&sums[1], other));
        }

        let mut hidden_gradient = value_head(net, &hidden, sample.win_rate, gradients, loss);
        let policy = net.policy(&hidden);
        let features = [&*views[0].features, &*views[1].features];
        let logit_gradients = logit_gradients(net, &policy, features, sample, loss);
        for (&gradient, (_, classes)) in logit_gradients.iter().zip(&inputs.candidates) {
            gradients[layout::DISTANCE][usize::from(classes[0])] += gradient;
            gradients[layout::DISTANCE + 1][usize::from(classes[1])] += gradient;
        }
        for (view, features) in features.into_iter().enumerate() {
            let mut policy_gradient = ZERO;
            for (&gradient, features) in logit_gradients.iter().zip(features) {
                add_scaled(&mut policy_gradient, gradient, &features.0);
            }
            add_scaled(&mut gradients[layout::POLICY + 2 * HIDDEN + view], 1.0, &policy_gradient);
            for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
                let row = layout::POLICY + 2 * unit + view;
                add_scaled(&mut gradients[row], hidden[unit], &policy_gradient);
                hidden_gradient[unit] += dot(&net.0[row], &policy_gradient);
            }
        }

        for context in inputs.contexts {
            add_scaled(&mut gradients[context], 1.0, &hidden_gradient);
        }
        for (index, view) in views.iter_mut().enumerate() {
            let mut feature_gradient = ZERO;
            for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
                let row = layout::HIDDEN_LAYER + 2 * unit + index;
                add_scaled(&mut gradients[row], hidden_gradient[unit], &sums[index]);
                add_scaled(&mut feature_gradient, SUM_SCALE * hidden_gradient[unit], &net.0[row]);
            }
            view.backward(&inputs.points, &feature_gradient, &policy[index], &logit_gradients);
        }
    }
}

/// Both passes through the value head. Returns the gradient for the hidden layer's sums.
#[inline(always)]
fn value_head(
    net: &Weights,
    hidden: &Hidden,
    win_rate: f32,
    gradients: &mut [Row],
    loss: &mut Loss,
) -> Hidden {
    let layer = net.value_layer(hidden);
    let value = net.value(hidden, &layer);
    let error = 1.0 / (1.0 + (-value).exp()) - win_rate;
    loss.value += value.exp().ln_1p() - win_rate * value;
    add_scaled(&mut gradients[layout::VALUE], error, hidden);
    add_scaled(&mut gradients[layout::VALUE + 1], error, &layer);

    let mut layer_gradient = [0.0; WIDTH];
    add_scaled(&mut layer_gradient, error, &masked(&net.0[layout::VALUE + 1], &layer));
    add_scaled(&mut gradients[layout::VALUE_LAYER + HIDDEN], 1.0, &layer_gradient);
    let mut hidden_gradient = [0.0; HIDDEN];
    for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
        add_scaled(&mut gradients[layout::VALUE_LAYER + unit], hidden[unit], &layer_gradient);
        hidden_gradient[unit] = error * net.0[layout::VALUE][unit]
            + dot(&net.0[layout::VALUE_LAYER + unit], &layer_gradient);
    }
    hidden_gradient
}

/// The gradient of the loss for each candidate's logit.
#[inline(always)]
fn logit_gradients(
    net: &Weights,
    policy: &[Row; 2],
    [own, other]: [&[Aligned]; 2],
    sample: &Sample,
    loss: &mut Loss,
) -> Vec<f32> {
    let Some(best) = sample.best else { return Vec::new() };
    let mut shares = Vec::with_capacity(sample.inputs.candidates.len());
    for ((own, other), (_, classes)) in own.iter().zip(other).zip(&sample.inputs.candidates) {
        let distance_bonus = |ago: usize| net.0[layout::DISTANCE + ago][usize::from(classes[ago])];
        let product = dot(&own.0, &policy[0]) + dot(&other.0, &policy[1]);
        shares.push(product + distance_bonus(0) + distance_bonus(1));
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

#[cfg(test)]
mod tests {
    use heibai_rules::{CodePath, Game};
    use heibai_search::gomoku_training::{Model, ModelSearcher, ODDS_UNIT, SearchBoard};

    use super::*;
    use crate::gomoku::variant_of;

    fn zeros() -> [Weights; 3] {
        [(); 3].map(|()| Weights::zero())
    }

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
        let loss = Gradient::new(RuleSet::Renju).add(&model.nets(), &[sample], &mut zeros());
        let value = loss.value.exp_m1().ln() * ODDS_UNIT as f32;
        let eval = ModelSearcher::new(model, 64, CodePath::detect()).evaluate(&board);
        assert!((value - eval as f32).abs() < 20.0, "{value} is not {eval}");
    }

    #[test]
    fn each_part_of_the_gradient_predicts_the_loss() {
        let (batch, nets) = ([sample().1], Model::embedded().nets());
        let mut gradient = Gradient::new(RuleSet::Renju);
        let mut gradients = zeros();
        gradient.add(&nets, &batch, &mut gradients);
        let gradients = &gradients[2];
        let starts = [
            0,
            layout::EXACT,
            layout::KNIGHTS,
            layout::POINT_BIAS,
            layout::HIDDEN_LAYER,
            layout::THREAT_BIAS,
            layout::VALUE_LAYER,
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
                let loss = gradient.add(&moved, &batch, &mut zeros());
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
