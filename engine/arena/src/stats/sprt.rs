//! The generalized sequential probability ratio test, on pairs.
//!
//! Each hypothesis stands for the likeliest distribution of pair scores that has its Elo. With
//! `f` the observed frequencies of `n` pairs, and `p0` and `p1` those distributions,
//! `LLR = n Σ f ln(p1 / p0)`. This is Van den Bergh's method, which Fishtest and fastchess use.
//! The test ends at Wald's bounds, `ln(β / (1 - α))` and `ln((1 - β) / α)`.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{ELO_PER_LOGIT, NORMALIZED_ELO_PER_SIGMA, PAIR_SCORES, Pairs, dot, mean_and_deviation};
use crate::SettingError;

/// The default for α and β: the chance of accepting one hypothesis when the other is true.
const ERROR_RATE: f64 = 0.05;

/// Stands in for a count of zero, so that every Elo has a distribution.
const UNSEEN: f64 = 1e-3;

/// The largest Elo in a hypothesis. The normalized fit has no solution much beyond it.
const LARGEST_ELO: f64 = 400.0;

/// The scale on which a test's hypotheses are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EloModel {
    /// Ordinary Elo.
    #[default]
    Logistic,
    /// Elo in units of the results' spread, so that a test's length depends only on its bounds.
    Normalized,
}

impl FromStr for EloModel {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let named = |model: &Self| model.to_string().eq_ignore_ascii_case(text);
        let found = [Self::Logistic, Self::Normalized].into_iter().find(named);
        found.ok_or_else(|| SettingError::expected("logistic or normalized", text))
    }
}

impl fmt::Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Logistic => "logistic",
            Self::Normalized => "normalized",
        })
    }
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Verdict {
    /// The first engine's advantage is the lower bound rather than the upper.
    H0,
    /// The first engine's advantage is the upper bound rather than the lower.
    H1,
}

/// A test of whether the first engine leads by `elo0` or by `elo1`. It parses from `ELO0,ELO1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    pub(crate) model: EloModel,
    pub(crate) alpha: f64,
    pub(crate) beta: f64,
}

/// A test as a file or a flag states it.
#[derive(Deserialize)]
struct Unchecked {
    elo0: f64,
    elo1: f64,
    model: EloModel,
    alpha: Option<f64>,
    beta: Option<f64>,
}

impl TryFrom<Unchecked> for Sprt {
    type Error = String;

    fn try_from(Unchecked { elo0, elo1, model, alpha, beta }: Unchecked) -> Result<Self, String> {
        let is_valid = -LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO;
        let test = Self { elo0, elo1, model, alpha: ERROR_RATE, beta: ERROR_RATE };
        let test = is_valid.then_some(test).ok_or_else(|| format!("expected {}", bounds_form()))?;
        test.with_error_rates(alpha.unwrap_or(ERROR_RATE), beta.unwrap_or(ERROR_RATE))
            .map_err(|cause| cause.0)
    }
}

fn bounds_form() -> String {
    format!("ELO0,ELO1 with ELO0 below ELO1, both within ±{LARGEST_ELO}")
}

impl Sprt {
    /// The same bounds, read on this scale.
    #[must_use]
    pub fn with_model(self, model: EloModel) -> Self {
        Self { model, ..self }
    }

    /// The same test with these chances of wrongly accepting H1, and of wrongly accepting H0.
    pub fn with_error_rates(self, alpha: f64, beta: f64) -> Result<Self, SettingError> {
        match [alpha, beta].into_iter().find(|rate| !(f64::MIN_POSITIVE..0.5).contains(rate)) {
            Some(rate) => Err(SettingError::expected(
                "an error rate above 0 and below 0.5",
                &rate.to_string(),
            )),
            None => Ok(Self { alpha, beta, ..self }),
        }
    }

    /// The log-likelihood ratios that accept H0 and H1.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        [-((1.0 - self.alpha) / self.beta).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub(crate) fn verdict(&self, llr: f64) -> Option<Verdict> {
        let [lower, upper] = self.bounds();
        (llr <= lower).then_some(Verdict::H0).or((llr >= upper).then_some(Verdict::H1))
    }

    pub(crate) fn llr(&self, pairs: Pairs) -> f64 {
        let counts = pairs.weights().map(|count| count.max(UNSEEN));
        let [p0, p1] = [self.elo0, self.elo1].map(|elo| match self.model {
            EloModel::Logistic => fit_logistic(counts, elo),
            EloModel::Normalized => fit_normalized(counts, elo),
        });
        dot(counts, std::array::from_fn(|kind| (p1[kind] / p0[kind]).ln()))
    }
}

impl FromStr for Sprt {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let read = || {
            let (low, high) = text.split_once(',')?;
            let (elo0, elo1) = (low.trim().parse().ok()?, high.trim().parse().ok()?);
            Unchecked { elo0, elo1, model: EloModel::default(), alpha: None, beta: None }
                .try_into()
                .ok()
        };
        read().ok_or_else(|| SettingError::expected(&bounds_form(), text))
    }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn fit_logistic(counts: [f64; 5], elo: f64) -> [f64; 5] {
    let mean = expected_score(elo);
    likeliest_with_zero_mean(counts, PAIR_SCORES.map(|score| score - mean))
}

