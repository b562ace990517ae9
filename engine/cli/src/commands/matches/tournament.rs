//! `match`: engines against each other.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use heibai_arena::{Event, Match, Settings, Shard};

use super::Run;
use super::play_flags::{PlayFlags, bad_match};
use super::progress::Progress;
use crate::commands::report::Statistics;
use crate::eprint_line;
use crate::flags::{Flags, WrongUsage};

const EXAMPLES: &str = "\
Examples:
  heibai-engine match --games 20 --engine name=deep depth=4 --engine name=shallow depth=2
      Play this engine against itself
  heibai-engine match --sprt 0,50 --out run.jsonl --engine option.Level=5 --engine option.Level=3
      Play until it is clear whether the first is stronger. The same command resumes the match
  heibai-engine match --game go --size 9 --games 2 --level 5 --engine --engine proto=gtp cmd=\"gnugo --mode gtp --level 1\"
      Play another program";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Games between every two engines that meet [default: 100, or with --sprt as many as it takes]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroU32>,
    /// Play the first engine against each of the others [default: a round robin]
    #[arg(long)]
    gauntlet: bool,
    #[command(flatten)]
    play: PlayFlags,
    /// Write all the games to this .sgf, .ggf, .txt, .obf or .psq file at the end
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// Play only the K-th of every N pairs. `report` merges the shards
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    statistics: Statistics,
}

impl Arguments {
    fn settings(&self, flags: &Flags) -> Result<Settings> {
        let mut settings = self.play.settings(flags)?;
        settings.sprt = self.statistics.sprt()?;
        let usual = if settings.sprt.is_some() { Settings::OPEN_ENDED } else { settings.games };
        settings.games = self.games.map_or(usual, NonZeroU32::get);
        settings.gauntlet = self.gauntlet;
        settings.shard = self.shard.unwrap_or(Shard::WHOLE);
        settings.records = self.records.clone();
        settings.check().with_context(bad_match)?;
        ensure!(
            !self.records.as_deref().is_some_and(|path| self.play.uses_file(path)),
            WrongUsage("--records needs a file of its own".to_owned())
        );
        Ok(settings)
    }
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<()> {
    let settings = arguments.settings(flags)?;
    let (run, has_length) = (Run::start(&settings)?, settings.games != Settings::OPEN_ENDED);
    let mut runner = Match::open(settings)?;
    let summary = |runner: &Match| arguments.statistics.render(runner.standing().report());
    // An anchor that names no engine is refused before any game is played.
    summary(&runner)?;
    run.catch_signals()?;
    let played_before = runner.standing().games();
    let mut progress = Progress::start(played_before, has_length.then(|| runner.length()))?;
    let ending = runner.play(&run.interrupt, |Event { standing, forfeit, .. }| {
        forfeit.iter().for_each(|forfeit| progress.print(forfeit));
        progress.show(standing.games(), || standing.report().headline());
    });
    drop(progress);
    runner.notes().iter().for_each(|note| eprint_line(format_args!("note: {note}")));
    run.finish(ending, runner.standing().games() > played_before, || summary(&runner))
}
