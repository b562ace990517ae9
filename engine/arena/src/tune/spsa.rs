//! Simultaneous perturbation stochastic approximation (Spall, 1998), with averaged iterates.
//!
//! Each step plays `θ + c Δ` against `θ − c Δ`, where `Δ` is a random sign for each parameter, and
//! moves `θ` by `a Δ` times the result. Both `c` and `a` are shares of a parameter's range, and
//! shrink with the number of steps. They do not depend on the length of the run, which can
//! therefore be extended.

use std::str::FromStr;

use fastrand::Rng;

use crate::SettingError;

/// `c` at the first step, and Spall's exponent γ for its decay.
const PERTURBATION: f64 = 0.25;
const PERTURBATION_DECAY: f64 = 0.101;

/// `a` at the first step, Spall's exponent α for its decay, and his stability constant A.
const STEP: f64 = 0.05;
const STEP_DECAY: f64 = 0.602;
const STABILITY: f64 = 50.0;

/// A numeric option to tune. It parses from `NAME=START,MIN,MAX`.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub(super) name: String,
    start: f64,
    pub(super) range: [f64; 2],
    /// Whether all three numbers were written as integers.
    is_integer: bool,
}

impl FromStr for Parameter {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let read = || {
            let (name, numbers) = text.rsplit_once('=')?;
            let (name, numbers) = (name.trim(), numbers.split(',').map(str::trim));
            let is_integer = numbers.clone().all(|number| number.parse::<i64>().is_ok());
            let numbers: Option<Vec<f64>> = numbers.map(|number| number.parse().ok()).collect();
            let [start, min, max] = numbers?[..] else { return None };
            let is_valid = min < max && (max - min).is_finite() && (min..=max).contains(&start);
            let is_name = !name.is_empty() && !name.contains(char::is_control);
            (is_valid && is_name).then(|| Self {
                name: name.to_owned(),
                start,
                range: [min, max],
                is_integer,
            })
        };
        read().ok_or_else(|| {
            SettingError::expected("NAME=START,MIN,MAX with START from MIN to MAX", text)
        })
    }
}

impl Parameter {
    pub(super) fn identity(&self) -> String {
        format!(
            "{} {} {} {} {}",
            self.name, self.start, self.range[0], self.range[1], self.is_integer
        )
    }

    /// The nearest value that the option takes. A fraction keeps six significant digits.
    pub(super) fn rounded(&self, value: f64) -> serde_json::Value {
        if self.is_integer {
            return (value.round() as i64).into();
        }
        self.clamp(format!("{value:.5e}").parse().unwrap_or(value)).into()
    }

    fn width(&self) -> f64 {
        self.range[1] - self.range[0]
    }

    fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.range[0], self.range[1])
    }
}

/// The two sets of values that play one pair.
pub(super) struct Trial {
    signs: Vec<f64>,
    pub plus: Vec<serde_json::Value>,
    pub minus: Vec<serde_json::Value>,
}

pub(super) struct Spsa {
    pub parameters: Vec<Parameter>,
    /// `θ` at the start, and after each step.
    iterates: Vec<Vec<f64>>,
}

impl Spsa {
    pub fn new(parameters: Vec<Parameter>) -> Self {
        Self { iterates: vec![parameters.iter().map(|it| it.start).collect()], parameters }
    }

    pub fn steps(&self) -> usize {
        self.iterates.len() - 1
    }

    pub fn trial(&self, random: &mut Rng) -> Trial {
        let share = PERTURBATION / (self.iterates.len() as f64).powf(PERTURBATION_DECAY);
        let mut trial = Trial { signs: Vec::new(), plus: Vec::new(), minus: Vec::new() };
        for (parameter, value) in self.parameters.iter().zip(&self.iterates[self.steps()]) {
            let sign = if random.bool() { 1.0 } else { -1.0 };
            // Integers are rounded at random, so that on average they are the real values.
            let (least, dither) =
                if parameter.is_integer { (0.5, random.f64() - 0.5) } else { (0.0, 0.0) };
            let offset = sign * (share * parameter.width()).max(least);
            let at = |offset: f64| parameter.rounded(parameter.clamp(value + offset + dither));
            trial.signs.push(sign);
            trial.plus.push(at(offset));
            trial.minus.push(at(-offset));
        }
        trial
    }

    /// The next `θ`. `result` is from -1, if `plus` lost both games, to 1.
    pub fn after(&self, trial: &Trial, result: f64) -> Vec<f64> {
        let share = STEP * (STABILITY / (STABILITY + self.steps() as f64)).powf(STEP_DECAY);
        let values = self.parameters.iter().zip(&self.iterates[self.steps()]).zip(&trial.signs);
        values
            .map(|((it, value), sign)| it.clamp(value + share * it.width() * result * sign))
            .collect()
    }

    pub fn push(&mut self, values: Vec<f64>) {
        self.iterates.push(
            values.iter().zip(&self.parameters).map(|(&value, it)| it.clamp(value)).collect(),
        );
    }

    /// The mean of the later half of the iterates, which is far less noisy than the last one.
    pub fn estimate(&self) -> Vec<(String, serde_json::Value)> {
        let later = &self.iterates[self.iterates.len() / 2..];
        let mean =
            |index: usize| later.iter().map(|it| it[index]).sum::<f64>() / later.len() as f64;
        let parameters = self.parameters.iter().enumerate();
        parameters.map(|(index, it)| (it.name.clone(), it.rounded(mean(index)))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_parameters_are_refused() {
        for text in
            ["A", "=1,0,2", "A=1,0", "A=1,0,2,3", "A=3,0,2", "A=1,1,1", "A=1,0,inf", "A=nan,0,2"]
        {
            assert!(text.parse::<Parameter>().is_err(), "{text}");
        }
    }

    #[test]
    fn trials_keep_to_the_range_and_a_switch_is_tried_both_ways() {
        let spsa = Spsa::new(["A=0,0,1", "B=0.9,-1,1"].map(|text| text.parse().unwrap()).into());
        let random = &mut Rng::with_seed(1);
        let trials: Vec<_> = (0..100).map(|_| spsa.trial(random)).collect();
        for values in trials.iter().flat_map(|trial| [&trial.plus, &trial.minus]) {
            assert!((values[0] == 0 || values[0] == 1) && (values[1] == 0.4 || values[1] == 1.0));
        }
        assert!(trials.iter().filter(|trial| trial.plus[0] != trial.minus[0]).count() > 30);
    }
}
