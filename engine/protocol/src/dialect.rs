//! The protocols that an engine may speak.

use std::fmt;
use std::str::FromStr;

use heibai_rules::GameKind;

use crate::words::Words;
use crate::{Error, gomocup, gtp};

/// A text protocol between a frontend and an engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The native protocol, a superset of the Universal Game Interface.
    #[default]
    Ugi,
    /// NBoard 2, for Reversi.
    NBoard,
    /// The Go Text Protocol, version 2.
    Gtp,
    /// The Gomocup protocol, for Gomoku.
    Gomocup,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::Ugi, Self::NBoard, Self::Gtp, Self::Gomocup];

    /// The name used in flags and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::NBoard => "nboard",
            Self::Gtp => "gtp",
            Self::Gomocup => "gomocup",
        }
    }

    /// Whether this game can be played in the dialect.
    pub fn plays(self, game: GameKind) -> bool {
        match self {
            Self::Ugi => true,
            Self::NBoard => game == GameKind::Reversi,
            Self::Gtp => gtp::game_name(game).is_some(),
            Self::Gomocup => game == GameKind::Gomoku,
        }
    }

    /// Refuses a game that cannot be played in the dialect.
    pub fn check(self, game: GameKind) -> Result<(), Error> {
        if self.plays(game) {
            return Ok(());
        }
        let others = Self::ALL.iter().filter(|other| other.plays(game)).map(|other| other.name());
        Err(Error::WrongGame { dialect: self, game, others: others.collect::<Vec<_>>().join(", ") })
    }

    /// Whether every engine can be asked to end a search early.
    pub const fn can_stop(self) -> bool {
        matches!(self, Self::Ugi | Self::NBoard)
    }

    /// The dialect of a frontend that opens with this line. A blank line or a `#` comment does not
    /// tell.
    pub fn detect(line: &str) -> Option<Self> {
        let first = Words::new(line).next().filter(|word| !word.starts_with('#'))?;
        Some(if first.eq_ignore_ascii_case("nboard") {
            Self::NBoard
        } else if gtp::is_request(line) {
            Self::Gtp
        } else if gomocup::Command::identifies_dialect(line) {
            Self::Gomocup
        } else {
            Self::Ugi
        })
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut words = Words::new(name);
        let dialect = words.one_of("protocol", Self::ALL, Self::name)?;
        words.finish().map(|()| dialect)
    }
}
