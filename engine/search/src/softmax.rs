//! Softmax sampling, by which a level plays below its best.

use fastrand::Rng;

/// Samples one of at least one option. A `loss` of 1 makes an option e times rarer than one of 0.
pub fn softmax_choice<'a, T>(options: &'a [T], loss: impl Fn(&T) -> f64, rng: &mut Rng) -> &'a T {
    let weight = |option: &T| (-loss(option).max(0.0)).exp();
    let mut drawn = rng.f64() * options.iter().map(weight).sum::<f64>();
    let chosen = options.iter().find(|option| {
        drawn -= weight(option);
        drawn < 0.0
    });
    chosen.unwrap_or(&options[0])
}