/// The constraint `(μ - ½) / σ = t` is not linear in the distribution, so it is linearized about
/// the last fit, to `E[a - ½ - ½ t σ (1 + ((a - μ) / σ)²)] = 0`, until the fit settles.
fn fit_normalized(counts: [f64; 5], elo: f64) -> [f64; 5] {
    const ROUNDS: usize = 10;
    let t = elo / NORMALIZED_ELO_PER_SIGMA * SQRT_2;
    (0..ROUNDS).fold([1.0; 5], |fit, _| {
        let (mean, sigma) = mean_and_deviation(fit);
        let constraint = |a: f64| a - 0.5 - 0.5 * t * sigma * (1.0 + ((a - mean) / sigma).powi(2));
        let values = PAIR_SCORES.map(constraint);
        let can_average_zero = values.iter().any(|&v| v < 0.0) && values.iter().any(|&v| v > 0.0);
        if can_average_zero { likeliest_with_zero_mean(counts, values) } else { fit }
    })
}

/// The likeliest weights under which `values` average zero: `counts / (1 + θ values)`, where the
/// Lagrange multiplier θ is the one root of `Σ counts · values / (1 + θ values)`.
fn likeliest_with_zero_mean(counts: [f64; 5], values: [f64; 5]) -> [f64; 5] {
    const BISECTIONS: usize = 48;
    let weights = |theta: f64| std::array::from_fn(|i| counts[i] / (1.0 + theta * values[i]));
    let mut low = -1.0 / values.into_iter().fold(f64::MIN, f64::max);
    let mut high = -1.0 / values.into_iter().fold(f64::MAX, f64::min);
    for _ in 0..BISECTIONS {
        let middle = low.midpoint(high);
        if dot(weights(middle), values) > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    weights(low.midpoint(high))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_within_a_percent;

    fn test(bounds: &str, model: EloModel) -> Sprt {
        bounds.parse::<Sprt>().unwrap().with_model(model)
    }

    #[test]
    fn agrees_with_fastchess() {
        let llr = test("0,2", EloModel::Normalized).llr(Pairs([365, 16618, 36229, 16974, 390]));
        assert_within_a_percent(llr, 2.25);
        let llr = test("0.5,2.5", EloModel::Logistic).llr(Pairs([223, 9863, 21279, 10037, 246]));
        assert_within_a_percent(llr, -3.07);
    }

    #[test]
    fn one_sided_results_end_the_test_but_not_at_once() {
        for model in [EloModel::Logistic, EloModel::Normalized] {
            let sprt = test("0,20", model);
            let verdict = |counts| sprt.verdict(sprt.llr(Pairs(counts)));
            assert_eq!(verdict([0, 0, 0, 0, 2]), None);
            assert_eq!(verdict([0, 0, 0, 0, 200]), Some(Verdict::H1));
            assert_eq!(verdict([200, 0, 0, 0, 0]), Some(Verdict::H0));
            for counts in [[0; 5], [0, 0, 9, 0, 0], [9, 0, 0, 0, 0], [0, 0, 0, 9, 0]] {
                assert!(test("-400,400", model).llr(Pairs(counts)).is_finite());
            }
        }
    }

    #[test]
    fn error_rates_set_the_bounds() {
        let sprt = test("0,5", EloModel::Logistic);
        let [lower, upper] = sprt.with_error_rates(0.01, 0.1).unwrap().bounds();
        assert_within_a_percent(lower, -2.293);
        assert_within_a_percent(upper, 4.5);
        for rate in [0.0, 0.5, -0.1, f64::NAN] {
            assert!(
                sprt.with_error_rates(rate, 0.05).is_err()
                    && sprt.with_error_rates(0.05, rate).is_err()
            );
        }
    }

    #[test]
    fn bad_bounds_are_refused() {
        for text in ["5", "5,0", "1,1", "0,nan", "0,1e9", "a,b"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
        let stored = r#"{"elo0":0,"elo1":1e308,"model":"logistic"}"#;
        assert!(serde_json::from_str::<Sprt>(stored).is_err());
    }

    /// Plays pairs between engines `elo` apart, with one game in ten drawn, until the test ends.
    fn simulate(sprt: Sprt, elo: f64, random: &mut fastrand::Rng) -> Verdict {
        let win = expected_score(elo) - 0.05;
        let mut half_points = || match random.f64() {
            draw if draw < win => 2,
            draw if draw < win + 0.1 => 1,
            _ => 0,
        };
        let mut pairs = Pairs::default();
        loop {
            pairs.add(half_points() + half_points());
            if let Some(verdict) = sprt.verdict(sprt.llr(pairs)) {
                return verdict;
            }
        }
    }

    #[test]
    fn error_rates_are_near_the_stated_ones() {
        const RUNS: u32 = 500;
        let sprt = test("0,60", EloModel::Logistic);
        let mut random = fastrand::Rng::with_seed(1);
        for (elo, wrong) in [(sprt.elo0, Verdict::H1), (sprt.elo1, Verdict::H0)] {
            let errors = (0..RUNS).filter(|_| simulate(sprt, elo, &mut random) == wrong).count();
            let rate = errors as f64 / f64::from(RUNS);
            println!("{wrong:?} wrongly accepted in {errors} of {RUNS} tests");
            assert!((rate - ERROR_RATE).abs() < 0.025, "{wrong:?} accepted at a rate of {rate}");
        }
    }
}
