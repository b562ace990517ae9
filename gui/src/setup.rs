//! Who plays: the mode, the person's colour, and each computer player.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use heibai_protocol::Dialect;
use heibai_protocol::client::Engine;
use heibai_rules::clock::TimeControl;
use heibai_rules::{Color, GameKind};
use serde::{Deserialize, Serialize};

use crate::games::features;
use crate::level::Level;
use crate::settings::by_name;

/// Everything that is chosen before a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub mode: Mode,
    pub human: HumanSide,
    /// Whether the opponent's level follows the person's results.
    pub adaptive: bool,
    pub opponent: Computer,
    /// Black and White in watch mode.
    pub watched: [Computer; 2],
    #[serde(with = "by_name::optional")]
    pub clock: Option<TimeControl>,
    /// Whether Black chooses where the handicap stones go.
    pub free_handicap: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            mode: Mode::Computer,
            human: HumanSide::Black,
            adaptive: true,
            opponent: Computer { level: Level::GENTLE, ..Computer::default() },
            watched: Default::default(),
            clock: None,
            free_handicap: false,
        }
    }
}

impl Setup {
    /// Whether this game's result moves the adaptive level.
    pub fn adapts(&self) -> bool {
        self.mode == Mode::Computer && self.adaptive && self.opponent.has_our_levels()
    }

    /// Puts `new`, or else the built-in engine, wherever the engine named `old` plays.
    pub fn replace_engine(&mut self, old: &str, new: Option<&External>) {
        for computer in std::iter::once(&mut self.opponent).chain(&mut self.watched) {
            if computer.engine.as_ref().is_some_and(|engine| engine.name == old) {
                computer.engine = new.cloned();
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Computer,
    TwoPlayer,
    Watch,
}

/// The person's colour against the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum HumanSide {
    Black,
    White,
    Random,
}

impl HumanSide {
    /// The colour for one game.
    pub fn draw(self) -> Color {
        match self {
            Self::Black => Color::Black,
            Self::White => Color::White,
            Self::Random => Color::BOTH[fastrand::usize(..2)],
        }
    }
}

/// The engine's `Style` option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    Best,
    Classic,
    Greedy,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Best, Self::Classic, Self::Greedy];

    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Classic => "classic",
            Self::Greedy => "greedy",
        }
    }
}

/// Another program that plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct External {
    pub name: String,
    /// Split into words as a shell would, but never run by one.
    pub command: String,
    #[serde(with = "by_name", default)]
    pub protocol: Dialect,
    /// Its working directory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dir: Option<PathBuf>,
}

impl External {
    /// The name of the program that a command runs, without its folder.
    pub fn name_for(command: &str) -> String {
        let engine = Engine::from_command_line(command, Dialect::default()).ok();
        let stem = engine.as_ref().and_then(|engine| engine.program.file_stem());
        stem.map_or_else(|| command.to_owned(), |stem| stem.to_string_lossy().into_owned())
    }
}

/// A computer player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Computer {
    /// `None` is the built-in engine.
    pub engine: Option<External>,
    pub style: Style,
    pub level: Level,
    pub think_ms: u32,
    pub depth: u8,
}

/// Which of a computer player's limits ends its search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Neither: it answers at once.
    Instant,
    Time,
    Depth,
}

impl Default for Computer {
    /// The built-in engine at full strength.
    fn default() -> Self {
        Self { engine: None, style: Style::Best, level: Level::FULL, think_ms: 1000, depth: 4 }
    }
}

impl Computer {
    pub fn name(&self) -> &str {
        self.engine.as_ref().map_or("Heibai", |engine| &engine.name)
    }

    pub fn dialect(&self) -> Dialect {
        self.engine.as_ref().map_or(Dialect::Ugi, |engine| engine.protocol)
    }

    /// Its name in a record.
    pub fn signature(&self) -> String {
        match (&self.engine, self.style) {
            (Some(_), _) => self.name().to_owned(),
            (None, Style::Best) => format!("{} level {}", self.name(), self.level),
            (None, style) => format!("{} {}", self.name(), style.name()),
        }
    }

    pub fn has_our_levels(&self) -> bool {
        self.engine.is_none() && self.style == Style::Best
    }

    pub fn effort(&self) -> Effort {
        match (&self.engine, self.style) {
            // NBoard has no way to give a time.
            (Some(External { protocol: Dialect::NBoard, .. }), _) => Effort::Depth,
            (Some(_), _) => Effort::Time,
            (None, Style::Classic) => Effort::Depth,
            (None, Style::Best) if self.level == Level::FULL => Effort::Time,
            (None, Style::Best | Style::Greedy) => Effort::Instant,
        }
    }

    /// The depths on offer.
    pub fn depths(&self, game: GameKind) -> RangeInclusive<u8> {
        if self.engine.is_some() { 1..=24 } else { 1..=features(game).classic_depth }
    }
}
