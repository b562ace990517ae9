//! Trains the network in many short rounds. In each, it plays games and then learns from a sample
//! of the latest rounds' positions.

mod learner;
mod samples;

use std::collections::VecDeque;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fastrand::Rng;
use heibai_rules::reversi::Symmetry;
use heibai_search::reversi_training::{Model, Network};
use indicatif::ProgressIterator;
use rayon::prelude::*;

use self::learner::Learner;
use self::samples::Sample;
use super::errors::{self, ErrorDepths};
use super::self_play::SelfPlay;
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
    /// Rounds to play. The learning rate falls to zero over them
    #[arg(long, default_value_t = 200)]
    rounds: usize,
    /// Games in a round. Every other amount of work is in proportion
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(10..))]
    games: u32,
    /// Plies of the games' searches. Several numbers, with commas between them, share the rounds
    #[arg(long, default_value = "2,2,3,4", value_delimiter = ',', value_parser = clap::value_parser!(u32).range(1..=12))]
    depths: Vec<u32>,
    /// A network to go on from
    #[arg(long)]
    start: Option<PathBuf>,
    /// Scales the learning rates
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
}

/// A round learns from so many of the latest rounds.
const WINDOW: usize = 40;

/// How often a position is learned from, on average.
const USES: usize = 5;

const ROUNDS_PER_CHECKPOINT: usize = 20;

/// Games solve this many more empty squares than their searches have plies.
const SOLVED_BEYOND_DEPTH: u32 = 9;

/// The last share of the rounds, over which the learning rate falls.
const COOLING: f32 = 0.8;

const ERROR_DEPTHS: ErrorDepths = ErrorDepths { depth: 9, solved_empties: 20 };

pub fn train(options: &Options) -> Result<()> {
    let Options { seed, rounds, games, depths, start, rate, .. } = options;
    let settings = format!(
        "reversi network, seed {seed}, {rounds} rounds of {games} games at depths {depths:?}, \
         from {start:?} at rate {rate}"
    );
    let mut run = Run {
        options,
        workspace: Workspace::open(&options.paths.dir, &settings)?,
        model: Model::linear(),
        learner: first_learner(options)?,
        window: VecDeque::new(),
    };
    let linear = Model::linear();
    for first in (1..=*rounds).step_by(ROUNDS_PER_CHECKPOINT) {
        let last = (first + ROUNDS_PER_CHECKPOINT - 1).min(*rounds);
        let name = format!("round-{last}.state");
        let is_done = run.workspace.has(&name);
        let mut error = 1.0;
        let bar = progress::bar(format!("rounds {first} to {last}"), last + 1 - first);
        for round in (first..last + 1).progress_with(bar) {
            run.play(round)?;
            if !is_done {
                error = run.learn(round);
            }
        }
        run.checkpoint(&name)?;
        if !is_done {
            let pairs = *games as usize / 10;
            let bar = progress::bar("testing".to_owned(), pairs);
            let score = 100.0 * test_match::score(&run.model, &linear, pairs, *seed, &bar);
            eprintln!("beside the linear weights: {error:.3} of the squared error, {score:.1}%");
        }
    }
    run.export()
}

fn first_learner(options: &Options) -> Result<Learner> {
    let Some(path) = &options.start else {
        return Ok(Learner::untrained(&mut random_stream(options.seed, &[])));
    };
    let read = || anyhow::Ok(Network::from_bytes(&fs::read(path)?)?.0);
    let network = read().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Learner::new(network.to_floats()))
}

struct Run<'a> {
    options: &'a Options,
    workspace: Workspace,
    /// What plays the games. It has no network until the first is learned.
    model: Model,
    learner: Learner,
    window: VecDeque<Vec<Sample>>,
}

impl Run<'_> {
    fn play(&mut self, round: usize) -> Result<()> {
        let Options { seed, rounds, games, depths, .. } = self.options;
        let depth = depths[(round - 1) * depths.len() / rounds];
        let self_play = SelfPlay { depth, solved_empties: depth + SOLVED_BEYOND_DEPTH };
        let play = |searcher: &mut _, game: u32| {
            let mut rng = random_stream(*seed, &[round as u64, game.into()]);
            samples::of_game(&self.model, searcher, self_play, &mut rng)
        };
        let bytes = self.workspace.load_or_make(&format!("round-{round}.samples"), || {
            let games = (0..*games).into_par_iter();
            let games: Vec<_> = games.map_init(|| quick_searcher(&self.model), play).collect();
            Ok(games.into_iter().flatten().flat_map(Sample::to_bytes).collect())
        })?;
        let samples: Vec<_> = bytes.as_chunks().0.iter().map(Sample::from_bytes).collect();
        anyhow::ensure!(!samples.is_empty(), "round-{round}.samples is empty");
        self.window.push_front(samples);
        self.window.truncate(WINDOW);
        Ok(())
    }

    /// Returns the share of the linear weights' squared error that the network leaves.
    fn learn(&mut self, round: usize) -> f64 {
        let Options { seed, rounds, rate, .. } = *self.options;
        let mut rng = random_stream(seed, &[round as u64]);
        let drawn: Vec<_> = (0..USES * self.window[0].len()).map(|_| self.draw(&mut rng)).collect();
        let left = (rounds + 1 - round) as f32 / (COOLING * rounds as f32);
        let error = self.learner.learn(&drawn, rate * left.min(1.0));
        self.model.set_network(self.learner.network.quantised());
        error
    }

    fn draw(&self, rng: &mut Rng) -> Sample {
        let samples = &self.window[rng.usize(..self.window.len())];
        let sample = samples[rng.usize(..samples.len())];
        Sample { board: Symmetry::ALL[rng.usize(..8)].board(sample.board), ..sample }
    }

    /// Stores the learner's state, or takes over the one that an earlier run stored.
    fn checkpoint(&mut self, name: &str) -> Result<()> {
        let store = || Ok(self.learner.state().flat_map(|value| value.to_le_bytes()).collect());
        let bytes = self.workspace.load_or_make(name, store)?;
        for (value, &bytes) in self.learner.state().zip(bytes.as_chunks().0) {
            *value = f32::from_le_bytes(bytes);
        }
        self.model.set_network(self.learner.network.quantised());
        Ok(())
    }

    /// Fits ProbCut's margins on new games, and writes the file.
    fn export(&self) -> Result<()> {
        let Options { seed, games, .. } = *self.options;
        let mut searcher = quick_searcher(&self.model);
        let position = |game: u32| {
            let mut rng = random_stream(seed, &[0, game.into()]);
            let self_play = SelfPlay { depth: 4, solved_empties: 0 };
            let samples = samples::of_game(&self.model, &mut searcher, self_play, &mut rng);
            rng.choice(samples).map(|sample| sample.board)
        };
        let boards: Vec<_> = (0..games / 8).filter_map(position).collect();
        let bar = progress::bar("measuring for ProbCut".to_owned(), boards.len());
        let errors = errors::fit(&self.model, &boards, ERROR_DEPTHS, &bar);
        let file = self.learner.network.quantised().into_bytes(&errors);
        Ok(heibai_records::save(&self.options.paths.out, &file)?)
    }
}
