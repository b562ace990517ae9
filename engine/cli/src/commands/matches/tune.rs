//! `tune`: the best values of an engine's numeric options, by SPSA.

use std::num::NonZeroU32;

use anyhow::Result;
use heibai_arena::{Error, Parameter, Tuning, TuningEvent};
use serde_json::{Map, json};

use super::Run;
use super::play_flags::PlayFlags;
use super::progress::Progress;
use crate::flags::{Flags, WrongUsage};

const EXAMPLES: &str = "\
Examples:
  heibai-engine tune --games 20 --depth 2 --engine --param Level=3,1,10
      Try it on this engine, with far too few games to learn much
  heibai-engine tune --tc 1+0.01 --out tune.jsonl --engine cmd=./mine --param Margin=60,0,200 --param Decay=0.5,0.1,0.9
      Tune a whole number and a fraction. The same command resumes the run";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An option to tune, with its first value and its range. It takes whole numbers if all three
    /// are written as such. May be repeated
    #[arg(long, value_name = "NAME=START,MIN,MAX", required = true)]
    param: Vec<Parameter>,
    /// Games in all. Each pair of them is one step
    #[arg(long, value_name = "N", default_value = "10000")]
    games: NonZeroU32,
    #[command(flatten)]
    play: PlayFlags,
    /// Print the values as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<()> {
    let mut settings = arguments.play.settings(flags)?;
    settings.games = arguments.games.get();
    let run = Run::start(&settings)?;
    let tuning = Tuning::open(settings, arguments.param.clone()).map_err(|error| match error {
        Error::Setting(cause) => anyhow::Error::msg(WrongUsage(cause.to_string())),
        other => other.into(),
    })?;
    let values = |separator| {
        let values = tuning.values().into_iter().map(|(name, value)| format!("{name}={value}"));
        Vec::from_iter(values).join(separator)
    };
    run.catch_signals()?;
    let played_before = tuning.games();
    let mut progress = Progress::start(played_before, Some(tuning.length()))?;
    let ending = tuning.run(&run.interrupt, |event| match event {
        TuningEvent::Pair => progress.show(tuning.games(), || values(" ")),
        TuningEvent::Warning(warning) => progress.print(&format!("warning: {warning}")),
    });
    drop(progress);
    run.finish(ending, tuning.games() > played_before, || {
        let object = json!({ "values": Map::from_iter(tuning.values()) });
        Ok(if arguments.json { object.to_string() } else { values("\n") })
    })
}
