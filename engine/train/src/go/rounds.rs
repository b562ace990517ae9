//! Rounds of self-play on growing boards, each followed by a fit.

use anyhow::{Context, Result};
use heibai_search::go_training::Model;
use rayon::prelude::*;

use super::self_play::{Record, play_game};
use super::test_match::play_match;
use super::{fit, initial};
use crate::workspace::{Paths, Workspace};
use crate::{progress, random_stream};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    paths: Paths,
    /// Seed of the run's random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Rounds to train. Those after the third are like the third
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// The games in each round, in percent of the usual
    #[arg(long, default_value_t = 100)]
    effort: u64,
    /// Pairs of 9x9 games that the result plays against the initial weights
    #[arg(long, default_value_t = 0)]
    trial: u64,
}

/// Games on one board.
#[derive(Clone, Copy)]
struct Batch {
    size: u8,
    games: u64,
    playouts: u64,
}

const fn batch(size: u8, games: u64, playouts: u64) -> Batch {
    Batch { size, games, playouts }
}

/// Small boards teach patterns and tactics cheaply. Only large boards teach where to play.
const PLANS: [&[Batch]; 3] = [
    &[batch(9, 50, 300)],
    &[batch(13, 16, 600), batch(9, 90, 500)],
    &[batch(19, 4, 1000), batch(13, 28, 1000)],
];

pub fn train(options: &Options) -> Result<()> {
    let Options { paths, seed, effort, .. } = options;
    let workspace = Workspace::open(&paths.dir, &format!("go, seed {seed}, effort {effort}"))?;
    let first = Model::new(&initial::weights());
    let (mut model, mut games) = (first.clone(), Vec::new());
    for round in 1..=options.rounds {
        for &batch in PLANS[round.min(PLANS.len()) - 1] {
            let batch = Batch { games: (batch.games * effort).div_ceil(100), ..batch };
            games.extend(play(&workspace, &model, batch, round, *seed)?);
        }
        let bytes = workspace.load_or_make(&format!("round-{round}.weights"), || {
            let seed = random_stream(*seed, &[round as u64]).u64(..);
            Ok(Model::new(&fit::fit(&games, &model, seed)).to_bytes())
        })?;
        model = Model::from_bytes(&bytes)?;
        heibai_records::save(&paths.out, &bytes)?;
    }
    if options.trial > 0 {
        let score = play_match([&model, &first], options.trial, *seed);
        println!("{:.1}% in {} games against the first weights", 100.0 * score, 2 * options.trial);
    }
    Ok(())
}

/// A large game takes minutes, so each game is saved as it ends.
fn play(
    workspace: &Workspace,
    model: &Model,
    batch: Batch,
    round: usize,
    seed: u64,
) -> Result<Vec<Record>> {
    let Batch { size, games, playouts } = batch;
    let bar = progress::bar(format!("round {round}, {size}x{size}"), games as usize);
    let game = |index: u64| {
        let bytes =
            workspace.load_or_make(&format!("round-{round}-{size}-{index}.game"), || {
                let rng = &mut random_stream(seed, &[round as u64, size.into(), index]);
                Ok(play_game(model, size, playouts, rng).to_bytes())
            })?;
        bar.inc(1);
        Record::from_bytes(&bytes).context("a game's file is damaged: choose another folder")
    };
    (0..games).into_par_iter().map(game).collect()
}

#[cfg(test)]
mod tests {
    use heibai_search::go_training::features;

    use super::*;

    #[test]
    fn a_game_comes_back_from_its_bytes_and_teaches_shapes() {
        let first = Model::new(&initial::weights());
        let bytes = play_game(&first, 6, 40, &mut random_stream(1, &[])).to_bytes();
        assert!(Record::from_bytes(&bytes[..bytes.len() - 1]).is_none());
        let games = [Record::from_bytes(&bytes).unwrap()];
        let fitted = fit::fit(&games, &first, 1);
        assert_ne!(
            fitted[features::PATTERN_3X3.range()],
            first.weights()[features::PATTERN_3X3.range()]
        );
        assert_eq!(fitted, fit::fit(&games, &first, 1));
    }
}
