//! Trains the solver's move ordering, on the nodes that the solver needs without it.

mod learner;
mod samples;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use heibai_search::reversi_training::{Model, Policy};
use rayon::prelude::*;

use super::quick_searcher;
use crate::{progress, random_stream};

#[derive(clap::Args)]
pub struct Options {
    /// File for the result
    #[arg(long)]
    out: PathBuf,
    /// Seed of every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games whose endgames are measured
    #[arg(long, default_value_t = 20_000)]
    games: u32,
}

/// How often a position is learned from, on average.
const USES: usize = 6;

pub fn train(options: &Options) -> Result<()> {
    Ok(heibai_records::save(&options.out, &learn(options.seed, options.games)?.to_bytes())?)
}

fn learn(seed: u64, games: u32) -> Result<Policy> {
    let mut model = Model::linear();
    model.set_policy(Policy::new([]));
    let bar = progress::bar("measuring proofs".to_owned(), games as usize);
    let measure = |searcher: &mut _, game: u32| {
        bar.inc(1);
        samples::of_game(&model, searcher, &mut random_stream(seed, &[game.into()]))
    };
    let games = (0..games).into_par_iter().map_init(|| quick_searcher(&model), measure);
    let samples: Vec<_> = games.flatten_iter().collect();
    ensure!(!samples.is_empty(), "the games hold no position to learn from: raise --games");
    Ok(learner::learn(&samples, USES * samples.len(), &mut random_stream(seed, &[])))
}

#[cfg(test)]
mod tests {
    use heibai_search::reversi_training::PolicyInputs;

    use super::samples::Sample;
    use super::*;

    fn cost_of_first_moves(policy: &Policy, samples: &[Sample]) -> f32 {
        let cost = |sample: &Sample| {
            let priority = |it: &&(_, f32)| policy.priority(&PolicyInputs::of(sample.board, it.0));
            sample.weight * sample.moves.iter().max_by_key(priority).unwrap().1
        };
        samples.iter().map(cost).sum()
    }

    #[test]
    fn a_learned_policy_chooses_cheaper_moves_than_fastest_first() {
        let (model, mut rng) = (Model::linear(), random_stream(1, &[]));
        let searcher = &mut quick_searcher(&model);
        let samples: Vec<_> =
            (0..4).flat_map(|_| samples::of_game(&model, searcher, &mut rng)).collect();
        let learned = learner::learn(&samples, 40 * samples.len(), &mut rng);
        let [before, after] =
            [Policy::new([]), learned].map(|policy| cost_of_first_moves(&policy, &samples));
        assert!(after < 0.95 * before, "{after} against {before}");
    }
}
