//! `convert`: the games of one file, in the format of another.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use heibai_records::{Format, WriteError, Writer};

use crate::commands::games::{Games, Output, is_standard};
use crate::commands::input::InputFlags;
use crate::eprint_line;
use crate::flags::{Flags, WrongUsage};

const EXTENSIONS: &str = "sgf, ggf, txt, obf or psq";
const EXAMPLES: &str = "\
Examples:
  echo f5d6c3d3c4 | heibai-engine convert - tiger.sgf
  heibai-engine convert tiger.sgf - --to ggf
  echo h8 i9 j8 | heibai-engine convert - opening.psq --game gomoku --size 20";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A record in SGF or any other format of docs/formats.md, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, whose extension is its format, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write: sgf, ggf, txt (moves), obf or psq [default: OUT's, and sgf for -]
    #[arg(long, value_name = "FORMAT", value_parser = writable)]
    to: Option<Format>,
    /// Take only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    only: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: InputFlags,
}

impl Arguments {
    fn format(&self) -> Result<Format> {
        if let Some(format) = self.to.or(is_standard(&self.output).then_some(Format::Sgf)) {
            return Ok(format);
        }
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        writable(&extension).with_context(|| {
            WrongUsage(format!("{} needs another extension, or --to", self.output.display()))
        })
    }
}

fn writable(extension: &str) -> Result<Format> {
    match Format::from_extension(extension) {
        Some(format) if Format::WRITABLE.contains(&format) => Ok(format),
        Some(format) => bail!("{}: expected {EXTENSIONS}", WriteError::ReadOnly(format)),
        None => bail!("expected {EXTENSIONS}"),
    }
}

/// One game is in memory at a time, beside the input's text.
pub fn run(arguments: &Arguments, flags: &Flags) -> Result<()> {
    let format = arguments.format()?;
    let mut games = Games::open(&arguments.input, arguments.only, &arguments.reading, flags)?;
    let mut writer = Writer::new(format, Output::create(&arguments.output)?)?;
    while let Some((_, tree)) = games.next()? {
        match writer.write(&tree) {
            Ok(()) => {}
            Err(WriteError::Io(error)) => return Err(error.into()),
            Err(unfit) => games.skip_last(unfit)?,
        }
    }
    let notes = writer.notes();
    notes.iter().for_each(|note| eprint_line(format_args!("note: {note}")));
    games.protect_input(&arguments.input, &arguments.output, notes.is_empty())?;
    writer.into_inner().finish()?;
    if games.skipped > 0 {
        eprint_line(format_args!("wrote {} of {} games", games.count - games.skipped, games.count));
    }
    games.finish()
}
