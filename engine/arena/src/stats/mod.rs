//! What game results say about strength.
//!
//! The two games on one opening are not independent, so the unit of every estimate is the pair.

mod elo;
mod ratings;
mod sprt;

pub(crate) use elo::Estimate;
pub(crate) use ratings::{Pairing, ratings};
pub(crate) use sprt::Verdict;
pub use sprt::{EloModel, Sprt};

/// The mean score of a game in each kind of pair.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Elo for each unit of log odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// Normalized Elo for each standard deviation by which a game's mean score exceeds a half.
const NORMALIZED_ELO_PER_SIGMA: f64 = 2.0 * ELO_PER_LOGIT;

/// Pairs counted by the half points that one side took from them: both lost, lost and drawn,
/// even, won and drawn, both won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pairs(pub [u64; 5]);

impl Pairs {
    pub fn add(&mut self, half_points: u8) {
        self.0[usize::from(half_points)] += 1;
    }

    pub fn total(self) -> u64 {
        self.0.iter().sum()
    }

    fn weights(self) -> [f64; 5] {
        self.0.map(|count| count as f64)
    }
}

/// The mean and the standard deviation of a pair's score, given each kind's weight.
fn mean_and_deviation(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let mean = dot(weights, PAIR_SCORES) / total;
    let variance = dot(weights, PAIR_SCORES.map(|score| (score - mean).powi(2))) / total;
    (mean, variance.sqrt())
}

fn dot(left: [f64; 5], right: [f64; 5]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

#[cfg(test)]
#[track_caller]
fn assert_within_a_percent(found: f64, expected: f64) {
    assert!((found - expected).abs() <= expected.abs() / 100.0, "{found} is not {expected}");
}
