//! The scripts that complete the command line in shells.

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;
use heibai_protocol::Dialect;
use heibai_rules::GameKind;

use super::parser::Flags;

pub fn script(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut Flags::command().mut_args(with_values),
        "heibai",
        &mut script,
    );
    script
}

/// Only completion uses these lists, since the real parsers take other spellings too.
fn with_values(flag: Arg) -> Arg {
    let games = GameKind::ALL.iter();
    let mut values: Vec<_> = match flag.get_id().as_str() {
        "game" => games.map(|game| game.name()).collect(),
        "rules" => games.flat_map(|game| game.rule_sets()).map(|rules| rules.name()).collect(),
        "protocol" => Dialect::ALL.iter().map(|dialect| dialect.name()).collect(),
        // Without a hint, shells offer files for every value.
        _ if flag.get_action().takes_values() && flag.get_value_hint() == ValueHint::Unknown => {
            return flag.value_hint(ValueHint::Other);
        }
        _ => return flag,
    };
    values.sort_unstable();
    values.dedup();
    flag.value_parser(PossibleValuesParser::new(values))
}
