//! A finished game, as one line of a results file.

use heibai_rules::{Color, Game, Outcome, Position, Variant};
use serde::{Deserialize, Serialize};

use crate::Sprt;
use crate::fingerprint::Fingerprint;

/// The version of the line's format.
pub(crate) const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Winner {
    Black,
    White,
    Draw,
}

impl Winner {
    pub fn half_points(self, color: Color) -> u8 {
        match (self, color) {
            (Self::Draw, _) => 1,
            (Self::Black, Color::Black) | (Self::White, Color::White) => 2,
            _ => 0,
        }
    }
}

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(Color::Black) => Self::Black,
            Outcome::Win(Color::White) => Self::White,
            Outcome::Draw => Self::Draw,
        }
    }
}

/// How a game ended. The last three are forfeits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Reason {
    End,
    Resign,
    Time,
    Illegal,
    Crash,
}

/// The fields from `size` to `handicap` and from `detail` on may be absent, so that other programs
/// can write files to report on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub version: u32,
    pub game: String,
    pub size: Option<u8>,
    pub rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub komi: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<u8>,
    pub index: u64,
    pub black: String,
    pub white: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    pub moves: Vec<String>,
    pub result: Winner,
    pub reason: Reason,
    /// What the loser did to forfeit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// How many of the moves are the opening's.
    #[serde(default)]
    pub opening: usize,
    /// Whether the game was cut off at the move limit.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub move_limit: bool,
    /// The stones that were taken for dead, if a game of Go was counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dead: Option<Vec<String>>,
    /// Black's and White's, as the board stood at the end. Go has none unless it was counted.
    pub score: Option<[f32; 2]>,
    /// Black's and White's thinking time in milliseconds.
    pub ms: Option<[f64; 2]>,
    /// The games in the whole match, so that a report can miss the last ones too.
    pub games: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
    #[serde(default)]
    pub settings: Fingerprint,
}

impl GameRecord {
    pub fn name(&self, color: Color) -> &str {
        match color {
            Color::Black => &self.black,
            Color::White => &self.white,
        }
    }

    /// The opening on which this game was played.
    pub fn opening(&self, variant: Variant) -> Result<Game, heibai_rules::Error> {
        let mut game = match &self.fen {
            Some(fen) => Game::from_position(Position::from_fen(variant, fen)?),
            None => Game::new(variant),
        };
        game.play_list(&self.moves[..self.opening.min(self.moves.len())].join(" "))?;
        Ok(game)
    }

    /// A sentence on who forfeited and why, if anyone did.
    pub fn forfeit(&self) -> Option<String> {
        let loser = Color::BOTH.into_iter().find(|&color| self.result.half_points(color) == 0)?;
        let (name, detail) = (self.name(loser), self.detail.as_ref()?);
        Some(format!("{name} forfeits game {}: {detail}", self.index))
    }
}
