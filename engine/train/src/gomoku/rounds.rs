//! Training in rounds: the last round's model plays games, and is then fitted to recent games.
//!
//! Freestyle comes first. Renju's two nets then start from its net, and have rounds of their own.

use anyhow::{Context, Result};
use heibai_rules::{CodePath, RuleSet};
use heibai_search::gomoku_training::{Model, ModelSearcher};
use rayon::prelude::*;

use super::self_play::{Record, SelfPlay, play_game};
use super::{fit, variant_of};
use crate::workspace::{Paths, Workspace};
use crate::{progress, random_stream};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    paths: Paths,
    /// Seed of every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Rounds of freestyle, whose net also plays standard Gomoku
    #[arg(long, default_value_t = 20)]
    rounds: usize,
    /// Rounds of Renju after those
    #[arg(long, default_value_t = 3)]
    renju_rounds: usize,
    /// Games in a round. The fitting is in proportion
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(10..))]
    games: u32,
}

struct Plan {
    self_play: SelfPlay,
    /// The fit draws on this many rounds' games.
    rounds_kept: usize,
    top_rate: f32,
}

/// The greedy style plays the first round. Cheap rounds follow, while the labels are still poor.
fn plan_of(rules: RuleSet, round: usize) -> Plan {
    let (nodes, lambda, top_rate) = match round {
        _ if rules == RuleSet::Renju => (600, 0.7, 0.002),
        1 => (0, 0.95, 0.005),
        2..=6 => (100, 0.85, 0.005),
        7..=14 => (300, 0.8, 0.004),
        15..=20 => (700, 0.75, 0.003),
        _ => (1500, 0.7, 0.002),
    };
    let rounds_kept =
        if rules == RuleSet::Renju { round } else { (round * 3).div_ceil(5).min(round - 1).max(1) };
    Plan { self_play: SelfPlay { nodes, lambda }, rounds_kept, top_rate }
}

/// The steps of a fit for each thousand games of a round, and for each thousand that it draws on.
const STEPS: (usize, usize) = (200, 60);

/// The model is measured on this many of a round's games, before it has seen them.
const TEST_GAMES: usize = 500;

pub fn train(options: &Options) -> Result<()> {
    let settings = format!("gomoku weights, seed {}, games {}", options.seed, options.games);
    let workspace = &Workspace::open(&options.paths.dir, &settings)?;
    let net = fit::random_net(&mut random_stream(options.seed, &[]));
    let model = Model::new([net.clone(), net.clone(), net]);
    let freestyle = Run { options, workspace, rules: RuleSet::Freestyle, name: "freestyle".into() };
    let model = freestyle.run(model, options.rounds)?;
    let name = format!("renju-from-{}", options.rounds);
    Run { rules: RuleSet::Renju, name, ..freestyle }.run(model, options.renju_rounds)?;
    Ok(())
}

/// The training rounds of one rule set.
struct Run<'a> {
    options: &'a Options,
    workspace: &'a Workspace,
    rules: RuleSet,
    name: String,
}

impl Run<'_> {
    fn run(&self, mut model: Model, rounds: usize) -> Result<Model> {
        for round in 1..=rounds {
            let name = format!("{}-round-{round}.weights", self.name);
            let file =
                self.workspace.load_or_make(&name, || Ok(self.learn(round, &model)?.to_bytes()))?;
            model = Model::from_bytes(&file).with_context(|| format!("cannot use {name}"))?;
            heibai_records::save(&self.options.paths.out, &file)?;
        }
        Ok(model)
    }

    fn learn(&self, round: usize, teacher: &Model) -> Result<Model> {
        let plan = plan_of(self.rules, round);
        let kept = (round + 1 - plan.rounds_kept..=round).rev();
        let files = kept.map(|round| self.games(round, teacher)).collect::<Result<Vec<_>>>()?;
        let mut games = Vec::new();
        for file in &files {
            let records = Record::all_in(file, variant_of(self.rules));
            games.extend(records.context("a file of games is damaged: choose another folder")?);
        }
        let mut nets = teacher.nets().clone();
        let unseen = &games[..TEST_GAMES.min(self.options.games as usize).min(games.len())];
        let loss = fit::error(&nets, self.rules, unseen);
        eprintln!(
            "the loss on these games was {:.4} for the value and {:.4} for the policy",
            loss.value, loss.policy
        );

        let steps = (STEPS.0 * self.options.games as usize + STEPS.1 * games.len()) / 1000;
        let mut rng = random_stream(self.options.seed, &[self.rules as u64, round as u64]);
        fit::fit(&mut nets, self.rules, &games, steps, plan.top_rate, &mut rng);
        if self.rules != RuleSet::Renju {
            nets = [(); 3].map(|()| nets[0].clone());
        }
        Ok(Model::new(nets))
    }

    /// A round's games. Earlier rounds' games are on disk, and are not played again.
    fn games(&self, round: usize, teacher: &Model) -> Result<Vec<u8>> {
        self.workspace.load_or_make(&format!("{}-round-{round}.games", self.name), || {
            let (count, self_play) = (self.options.games, plan_of(self.rules, round).self_play);
            let bar = progress::bar(format!("{} round {round}", self.rules), count as usize);
            let play = |searcher: &mut _, game: u32| {
                let path = [self.rules as u64, round as u64, game.into()];
                bar.inc(1);
                play_game(
                    searcher,
                    variant_of(self.rules),
                    self_play,
                    &mut random_stream(self.options.seed, &path),
                )
            };
            let searcher = || ModelSearcher::new(teacher, 256 << 10, CodePath::detect());
            Ok((0..count).into_par_iter().map_init(searcher, play).collect::<Vec<_>>().concat())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_run_makes_the_same_file_as_an_unbroken_one() {
        let folder = tempfile::tempdir().unwrap();
        let run = |name: &str, renju_rounds| {
            let (dir, out) = (folder.path().join(name), folder.path().join("out"));
            train(&Options {
                paths: Paths { dir, out: out.clone() },
                seed: 1,
                rounds: 1,
                renju_rounds,
                games: 30,
            })
            .unwrap();
            std::fs::read(out).unwrap()
        };
        let (unbroken, halfway) = (run("a", 1), run("b", 0));
        assert!(halfway != unbroken && run("b", 1) == unbroken);
    }
}
