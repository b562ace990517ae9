//! The stored forms of a game and of a window.

use heibai_rules::{Color, GameKind};
use heibai_study::Findings;
use serde::{Deserialize, Serialize};

use super::folder::Stored;
use super::source_file::SourceFile;
use crate::flow::{EngineRole, NodePath, Player, Snapshot};
use crate::messages::StoredData;
use crate::settings::{Computer, Setup, by_name};

/// A game with its players, as it is autosaved and as the history keeps it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedGame {
    /// Milliseconds since 1970.
    pub saved_ms: u64,
    #[serde(rename = "seating")]
    pub sides: Sides,
    pub setup: Setup,
    pub opponent: Computer,
    /// The file that Save writes without asking.
    pub file: Option<SourceFile>,
    /// The name under which a network game is kept, while this is a copy of one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<String>,
    pub game: Snapshot,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<SavedReview>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedReview {
    /// The last move that it covers.
    pub end: NodePath,
    pub deep: bool,
    pub findings: Findings,
}

/// Who has which side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sides {
    PersonAsBlack,
    PersonAsWhite,
    TwoPeople,
    TwoEngines,
}

impl Sides {
    pub fn against_computer(person: Color) -> Self {
        if person == Color::Black { Self::PersonAsBlack } else { Self::PersonAsWhite }
    }

    pub fn players(self) -> [Player; 2] {
        match self {
            Self::PersonAsBlack => [Player::Person, Player::Engine(EngineRole::Opponent)],
            Self::PersonAsWhite => [Player::Engine(EngineRole::Opponent), Player::Person],
            Self::TwoPeople => [Player::Person; 2],
            Self::TwoEngines => Color::BOTH.map(|color| Player::Engine(EngineRole::Watched(color))),
        }
    }
}

/// All that one window has open.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct WindowState {
    /// Counts the saves, so that the later of two files is known.
    pub(super) serial: u64,
    /// The kind of game on the board.
    #[serde(with = "by_name::optional")]
    pub shown: Option<GameKind>,
    /// At most one of each kind.
    pub games: Vec<SavedGame>,
    /// Games that the history could not take yet.
    #[serde(rename = "unfiled")]
    pub(super) unarchived: Vec<SavedGame>,
}

impl Stored for WindowState {
    const WHAT: StoredData = StoredData::Games;
    const MAX_MIB: u64 = 1024;
}

impl Stored for SavedGame {
    const WHAT: StoredData = StoredData::Games;
    const MAX_MIB: u64 = 256;
}
