//! `report`: the result of a match, from one results file or from several shards.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use heibai_arena::{EloModel, Report, Sprt, Standing};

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
    /// Test whether the first engine leads by ELO0 or by ELO1, with 5% errors. A verdict ends a match
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The scale of those bounds: logistic or normalized
    #[arg(long, value_name = "MODEL", default_value_t, requires = "sprt")]
    sprt_model: EloModel,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Statistics {
    pub fn sprt(&self) -> Option<Sprt> {
        self.sprt.map(|sprt| sprt.with_model(self.sprt_model))
    }

    pub fn render(&self, report: &Report) -> Result<String> {
        Ok(if self.json {
            serde_json::to_string(report)?
        } else {
            report.to_string().trim_end().into()
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut standing = Standing::new(arguments.statistics.sprt());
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
    Ok(print_line(arguments.statistics.render(&standing.report())?)?)
}
