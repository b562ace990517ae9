//! `--config`: a TOML file of flags, which are put into the command line before it is parsed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const FLAG: &str = "config";

/// The command line with the file's flags in front of `--config`, where there is one.
pub fn expand(mut args: Vec<OsString>, program: &Command) -> Result<Vec<OsString>, clap::Error> {
    let is_flag = |word: &OsString| word.to_string_lossy().split('=').next() == Some("--config");
    let Some(place) = args.iter().position(is_flag) else { return Ok(args) };
    // Until the file is read, flags that are required may be missing.
    let given = program.clone().ignore_errors(true).try_get_matches_from(&args)?;
    let Some((name, later)) = given.subcommand() else { return Ok(args) };
    let (Some(command), Ok(Some(path))) =
        (program.find_subcommand(name), later.try_get_one::<PathBuf>(FLAG))
    else {
        return Ok(args);
    };
    let flags = read(path, command, [&given, later]).map_err(|cause| {
        let cause = format!("{cause:#}").replace(char::is_control, " ");
        clap::Error::raw(ErrorKind::InvalidValue, cause + "\n")
    })?;
    args.splice(place..place, flags.into_iter().map(OsString::from));
    Ok(args)
}

fn read(path: &Path, command: &Command, given: [&ArgMatches; 2]) -> Result<Vec<String>> {
    let (text, _) = heibai_records::read_verbatim(path, None)?;
    let at = |offset: usize| {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        format!("{}, line {line}", path.display())
    };
    let table = DeTable::parse(&text).map_err(|cause| {
        anyhow!("{}: {}", at(cause.span().unwrap_or_default().start), cause.message())
    })?;
    let mut flags = Vec::new();
    for (key, value) in in_order(table.get_ref()) {
        let (name, place) = (key.to_lowercase().replace('_', "-"), || at(value.span().start));
        let flag = command.get_arguments().find(|it| it.get_long() == Some(&name) && name != FLAG);
        let flag = flag.with_context(|| format!("{}: unknown key '{key:.40}'", place()))?;
        let words = flag_words(flag, &name, value.get_ref())
            .with_context(|| format!("{}: {key}", place()))?;
        let is_given = |matches: &&ArgMatches| {
            let id = flag.get_id().as_str();
            matches.ids().any(|it| it == id)
                && matches.value_source(id) == Some(ValueSource::CommandLine)
        };
        if matches!(flag.get_action(), ArgAction::Append) || !given.iter().any(is_given) {
            flags.extend(words);
        }
    }
    Ok(flags)
}

fn flag_words(flag: &Arg, name: &str, value: &DeValue) -> Result<Vec<String>> {
    let values = match (value, flag.get_action()) {
        (DeValue::Array(engines), _) if name == "engine" => {
            let engines: Result<Vec<_>> =
                engines.iter().map(|it| engine_words(it.get_ref())).collect();
            return Ok(engines?.concat());
        }
        _ if name == "engine" => return engine_words(value),
        (DeValue::Boolean(is_on), ArgAction::SetTrue) => {
            return Ok(Vec::from_iter(is_on.then(|| format!("--{name}"))));
        }
        (_, ArgAction::SetTrue) => bail!("expected true or false"),
        (DeValue::Table(table), ArgAction::Append) => assignments("", table)?,
        (DeValue::Array(items), ArgAction::Append) => {
            items.iter().map(|it| text_of(it.get_ref())).collect::<Result<_>>()?
        }
        _ => vec![text_of(value)?],
    };
    // The flag's own parser checks each value here, so that a refusal can name the line.
    let alone = Arg::new("value").long("value").value_parser(flag.get_value_parser().clone());
    let mut checker = Command::new("").no_binary_name(true).arg(alone);
    let checked = |value| match checker.try_get_matches_from_mut([format!("--value={value}")]) {
        Ok(_) => Ok(format!("--{name}={value}")),
        Err(error) => Err(match std::error::Error::source(&error) {
            Some(cause) => anyhow!("invalid value '{value:.40}': {cause}"),
            None => anyhow!("invalid value '{value:.40}'"),
        }),
    };
    values.into_iter().map(checked).collect()
}

fn engine_words(engine: &DeValue) -> Result<Vec<String>> {
    let table = engine.as_table().context("expected [[engine]] tables")?;
    Ok([vec!["--engine".to_owned()], assignments("", table)?].concat())
}

/// `KEY=VALUE` for each entry. The keys of an inner table follow its name and a dot.
fn assignments(prefix: &str, table: &DeTable) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for (key, value) in in_order(table) {
        match value.get_ref() {
            // It would be taken for a flag.
            _ if prefix.is_empty() && key.starts_with('-') => bail!("unknown key '{key:.40}'"),
            DeValue::Table(inner) => words.extend(assignments(&format!("{prefix}{key}."), inner)?),
            value => words.push(format!("{prefix}{key}={}", text_of(value)?)),
        }
    }
    Ok(words)
}

/// A value as it would be typed after its flag. An array's items are joined by commas.
fn text_of(value: &DeValue) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i128::from_str_radix(number.as_str(), number.radix())?.to_string()
        }
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Array(items) => {
            items.iter().map(|it| text_of(it.get_ref())).collect::<Result<Vec<_>>>()?.join(",")
        }
        other => bail!("expected text or a number, found a {}", other.type_str()),
    })
}

/// Options may depend on each other, so they keep the order of the file.
fn in_order<'a>(table: &'a DeTable<'a>) -> Vec<(&'a str, &'a Spanned<DeValue<'a>>)> {
    let mut entries = Vec::from_iter(table.iter());
    entries.sort_by_key(|(key, _)| key.span().start);
    entries.into_iter().map(|(key, value)| (&**key.get_ref(), value)).collect()
}
