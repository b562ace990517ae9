//! Training in rounds: the last round's model plays games, and a new one is fitted.

use anyhow::{Context, Result};
use heibai_search::reversi_training::{ErrorModel, Model, PhaseWeights};
use indicatif::ProgressIterator;
use rayon::prelude::*;

use super::errors::{self, ErrorDepths};
use super::fit::Dataset;
use super::self_play::{SelfPlay, Turn, play_game};
use super::{quick_searcher, test_match};
use crate::workspace::{Paths, Workspace};
use crate::{progress, random_stream};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    paths: Paths,
    /// Seed of every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stop after this round even if it still gained strength
    #[arg(long, default_value_t = 20)]
    rounds: usize,
    /// Games in a batch. Every other amount of work is in proportion
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    batch: u32,
}

#[derive(Clone, Copy)]
struct Plan {
    batches: usize,
    self_play: SelfPlay,
    /// Conjugate gradient steps after each labelling.
    steps: usize,

    /// How far the searches go that measure ProbCut's errors.
    depths: ErrorDepths,
}

const ROUGH: ErrorDepths = ErrorDepths { depth: 4, solved_empties: 12 };
const THOROUGH: ErrorDepths = ErrorDepths { depth: 8, solved_empties: 20 };

/// Cheap rounds come first, while the labels are still poor. The last plan repeats.
#[rustfmt::skip]
const PLANS: [Plan; 5] = [
    Plan { batches: 10,  self_play: SelfPlay { depth: 1, solved_empties: 10 }, steps: 6,  depths: ROUGH },
    Plan { batches: 20,  self_play: SelfPlay { depth: 2, solved_empties: 10 }, steps: 6,  depths: ROUGH },
    Plan { batches: 40,  self_play: SelfPlay { depth: 3, solved_empties: 11 }, steps: 6,  depths: ROUGH },
    Plan { batches: 100, self_play: SelfPlay { depth: 4, solved_empties: 12 }, steps: 6,  depths: THOROUGH },
    Plan { batches: 120, self_play: SelfPlay { depth: 5, solved_empties: 13 }, steps: 10, depths: THOROUGH },
];

/// From this round on, the games are good enough to be used again by the next few rounds.
const FIRST_REUSED_ROUND: usize = 4;
const ROUNDS_IN_A_FIT: usize = 5;

/// The pairs of games that test a round, in batches.
const TEST_BATCHES: usize = 2;

/// How often a round labels its positions and fits to them.
const FIT_PASSES: usize = 8;

/// Training goes on if a round's model scores at least this against the last one.
const PROMOTION_SCORE: f64 = 0.51;

pub fn train(options: &Options) -> Result<()> {
    let settings = format!("reversi weights, seed {}, batch {}", options.seed, options.batch);
    let run = Run { options, workspace: Workspace::open(&options.paths.dir, &settings)? };
    let mut model =
        Model::new(&std::array::from_fn(|_| PhaseWeights::zero()), &ErrorModel::default());
    for round in 1..=options.rounds {
        let name = format!("round-{round}.weights");
        let file = run
            .workspace
            .load_or_make(&name, || Ok(run.learn(round, &model)?.as_bytes().into()))?;
        let next = Model::from_bytes(file).with_context(|| format!("cannot use {name}"))?;
        let score = run.test_match(round, &next, &model)?;
        eprintln!("round {round} scores {:.1}% against the one before", 100.0 * score);
        if score < PROMOTION_SCORE {
            break;
        }
        heibai_records::save(&options.paths.out, next.as_bytes())?;
        model = next;
    }
    Ok(())
}

fn plan_of(round: usize) -> Plan {
    PLANS[round.min(PLANS.len()) - 1]
}

struct Run<'a> {
    options: &'a Options,
    workspace: Workspace,
}

impl Run<'_> {
    fn learn(&self, round: usize, teacher: &Model) -> Result<Model> {
        let plan = plan_of(round);
        let oldest = round.saturating_sub(ROUNDS_IN_A_FIT - 1).max(FIRST_REUSED_ROUND);
        let rounds = oldest.min(round)..=round;
        // Batch 0 of each round is kept out of the fit, for measuring errors on unseen games.
        let batches: Vec<_> =
            rounds.flat_map(|r| (1..=plan_of(r).batches).map(move |b| (r, b))).collect();
        let mut dataset = Dataset::new();
        let bar = progress::bar(format!("round {round}: playing"), batches.len());
        for (of_round, batch) in batches.into_iter().progress_with(bar) {
            self.batch(of_round, batch, teacher)?.into_iter().for_each(|turn| dataset.add(turn));
        }

        let mut weights = teacher.weights();
        let bar = progress::bar(format!("round {round}: fitting"), FIT_PASSES);
        dataset.fit(&mut weights, plan.steps, (0..FIT_PASSES).progress_with(bar));
        let model = Model::new(&weights, &ErrorModel::default());

        let unseen = self.batch(round, 0, teacher)?;
        // A stride that is no multiple of a game's length picks positions from all its stages.
        let boards: Vec<_> = unseen.iter().step_by(37).map(|turn| turn.board).collect();
        let bar = progress::bar(format!("round {round}: measuring for ProbCut"), boards.len());
        Ok(model.with_errors(&errors::fit(&model, &boards, plan.depths, &bar)))
    }

    /// A batch's games. Earlier rounds' batches are on disk, and are not played again.
    fn batch(&self, round: usize, batch: usize, teacher: &Model) -> Result<Vec<Turn>> {
        let play = |searcher: &mut _, game: u32| {
            let mut rng =
                random_stream(self.options.seed, &[round as u64, batch as u64, game.into()]);
            play_game(searcher, plan_of(round).self_play, &mut rng)
        };
        let bytes =
            self.workspace.load_or_make(&format!("round-{round}-batch-{batch}.games"), || {
                let games = (0..self.options.batch).into_par_iter();
                let games: Vec<_> = games.map_init(|| quick_searcher(teacher), play).collect();
                Ok(games.into_iter().flatten().flat_map(Turn::to_bytes).collect())
            })?;
        Ok(bytes.as_chunks().0.iter().map(Turn::from_bytes).collect())
    }

    fn test_match(&self, round: usize, challenger: &Model, previous: &Model) -> Result<f64> {
        let name = format!("round-{round}.score");
        let text = self.workspace.load_or_make(&name, || {
            let pairs = self.options.batch as usize * TEST_BATCHES;
            let bar = progress::bar(format!("round {round}: testing"), pairs);
            let seed = random_stream(self.options.seed, &[round as u64]).u64(..);
            Ok(test_match::score(challenger, previous, pairs, seed, &bar).to_string().into())
        })?;
        String::from_utf8_lossy(&text).parse().with_context(|| format!("cannot use {name}"))
    }
}
