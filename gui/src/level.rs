//! How strongly the computer plays.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A level from 1, which a child can beat, to 10, the engine's full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

/// A text or number that is no level.
#[derive(Debug, thiserror::Error)]
#[error("a level is a whole number from 1 to 10")]
pub struct NotALevel;

impl Level {
    const WEAKEST: Self = Self(1);
    /// Where a new player starts.
    pub const GENTLE: Self = Self(2);
    pub const FULL: Self = Self(10);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::WEAKEST.0..=Self::FULL.0).map(Self)
    }

    pub fn harder(self) -> Self {
        Self(self.0 + 1).min(Self::FULL)
    }

    pub fn easier(self) -> Self {
        Self(self.0 - 1).max(Self::WEAKEST)
    }
}

impl TryFrom<u8> for Level {
    type Error = NotALevel;

    fn try_from(number: u8) -> Result<Self, NotALevel> {
        Self::all().find(|level| level.0 == number).ok_or(NotALevel)
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

impl FromStr for Level {
    type Err = NotALevel;

    fn from_str(text: &str) -> Result<Self, NotALevel> {
        text.trim().parse::<u8>().map_err(|_| NotALevel)?.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_stop_at_both_ends() {
        assert_eq!(Level::FULL.harder(), Level::FULL);
        assert_eq!(Level::WEAKEST.easier(), Level::WEAKEST);
        assert_eq!(Level::GENTLE.harder(), Level(3));
        assert_eq!(Level::GENTLE.easier(), Level(1));
    }
}
