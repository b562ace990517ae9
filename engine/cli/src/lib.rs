//! `heibai-engine`: its subcommands, and one session that every dialect drives.

#![forbid(unsafe_code)]

mod commands;
mod dialects;
mod flags;
mod inbox;
mod session;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::dialects::Protocol;
use crate::flags::{Flags, WrongUsage};

/// The name that the engine gives to frontends.
const NAME: &str = "Heibai";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Heibai's engine. With no command, it plays over a text protocol on standard input and output.
#[derive(Parser)]
#[command(
    name = "heibai-engine",
    version,
    after_help = "HEIBAI_CPU=portable|avx2|avx512 forces a code path."
)]
struct Arguments {
    /// auto, ugi, nboard, gtp or gomocup. With auto, the first line decides
    #[arg(long, default_value = "auto")]
    protocol: Protocol,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

impl Arguments {
    /// Flags may stand before or after the subcommand. Clap's global flags would keep the `--set`s
    /// of one side only.
    fn read(args: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let command = Self::command().mut_subcommands(<Flags as clap::Args>::augment_args);
        let matches = command.try_get_matches_from(args)?;
        let mut arguments = Self::from_arg_matches(&matches)?;
        if let Some((_, later)) = matches.subcommand() {
            arguments.flags.extend(Flags::from_arg_matches(later)?);
        }
        Ok(arguments)
    }
}

/// Runs the engine as a program, whose name is the first of `args`.
///
/// The status is 0 when done, 1 after a failure and 2 for wrong usage. The caller should exit with
/// it, because a thread may still be waiting on standard input.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let Arguments { protocol, command, flags } = match Arguments::read(args) {
        Ok(arguments) => arguments,
        Err(message) => {
            let _ = message.print();
            return if message.use_stderr() {
                WrongUsage::STATUS.into()
            } else {
                ExitCode::SUCCESS
            };
        }
    };
    let outcome = match command {
        Some(command) => command.run(&flags),
        None => dialects::serve(protocol, flags),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            // If standard error is closed too, the status is all that can be said.
            let _ = writeln!(io::stderr(), "error: {}", with_causes(&error));
            if error.is::<WrongUsage>() { WrongUsage::STATUS.into() } else { ExitCode::FAILURE }
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The error and its chain of causes, without those that a message already ends with.
fn with_causes(error: &anyhow::Error) -> String {
    error.chain().skip(1).map(ToString::to_string).fold(error.to_string(), |text, cause| {
        if text.ends_with(&cause) { text } else { format!("{text}: {cause}") }
    })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes a line of results. Unlike `println!`, it returns a closed pipe as an error.
fn print_line(line: impl std::fmt::Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}
