//! An Elo difference with its error, from pair counts.
//!
//! With `s` the mean score of `n` pairs and `σ` its standard deviation over them:
//!
//! - Elo is `400 log10(s / (1 - s))`, the logistic model.
//! - Its error is half the width of the Elo interval that `s ± 1.96 σ / √n` maps to.
//! - Normalized Elo is `(s - ½) / (σ √2) · 800 / ln 10` (Van den Bergh's definition).
//! - The likelihood of superiority is `Φ((s - ½) √n / σ)`.

use std::f64::consts::SQRT_2;

use super::{ELO_PER_LOGIT, NORMALIZED_ELO_PER_SIGMA, Pairs, mean_and_deviation};

/// Standard errors to either side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// One side's advantage. Every field is finite, and each error is for 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub elo: f64,
    pub elo_error: f64,
    pub normalized_elo: f64,
    pub normalized_elo_error: f64,
    pub superiority: f64,
    /// One side won every game, so that the Elo has no bound of its own.
    pub clean_sweep: bool,
}

impl Estimate {
    /// `None` without a single pair.
    pub fn from_pairs(pairs: Pairs) -> Option<Self> {
        let total = pairs.total();
        if total == 0 {
            return None;
        }
        // Pairs that all ended alike show no spread, and a sweep has infinite odds. Both are
        // taken from the same pairs with an even one added, or with a won and a lost one if all
        // were even.
        let mut padded = pairs;
        if pairs.0[2] == total {
            padded.add(0);
            padded.add(4);
        } else if pairs.0.contains(&total) {
            padded.add(2);
        }
        let clean_sweep = pairs.0[0] == total || pairs.0[4] == total;
        let (padded_score, deviation) = mean_and_deviation(padded.weights());
        let score = if clean_sweep { padded_score } else { mean_and_deviation(pairs.weights()).0 };
        let sigmas = (score - 0.5) / deviation;
        let root_n = (total as f64).sqrt();
        Some(Self {
            elo: elo(score),
            elo_error: elo_error(score, Z_95 * deviation / root_n),
            normalized_elo: sigmas / SQRT_2 * NORMALIZED_ELO_PER_SIGMA,
            normalized_elo_error: Z_95 / root_n / SQRT_2 * NORMALIZED_ELO_PER_SIGMA,
            superiority: libm::erfc(-sigmas * root_n / SQRT_2) / 2.0,
            clean_sweep,
        })
    }
}

fn elo(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

fn elo_error(score: f64, margin: f64) -> f64 {
    if margin < score.min(1.0 - score) {
        (elo(score + margin) - elo(score - margin)) / 2.0
    } else {
        // The interval runs off the scale, so the curve's slope stands in for the curve.
        ELO_PER_LOGIT * margin / (score * (1.0 - score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_within_a_percent;

    fn estimate(counts: [u64; 5]) -> Estimate {
        Estimate::from_pairs(Pairs(counts)).unwrap()
    }

    #[test]
    fn agrees_with_fastchess() {
        for (counts, [elo, error, normalized, normalized_error]) in [
            ([34, 54, 63, 64, 75], [55.58, 27.65, 57.94, 28.28]),
            ([332, 433, 498, 333, 334], [-8.64, 10.33, -9.17, 10.96]),
        ] {
            let found = estimate(counts);
            assert_within_a_percent(found.elo, elo);
            assert_within_a_percent(found.elo_error, error);
            assert_within_a_percent(found.normalized_elo, normalized);
            assert_within_a_percent(found.normalized_elo_error, normalized_error);
        }
    }

    #[test]
    fn superiority_is_the_normal_tail() {
        // -9.17 ± 10.96 is 1.64 standard errors below zero.
        assert_within_a_percent(estimate([332, 433, 498, 333, 334]).superiority, 0.0505);
        assert_eq!(estimate([0, 0, 7, 0, 0]).superiority, 0.5);
    }

    #[test]
    fn a_clean_sweep_is_finite_and_grows_with_its_length() {
        let (short, long) = (estimate([0, 0, 0, 0, 5]), estimate([0, 0, 0, 0, 50]));
        assert!(short.clean_sweep && short.elo > 400.0 && long.elo > short.elo);
        assert_within_a_percent(estimate([5, 0, 0, 0, 0]).elo, -short.elo);
    }

    #[test]
    fn even_pairs_alone_leave_an_error() {
        let found = estimate([0, 0, 50, 0, 0]);
        assert_eq!(found.elo, 0.0);
        assert_within_a_percent(found.elo_error, 18.9);
    }

    #[test]
    fn every_small_sample_is_finite() {
        assert_eq!(Estimate::from_pairs(Pairs::default()), None);
        for code in 1..4u64.pow(5) {
            let found = estimate(std::array::from_fn(|kind| code >> (2 * kind) & 3));
            let sum = found.elo + found.elo_error + found.normalized_elo + found.superiority;
            assert!(sum.is_finite() && found.elo_error > 0.0, "{found:?}");
        }
    }
}
