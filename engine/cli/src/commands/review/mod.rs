//! `review`: the mistakes in each game of a file, as text, JSON or annotated SGF.

mod json;
mod text;

use std::io::{ErrorKind, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use heibai_protocol::client::{self, Client, Engine, Setup};
use heibai_protocol::{Dialect, Limits};
use heibai_records::{Format, NodeId, Summary, Tree};
use heibai_study::{Effort, Review};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::commands::games::{Games, Output, is_standard};
use crate::commands::input::InputFlags;
use crate::flags::{Flags, LimitFlags, WrongUsage};
use crate::print_line;

/// An engine may load a large network when it starts.
const START_TIMEOUT: Duration = Duration::from_secs(120);
const EXAMPLES: &str = "\
Examples:
  echo f5d6c3d3c4 | heibai-engine review - --effort quick --out reviewed.sgf
  heibai-engine review reviewed.sgf --json --depth 8
  echo e5 c3 g7 | heibai-engine review - --game go --size 9 --nodes 500";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A record or a collection in any format that convert reads, or - for standard input
    file: PathBuf,
    /// Print a JSON object for each game
    #[arg(long)]
    json: bool,
    /// Write the games as annotated SGF, or to a .txt, .json or .jsonl file the report
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Take only this game of the file, counted from 1
    #[arg(long, value_name = "N")]
    only: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: InputFlags,
    /// How long to look at each position, unless --depth, --nodes or --movetime says
    #[arg(long, value_enum, default_value_t, conflicts_with_all = ["depth", "nodes", "movetime"])]
    effort: Preset,
    #[command(flatten)]
    limits: LimitFlags,
    /// The command of another engine to ask
    #[arg(long, value_name = "CMD")]
    engine: Option<String>,
    /// What that engine speaks: ugi, nboard, gtp or gomocup
    #[arg(long, value_name = "P", default_value_t, requires = "engine")]
    protocol: Dialect,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Preset {
    Quick,
    #[default]
    Normal,
    Deep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Text,
    Json,
    Sgf,
}

impl Arguments {
    fn effort(&self) -> Effort {
        let limits = self.limits.limits();
        match self.effort {
            _ if limits != Limits::default() => Effort::Custom(limits),
            Preset::Quick => Effort::Quick,
            Preset::Normal => Effort::Normal,
            Preset::Deep => Effort::Deep,
        }
    }

    /// What `--out` gets.
    fn form_of(&self, out: &Path) -> Result<Form> {
        let extension = out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match (extension.as_str(), Format::from_path(out)) {
            ("sgf", _) => Form::Sgf,
            ("json" | "jsonl", _) => Form::Json,
            ("txt", _) | (_, None) if self.json => Form::Json,
            ("txt", _) => Form::Text,
            (_, None) => Form::Sgf,
            (_, Some(other)) => {
                bail!(WrongUsage(format!("{other} cannot hold a review: use .sgf")))
            }
        })
    }

    fn start_engine(&self, flags: &Flags) -> Result<Client> {
        let engine = match &self.engine {
            Some(command) => {
                let mut engine = Engine::from_command_line(command, self.protocol)
                    .with_context(|| WrongUsage("--engine".to_owned()))?;
                engine.options = flags.own_engine()?.options;
                engine
            }
            None => {
                // A bad flag is wrong usage, and not a failure of the engine.
                flags.check_player_options()?;
                let mut engine = flags.own_engine()?;
                engine.options.insert(0, ("Seed".to_owned(), "1".to_owned()));
                engine
            }
        };
        Ok(Client::start(&engine, Setup::default().with_timeout(START_TIMEOUT))?)
    }
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<()> {
    let out = arguments.out.as_deref();
    let written = out.map(|out| arguments.form_of(out)).transpose()?;
    let printed = match (out, written) {
        (Some(out), _) if is_standard(out) => None,
        (_, Some(Form::Text | Form::Json)) => None,
        _ => Some(if arguments.json { Form::Json } else { Form::Text }),
    };
    let mut games = Games::open(&arguments.file, arguments.only, &arguments.reading, flags)?;
    let mut output = out.map(Output::create).transpose()?;
    let (effort, mut client) = (arguments.effort(), None);
    while let Some((number, tree)) = games.next()? {
        let client = match &mut client {
            Some(client) => client,
            None => client.insert(arguments.start_engine(flags)?),
        };
        let review = match review(&tree, client, &effort, number) {
            Ok(review) => review,
            Err(
                unfit @ (client::Error::CannotPlay(_)
                | client::Error::Unsupported { .. }
                | client::Error::Refused { .. }),
            ) => {
                games.skip_last(unfit)?;
                continue;
            }
            Err(other) => return Err(other).with_context(|| format!("game {number}")),
        };
        let render = |form| render(form, number, &tree, &review);
        if let Some(form) = printed {
            match print_line(render(form)?) {
                // The file is still wanted when nobody reads the report to its end.
                Err(error) if output.is_some() && error.kind() == ErrorKind::BrokenPipe => {}
                other => other?,
            }
        }
        if let Some((output, form)) = output.as_mut().zip(written) {
            writeln!(output, "{}", render(form)?)?;
            output.flush()?;
        }
    }
    if let Some((out, output)) = out.zip(output) {
        games.protect_input(&arguments.file, out, written == Some(Form::Sgf))?;
        output.finish()?;
    }
    games.finish()
}

fn review(
    tree: &Tree,
    client: &mut Client,
    effort: &Effort,
    number: usize,
) -> Result<Review, client::Error> {
    let mut review = Review::new(tree, tree.end_of(NodeId::ROOT));
    // It draws on standard error, and only if that is a terminal.
    let style = ProgressStyle::with_template("game {msg} {bar:30} {pos}/{len} moves, {elapsed}");
    let bar = ProgressBar::new(review.moves().len() as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(number.to_string())
        .with_finish(ProgressFinish::AndClear);
    review.run(client, effort, &mut |_| {
        bar.inc(1);
        ControlFlow::Continue(())
    })?;
    Ok(review)
}

/// The text has no line end of its own.
fn render(form: Form, number: usize, tree: &Tree, review: &Review) -> Result<String> {
    Ok(match form {
        Form::Text => text::render(number, &Summary::of(tree), review),
        Form::Json => serde_json::to_string(&json::Report::new(number, Summary::of(tree), review))?,
        Form::Sgf => {
            let mut tree = tree.clone();
            review.annotate(&mut tree);
            tree.to_sgf().trim_end().to_owned()
        }
    })
}
