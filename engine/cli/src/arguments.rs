//! The program's command line.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;

use crate::commands::Command;
use crate::config;
use crate::dialects::Protocol;
use crate::flags::Flags;

const EXAMPLES: &str = "\
Examples:
  heibai-engine
      Answer a frontend in the dialect of its first line. By hand, try `go depth 4` or `help`
  heibai-engine --protocol gtp --level 4 --rules japanese
      Be a gentle Go opponent
  heibai-engine match --help
      Show a command's own flags and examples
  heibai-engine --completions bash
      Print the completions for a shell

HEIBAI_CPU=portable|avx2|avx512 forces a code path.
The exit status is 0 when done, 1 after a failure and 2 for wrong usage.";

/// Heibai's engine for Reversi, Gomoku and Go. With no command, it plays over a text protocol on
/// standard input and output.
#[derive(Parser)]
#[command(name = "heibai-engine", version, after_help = EXAMPLES)]
pub struct Arguments {
    /// auto, ugi, nboard, gtp or gomocup. With auto, the first line decides
    #[arg(long, default_value = "auto")]
    pub protocol: Protocol,
    /// Print a script that completes this program's flags in a shell
    #[arg(long, value_name = "SHELL", ignore_case = true)]
    pub completions: Option<Shell>,
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub flags: Flags,
}

impl Arguments {
    /// The shared flags may stand before or after the subcommand. Clap's global flags would keep
    /// the `--set`s of one side only.
    pub fn definition() -> clap::Command {
        Self::command().mut_subcommands(Flags::augment_args)
    }

    pub fn read(args: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let mut definition = Self::definition();
        let args = config::expand(args.into_iter().collect(), &definition)?;
        let matches = definition.try_get_matches_from_mut(args)?;
        let mut arguments = Self::from_arg_matches(&matches)?;
        let Some((name, later)) = matches.subcommand() else { return Ok(arguments) };
        let is_given = |flag: &&str| matches.value_source(flag) == Some(ValueSource::CommandLine);
        if let Some(flag) = ["protocol", "completions"].into_iter().find(is_given) {
            let message = format!("--{flag} cannot stand before the command '{name}'");
            return Err(definition.error(ErrorKind::ArgumentConflict, message));
        }
        arguments.flags.extend(Flags::from_arg_matches(later)?);
        Ok(arguments)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An example is indented by two spaces, and a remark on it by more. It may end a pipeline.
    fn command_in(line: &str) -> Option<&str> {
        line.strip_prefix("  ").filter(|line| !line.starts_with(' '))?.rsplit(" | ").next()
    }

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        let program = Arguments::definition();
        for command in program.get_subcommands().chain([&program]) {
            let (name, help) = (command.get_name(), command.get_after_help().unwrap().to_string());
            let examples: Vec<_> = help.lines().filter_map(command_in).collect();
            assert!(help.starts_with("Examples:\n"), "{name}");
            assert!(examples.iter().any(|example| example.contains(name)), "{name}");
            for example in examples {
                let words = shell_words::split(example).unwrap();
                assert_eq!(words[0], program.get_name());
                match Arguments::read(words.into_iter().map(Into::into)) {
                    Ok(arguments) => arguments.flags.check_player_options().unwrap(),
                    Err(error) => assert_eq!(error.kind(), ErrorKind::DisplayHelp, "{error}"),
                }
            }
        }
    }
}
