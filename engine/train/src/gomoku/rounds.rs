//! Training in rounds: the last round's model plays games, and is then fitted to recent games.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use heibai_rules::{CodePath, GameKind};
use heibai_search::gomoku_training::{Model, ModelSearcher};
use rayon::prelude::*;

use super::fit;
use super::gradient::Loss;
use super::record::Record;
use super::self_play::play_game;
use crate::workspace::{Paths, Workspace};
use crate::{progress, random_stream};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    paths: Paths,
    /// Seed of every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Weights to go on from [default: random ones]
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Rounds of playing and fitting
    #[arg(long, default_value_t = 10)]
    rounds: usize,
    /// Games in a round. The fitting is in proportion
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(10..))]
    games: u32,
    /// Nodes for each move. From random weights, the first rounds search less
    #[arg(long, default_value_t = 2500, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
}

/// The share of a label that comes from the next position's label.
const LAMBDA: f32 = 0.7;

/// How often a fit uses each position that it draws on.
const PASSES: usize = 2;

/// The learning rates at the start of a fit, for new weights and for trained ones.
const NEW_RATE: f32 = 0.006;
const TRAINED_RATE: f32 = 0.002;

/// The model is measured on this many of a round's games, before it has seen them.
const TEST_GAMES: usize = 1500;

pub fn train(options: &Options) -> Result<()> {
    let Options { seed, games, nodes, start, .. } = options;
    let settings = format!("gomoku weights, seed {seed}, {games} games, {nodes} nodes, {start:?}");
    let run = Run { options, workspace: Workspace::open(&options.paths.dir, &settings)? };
    let mut model = run.model("start.weights", || match start {
        Some(path) => fs::read(path).with_context(|| format!("cannot read {}", path.display())),
        None => {
            let net = fit::random_net(&mut random_stream(*seed, &[]));
            Ok(Model::new([net.clone(), net.clone(), net]).to_bytes())
        }
    })?;
    for round in 1..=options.rounds {
        let name = format!("round-{round}.weights");
        model = run.model(&name, || Ok(run.learn(round, &model)?.to_bytes()))?;
        heibai_records::save(&options.paths.out, &model.to_bytes())?;
    }
    Ok(())
}

struct Run<'a> {
    options: &'a Options,
    workspace: Workspace,
}

impl Run<'_> {
    fn model(&self, name: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Model> {
        let checked = || {
            let file = make()?;
            Model::from_bytes(&file)?;
            Ok(file)
        };
        let file = self.workspace.load_or_make(name, checked)?;
        Model::from_bytes(&file).with_context(|| format!("cannot use {name}"))
    }

    /// The greedy style plays for random weights. Cheap rounds follow, while the labels are poor.
    fn nodes(&self, round: usize) -> u64 {
        match round {
            _ if self.options.start.is_some() => self.options.nodes,
            1 => 0,
            _ => self.options.nodes.min(25 << round.min(32)),
        }
    }

    fn learn(&self, round: usize, teacher: &Model) -> Result<Model> {
        let is_trained = self.nodes(round) == self.options.nodes;
        let is_kept = |earlier: &usize| 4 * self.nodes(*earlier) >= self.nodes(round);
        let mut games = Vec::new();
        for round in (round / 3 + 1..=round).rev().filter(is_kept) {
            let records = Record::all_in(&self.games(round, teacher)?);
            games.extend(records.context("a file of games is damaged: choose another folder")?);
        }
        games.iter_mut().for_each(|game| game.apply_td_lambda(LAMBDA));

        let mut nets = teacher.nets();
        let unseen = &games[..TEST_GAMES.min(self.options.games as usize).min(games.len())];
        let is_played = |rules: &&_| unseen.iter().any(|game| game.variant.rules() == **rules);
        for &rules in GameKind::Gomoku.rule_sets().iter().filter(is_played) {
            let Loss { value, policy } = fit::error(&nets, rules, unseen);
            eprintln!(
                "{rules}: the loss was {value:.4} for the value and {policy:.4} for the policy"
            );
        }
        let labelled = games.iter().flat_map(|game| &game.turns).filter(|turn| turn.best.is_some());
        let steps = (PASSES * labelled.count()).div_ceil(fit::BATCH);
        let rate = if is_trained { TRAINED_RATE } else { NEW_RATE };
        let mut rng = random_stream(self.options.seed, &[round as u64]);
        fit::fit(&mut nets, &games, steps, rate, &mut rng);
        Ok(Model::new(nets))
    }

    /// A round's games. Earlier rounds' games are on disk, and are not played again.
    fn games(&self, round: usize, teacher: &Model) -> Result<Vec<u8>> {
        self.workspace.load_or_make(&format!("round-{round}.games"), || {
            let Options { games, seed, .. } = *self.options;
            let bar = progress::bar(format!("round {round}"), games as usize);
            let play = |searcher: &mut _, game: u32| {
                let rng = &mut random_stream(seed, &[round as u64, game.into()]);
                bar.inc(1);
                play_game(searcher, self.nodes(round), rng).to_bytes()
            };
            let searcher = || ModelSearcher::new(teacher, 256 << 10, CodePath::detect());
            Ok((0..games).into_par_iter().map_init(searcher, play).collect::<Vec<_>>().concat())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_run_makes_the_same_file_as_an_unbroken_one() {
        let folder = tempfile::tempdir().unwrap();
        let run = |name: &str, rounds| {
            let paths = Paths { dir: folder.path().join(name), out: folder.path().join("out") };
            let options = Options { paths, seed: 1, start: None, rounds, games: 50, nodes: 200 };
            train(&options).unwrap();
            fs::read(options.paths.out).unwrap()
        };
        let (unbroken, halfway) = (run("a", 2), run("b", 1));
        assert!(halfway != unbroken && run("b", 2) == unbroken);
    }
}
