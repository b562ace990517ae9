//! `--completions`: a script that completes the command line in a shell.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, ValueHint};
use clap_complete::Shell;
use heibai_protocol::Dialect;
use heibai_records::Format;
use heibai_rules::GameKind;

use crate::arguments::Arguments;

pub fn print(shell: Shell) -> io::Result<()> {
    let protocols = || Dialect::ALL.iter().map(|dialect| dialect.name());
    let mut command = with_values(Arguments::definition(), ["auto"].into_iter().chain(protocols()))
        .mut_subcommands(|subcommand| with_values(subcommand, protocols()));
    // The generator panics if it cannot write, so it is not given the pipe.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    // For bash, clap_complete 4.6 spells a name with a hyphen in two ways, and so completes nothing
    // after a subcommand.
    let script =
        String::from_utf8_lossy(&script).replace("heibai__subcmd__engine", "heibai__engine");
    io::stdout().write_all(script.as_bytes())
}

/// Lists the values of each flag. Only completion uses these lists: the real parsers take other
/// spellings too, and explain a refusal better.
fn with_values(command: Command, protocols: impl Iterator<Item = &'static str>) -> Command {
    let protocols: Vec<_> = protocols.collect();
    command.mut_args(|flag| {
        let values = match flag.get_long() {
            Some("protocol") => protocols.clone(),
            Some("game") => GameKind::ALL.iter().map(|game| game.name()).collect(),
            Some("rules") => rule_names(),
            Some("sprt-model") => vec!["logistic", "normalized"],
            Some("to") => Format::WRITABLE.iter().map(|format| format.extension()).collect(),
            _ => return with_hint(flag),
        };
        flag.value_parser(PossibleValuesParser::new(values))
    })
}

/// Without a hint, shells offer files for every value. Clap gives one only to paths.
fn with_hint(flag: Arg) -> Arg {
    match flag.get_value_hint() {
        ValueHint::AnyPath => flag.value_hint(ValueHint::FilePath),
        ValueHint::Unknown if flag.get_action().takes_values() => flag.value_hint(ValueHint::Other),
        _ => flag,
    }
}

fn rule_names() -> Vec<&'static str> {
    let rules = GameKind::ALL.iter().flat_map(|game| game.rule_sets());
    let mut names: Vec<_> = rules.map(|rules| rules.name()).collect();
    names.sort_unstable();
    names.dedup();
    names
}
