//! Ratings for a tournament: the Bradley-Terry model, fitted by Zermelo's iteration.
//!
//! An engine of strength `γi` scores `γi / (γi + γj)` against one of strength `γj`. The likeliest
//! strengths are the fixed point of `γi = points_i / Σj games_ij / (γi + γj)`.

use super::ELO_PER_LOGIT;

/// All the games between two engines.
pub(crate) struct Pairing {
    pub engines: [usize; 2],
    pub points: [f64; 2],
}

/// Each engine's Elo, with a mean of zero.
pub(crate) fn ratings(engines: usize, pairings: &[Pairing]) -> Vec<f64> {
    const MOST_ROUNDS: usize = 10_000;
    const TOLERANCE: f64 = 1e-9;
    let mut logits = vec![0.0_f64; engines];
    let mut own_pairings = vec![Vec::new(); engines];
    for pairing in pairings {
        pairing.engines.iter().for_each(|&engine| own_pairings[engine].push(pairing));
    }
    for _ in 0..MOST_ROUNDS {
        let mut largest_step = 0.0_f64;
        for (engine, pairings) in own_pairings.iter().enumerate() {
            let step = correction(engine, &logits, pairings);
            logits[engine] += step;
            largest_step = largest_step.max(step.abs());
        }
        if largest_step < TOLERANCE {
            break;
        }
    }
    let mean = logits.iter().sum::<f64>() / engines as f64;
    logits.iter().map(|logit| (logit - mean) * ELO_PER_LOGIT).collect()
}

/// The log of an engine's points over those that the present strengths predict.
fn correction(engine: usize, logits: &[f64], pairings: &[&Pairing]) -> f64 {
    let (mut scored, mut expected) = (0.0, 0.0);
    for Pairing { engines, points } in pairings {
        let side = usize::from(engines[1] == engine);
        // One drawn game is added to each pairing, which keeps a sweep finite.
        scored += points[side] + 0.5;
        let odds_against = (logits[engines[1 - side]] - logits[engine]).exp();
        expected += (points[0] + points[1] + 1.0) / (1.0 + odds_against);
    }
    if expected > 0.0 { (scored / expected).ln() } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_within_a_percent;

    #[test]
    fn recovers_the_strengths_behind_the_scores() {
        // Strengths 9, 3 and 1, which are 190.85 Elo apart.
        let pairings = [([0, 1], 7500.0), ([1, 2], 7500.0), ([0, 2], 9000.0)]
            .map(|(engines, points)| Pairing { engines, points: [points, 10_000.0 - points] });
        let found = ratings(3, &pairings);
        assert_within_a_percent(found[0], 190.85);
        assert!(found[1].abs() < 0.01);
        assert_within_a_percent(found[2], -190.85);
    }

    #[test]
    fn a_sweep_is_finite() {
        let found = ratings(2, &[Pairing { engines: [0, 1], points: [10.0, 0.0] }]);
        assert_within_a_percent(found[0] - found[1], 400.0 * 21.0_f64.log10());
    }
}
