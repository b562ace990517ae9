//! An engine as entered in a match, read from the words after `--engine`.

use std::num::{NonZeroU32, NonZeroU64};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use heibai_protocol::Dialect;
use heibai_protocol::client::Engine;

use crate::{EngineLimits, SettingError};

const KEYS: &str = "name=, cmd=, proto=, dir=, option.NAME=, depth=, nodes=, movetime= or tc=";

/// An engine with its name, options and limits.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub(crate) name: String,
    pub(crate) engine: Engine,
    pub(crate) limits: EngineLimits,
    /// What tells this engine from another. Unlike `engine`, it is the same on every machine.
    pub(crate) identity: String,
}

impl Entrant {
    /// Reads `KEY=VALUE` words. Without `cmd=` the engine is `own`, and without a limit of its
    /// own it has the `shared` ones. A name that is not given is chosen to differ from `others`.
    pub fn parse(
        words: &[&str],
        own: &Engine,
        shared: EngineLimits,
        others: &[Self],
    ) -> Result<Self, SettingError> {
        let mut entry = Entry::default();
        for word in words {
            entry.read(word).map_err(|cause| SettingError(format!("--engine {word}: {cause}")))?;
        }
        let engine = entry.engine(own)?;
        let is_taken = |name: &str| others.iter().any(|other| other.name == name);
        let name = match entry.name {
            Some(name) if is_taken(name) => {
                return Err(SettingError(format!("two engines are named '{name}'")));
            }
            Some(name) => name.to_owned(),
            None => {
                let program = entry.command.and(Path::new(&engine.program).file_stem());
                let stem = program.map_or("heibai".into(), |stem| stem.to_string_lossy());
                let numbered = (2..).map(|number| format!("{stem}-{number}"));
                let mut names = std::iter::once(stem.to_string()).chain(numbered);
                names.find(|name| !is_taken(name)).unwrap_or_default()
            }
        };
        let limits = if entry.limits == EngineLimits::default() { shared } else { entry.limits };
        Ok(Self { identity: entry.identity(&name, own), name, engine, limits })
    }

    /// The limits that this engine's dialect has no way to tell it.
    pub(crate) fn unsupported_limits(&self) -> Vec<&'static str> {
        let EngineLimits { depth, nodes, move_time, .. } = self.limits;
        let dialect = self.engine.dialect;
        let limits = [
            ("depth", depth.is_some() && dialect == Dialect::Gtp),
            ("nodes", nodes.is_some() && matches!(dialect, Dialect::NBoard | Dialect::Gtp)),
            ("movetime", move_time.is_some() && dialect == Dialect::NBoard),
        ];
        limits
            .into_iter()
            .filter_map(|(name, is_unsupported)| is_unsupported.then_some(name))
            .collect()
    }
}

/// The words as given.
#[derive(Default)]
struct Entry<'a> {
    name: Option<&'a str>,
    command: Option<&'a str>,
    dialect: Dialect,
    dir: Option<&'a str>,
    options: Vec<(String, String)>,
    limits: EngineLimits,
}

impl<'a> Entry<'a> {
    fn read(&mut self, word: &'a str) -> Result<(), SettingError> {
        let (key, value) =
            word.split_once('=').ok_or_else(|| SettingError(format!("expected {KEYS}")))?;
        if word.contains(char::is_control) {
            return Err(SettingError("it holds a control character".into()));
        }
        if let Some(option) = key.strip_prefix("option.").filter(|option| !option.is_empty()) {
            self.options.push((option.to_owned(), value.to_owned()));
            return Ok(());
        }
        match key.to_ascii_lowercase().as_str() {
            _ if value.is_empty() => return Err(SettingError("the value is missing".into())),
            "name" => self.name = Some(value),
            "cmd" => self.command = Some(value),
            "dir" => self.dir = Some(value),
            "proto" => self.dialect = value.parse().map_err(|e| SettingError(format!("{e}")))?,
            "depth" => self.limits.depth = Some(positive::<NonZeroU32>(value)?.get()),
            "nodes" => self.limits.nodes = Some(positive::<NonZeroU64>(value)?.get()),
            "movetime" => {
                let milliseconds = positive::<NonZeroU64>(value)?.get();
                self.limits.move_time = Some(Duration::from_millis(milliseconds));
            }
            "tc" => self.limits.time_control = Some(value.parse()?),
            _ => return Err(SettingError(format!("expected {KEYS}"))),
        }
        Ok(())
    }

    fn engine(&self, own: &Engine) -> Result<Engine, SettingError> {
        let mut engine = match self.command {
            Some(command) => Engine::from_command_line(command, self.dialect)
                .map_err(|cause| SettingError(format!("--engine cmd={command}: {cause}")))?,
            None => own.clone(),
        };
        (engine.dialect, engine.dir) = (self.dialect, self.dir.map(PathBuf::from));
        engine.options.extend(self.options.iter().cloned());
        if self.command.is_none() && self.dialect != Dialect::Ugi {
            // Only the native dialect has a command for our options.
            for (name, value) in engine.options.drain(..) {
                engine.args.extend(["--set".into(), format!("{name}={value}")]);
            }
        }
        Ok(engine)
    }

    fn identity(&self, name: &str, own: &Engine) -> String {
        let inherited = if self.command.is_none() { own.options.as_slice() } else { &[] };
        let dialect = self.dialect.to_string();
        serde_json::json!([name, self.command, dialect, self.dir, inherited, self.options])
            .to_string()
    }
}

fn positive<T: FromStr>(text: &str) -> Result<T, SettingError> {
    text.parse().map_err(|_| SettingError::expected("a whole number above 0", text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(words: &[&str], others: &[Entrant]) -> Result<Entrant, SettingError> {
        let own = Engine::from_command_line("/opt/heibai engine", Dialect::Ugi).unwrap();
        Entrant::parse(
            words,
            &own,
            EngineLimits { depth: Some(3), ..EngineLimits::default() },
            others,
        )
    }

    #[test]
    fn the_default_is_our_engine_with_the_shared_limits() {
        let first = parse(&["option.Level=7"], &[]).unwrap();
        assert_eq!((first.name.as_str(), first.limits.depth), ("heibai", Some(3)));
        assert_eq!(first.engine.args, ["engine"]);
        assert_eq!(first.engine.options, [("Level".into(), "7".into())]);
        assert_eq!(parse(&[], &[first]).unwrap().name, "heibai-2");
    }

    #[test]
    fn a_limit_of_its_own_replaces_the_shared_ones() {
        let entrant =
            parse(&["cmd=/usr/games/gtp-rhino -m 4", "proto=gtp", "nodes=9"], &[]).unwrap();
        assert_eq!(entrant.name, "gtp-rhino");
        assert_eq!(entrant.limits, EngineLimits { nodes: Some(9), ..EngineLimits::default() });
        assert_eq!(entrant.unsupported_limits(), ["nodes"]);
    }

    #[test]
    fn a_bad_word_is_named() {
        for word in ["ours", "colour=red", "depth=0", "tc=soon", "proto=uci", "name=", "name=a\nb"]
        {
            let message = parse(&[word], &[]).unwrap_err().to_string();
            assert!(message.starts_with(&format!("--engine {word}: ")), "{message}");
        }
        let first = parse(&["name=a"], &[]).unwrap();
        assert_eq!(parse(&["name=a"], &[first]).unwrap_err().0, "two engines are named 'a'");
    }
}
