//! What is remembered between runs.

mod store;

use std::collections::BTreeMap;

use heibai_rules::GameKind;
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::setup::{External, Setup};
use crate::texts::Language;

pub use store::Store;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    #[serde(with = "by_name")]
    pub game: GameKind,
    /// `None` follows the system.
    pub language: Option<Language>,
    pub display: Display,
    pub setup: Setup,
    /// The adaptive opponent's level, by the name of the game.
    adaptive_levels: BTreeMap<String, Level>,
    pub engines: Vec<External>,
}

impl Settings {
    pub fn adaptive_level(&self, game: GameKind) -> Level {
        self.adaptive_levels.get(game.name()).copied().unwrap_or(Level::GENTLE)
    }

    pub fn set_adaptive_level(&mut self, game: GameKind, level: Level) {
        self.adaptive_levels.insert(game.name().to_owned(), level);
    }
}

/// What the window shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Display {
    pub legal_moves: bool,
    pub animation: bool,
    pub engine_log: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self { legal_moves: true, animation: true, engine_log: false }
    }
}

/// Stores a value as the name that flags use for it.
pub mod by_name {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        input: D,
    ) -> Result<T, D::Error> {
        String::deserialize(input)?.trim().parse().map_err(de::Error::custom)
    }
}
