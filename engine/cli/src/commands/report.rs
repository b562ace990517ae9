//! `report`: the result of a match, from one results file or from several shards.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use heibai_arena::{EloModel, Report, Sprt, Standing};

use crate::flags::WrongUsage;
use crate::{eprint_line, print_line};

const EXAMPLES: &str = "\
Examples:
  heibai-engine match --depth 2 --engine --engine --shard 1/2 --out first.jsonl
  heibai-engine match --depth 2 --engine --engine --shard 2/2 --out second.jsonl
      Play a match in two halves
  heibai-engine report first.jsonl second.jsonl
      Give the result of the whole
  heibai-engine report first.jsonl second.jsonl --sprt 0,5 --json
      Test whether the first engine is stronger, and answer in JSON";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files that `match --out` wrote, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    statistics: Statistics,
}

/// The flags that `match` shares.
#[derive(clap::Args)]
pub struct Statistics {
    /// Test whether the first engine leads by ELO0 or by ELO1. A verdict ends a match
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The scale of those bounds: logistic or normalized
    #[arg(long, value_name = "MODEL", default_value_t, requires = "sprt")]
    sprt_model: EloModel,
    /// The chance that the test wrongly accepts ELO1
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    sprt_alpha: f64,
    /// The chance that the test wrongly accepts ELO0
    #[arg(long, value_name = "RATE", default_value_t = 0.05, requires = "sprt")]
    sprt_beta: f64,
    /// Give this engine the rating ELO, or 0 [default: the ratings have a mean of 0]
    #[arg(long, value_name = "NAME[=ELO]")]
    anchor: Option<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Statistics {
    pub fn sprt(&self) -> Result<Option<Sprt>> {
        let sprt = self.sprt.map(|sprt| sprt.with_model(self.sprt_model));
        let sprt = sprt.map(|sprt| sprt.with_error_rates(self.sprt_alpha, self.sprt_beta));
        sprt.transpose().with_context(|| WrongUsage("--sprt-alpha or --sprt-beta".to_owned()))
    }

    pub fn render(&self, mut report: Report) -> Result<String> {
        if let Some(anchor) = &self.anchor {
            let rated =
                anchor.rsplit_once('=').and_then(|(name, elo)| Some((name, elo.parse().ok()?)));
            let (name, elo) =
                rated.filter(|(_, elo)| f64::is_finite(*elo)).unwrap_or((anchor, 0.0));
            report =
                report.anchored(name, elo).with_context(|| WrongUsage("--anchor".to_owned()))?;
        }
        Ok(if self.json {
            serde_json::to_string(&report)?
        } else {
            report.to_string().trim_end().into()
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut standing = Standing::new(arguments.statistics.sprt()?);
    for path in &arguments.files {
        let name = path.display().to_string();
        let is_torn = if path == Path::new("-") {
            standing.read("standard input", io::stdin().lock())?
        } else {
            standing
                .read(&name, File::open(path).with_context(|| format!("cannot read {name}"))?)?
        };
        if is_torn {
            eprint_line(format_args!(
                "warning: the last line of {name} is cut short, and left out"
            ));
        }
    }
    Ok(print_line(arguments.statistics.render(standing.report())?)?)
}
