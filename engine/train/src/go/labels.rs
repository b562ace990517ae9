//! A teacher's evaluation, as the raw outputs that a network of format version 8 should give.

use heibai_neural::Evaluation;

const POINTS_PER_SCORE_UNIT: f32 = 20.0;
const MOVES_PER_TIME_UNIT: f32 = 40.0;
/// Stands in for a probability of 0, which has no logarithm.
const LEAST_PROBABILITY: f32 = 1e-12;
const SUREST_OWNERSHIP: f32 = 0.9999;

/// For each point in reading order, and then for the pass.
pub fn policy_logits(evaluation: &Evaluation) -> impl Iterator<Item = f32> {
    evaluation.policy.iter().map(|prior| logit(prior.unwrap_or(0.0)))
}

/// The policy, the three outcomes, the four scores and the ownership.
pub fn all(evaluation: &Evaluation) -> impl Iterator<Item = f32> {
    let outcome = [evaluation.win, evaluation.loss, evaluation.no_result].map(logit);
    let score = [
        evaluation.score / POINTS_PER_SCORE_UNIT,
        inverse_softplus(evaluation.score_deviation / POINTS_PER_SCORE_UNIT),
        evaluation.lead / POINTS_PER_SCORE_UNIT,
        inverse_softplus(evaluation.variance_time / MOVES_PER_TIME_UNIT),
    ];
    let before_tanh = |own: &f32| own.clamp(-SUREST_OWNERSHIP, SUREST_OWNERSHIP).atanh();
    let ownership = evaluation.ownership.iter().map(before_tanh);
    policy_logits(evaluation).chain(outcome).chain(score).chain(ownership)
}

fn logit(probability: f32) -> f32 {
    probability.max(LEAST_PROBABILITY).ln()
}

fn inverse_softplus(value: f32) -> f32 {
    value + logit(-(-value).exp_m1())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_undo_the_activations_and_stay_finite() {
        let evaluation = Evaluation {
            policy: vec![None, Some(1.0)],
            win: 0.5,
            loss: 0.5,
            no_result: 0.0,
            score: 10.0,
            score_deviation: 20.0 * 2f32.ln(),
            lead: -5.0,
            variance_time: 4000.0,
            errors: None,
            ownership: vec![-1.0],
        };
        let expected = [-27.63, 0.0, -0.69, -0.69, -27.63, 0.5, 0.0, -0.25, 100.0, -4.95];
        let labels: Vec<_> = all(&evaluation).collect();
        assert_eq!(labels.len(), expected.len());
        assert!(labels.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01), "{labels:?}");
    }
}
