//! What is remembered between runs.

mod store;

use std::collections::BTreeMap;

use heibai_rules::{GameKind, Variant};
use serde::{Deserialize, Serialize};

use crate::games;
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
    /// By the name of the game.
    games: BTreeMap<String, GameSettings>,
    pub engines: Vec<External>,
}

/// What is remembered for each game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings {
    /// `None`, here and in `rules`, is the game's usual one.
    size: Option<u8>,
    rules: Option<String>,
    pub setup: Setup,
    pub adaptive_level: Level,
}

impl Default for GameSettings {
    fn default() -> Self {
        Self { size: None, rules: None, setup: Setup::default(), adaptive_level: Level::GENTLE }
    }
}

impl Settings {
    pub fn of(&self, game: GameKind) -> GameSettings {
        self.games.get(game.name()).cloned().unwrap_or_default()
    }

    pub fn of_mut(&mut self, game: GameKind) -> &mut GameSettings {
        self.games.entry(game.name().to_owned()).or_default()
    }

    pub fn setups_mut(&mut self) -> impl Iterator<Item = &mut Setup> {
        self.games.values_mut().map(|game| &mut game.setup)
    }

    /// The board and rules that were last chosen for a game. Only an edited file gives an error.
    pub fn variant(&self, game: GameKind) -> Result<Variant, heibai_rules::Error> {
        let GameSettings { size, rules, .. } = self.of(game);
        games::vary(Variant::new(game), size, rules.as_deref())
    }

    pub fn set_variant(&mut self, variant: Variant) {
        let saved = self.of_mut(variant.game());
        (saved.size, saved.rules) = (Some(variant.size()), Some(variant.rules().to_string()));
    }
}

/// What the window shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Display {
    pub legal_moves: bool,
    pub animation: bool,
    pub move_numbers: bool,
    /// Whether the open threes and fours that the mover must answer are marked.
    pub threats: bool,
    pub engine_log: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            legal_moves: true,
            animation: true,
            move_numbers: false,
            threats: false,
            engine_log: false,
        }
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
