//! The list of games, and what each can do. A new game is registered here and in `position.rs`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::variant::find_by_name;
use crate::{Error, RuleSet, go, gomoku, reversi};

/// One of Heibai's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// Reversi, also sold as Othello.
    #[default]
    Reversi,
    /// Five in a row, Renju included.
    Gomoku,
    /// Go, also called weiqi and baduk.
    Go,
}

/// [`GameKind`] as an exhaustive enum. Our other crates match on this with no default arm, so that
/// the compiler lists what a new game needs.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyGame {
    Reversi,
    Gomoku,
    Go,
}

/// What shared code may ask about a game, in place of asking which game it is.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    /// A side may pass whenever it likes, so only a move limit bounds the length of a game.
    pub free_pass: bool,
    pub komi: bool,
    pub handicap: bool,
    /// A move can take stones off the board.
    pub captures: bool,
    /// A move turns other stones over.
    pub flips: bool,
    /// A count of discs or points decides the game.
    pub score: bool,
    /// The count is of surrounded points, which needs a judgement of ownership and dead stones.
    pub territory: bool,
}

/// A game's entry in the list, which its own folder defines.
pub(crate) struct Definition {
    pub name: &'static str,
    pub smallest_size: u8,
    pub default_size: u8,
    pub largest_size: u8,
    /// The default first.
    pub rule_sets: &'static [RuleSet],
    pub skips_column_i: bool,
    pub numbers_rows_from_top: bool,
    pub capabilities: Capabilities,
}

impl GameKind {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Reversi, Self::Gomoku, Self::Go];

    pub(crate) const fn definition(self) -> &'static Definition {
        match self {
            Self::Reversi => &reversi::DEFINITION,
            Self::Gomoku => &gomoku::DEFINITION,
            Self::Go => &go::DEFINITION,
        }
    }

    #[doc(hidden)]
    pub const fn exhaustive(self) -> AnyGame {
        match self {
            Self::Reversi => AnyGame::Reversi,
            Self::Gomoku => AnyGame::Gomoku,
            Self::Go => AnyGame::Go,
        }
    }

    #[doc(hidden)]
    pub const fn has(self) -> Capabilities {
        self.definition().capabilities
    }

    /// The name used in options, flags and files.
    pub const fn name(self) -> &'static str {
        self.definition().name
    }

    /// The board sizes that the game is played on.
    pub const fn sizes(self) -> RangeInclusive<u8> {
        self.definition().smallest_size..=self.definition().largest_size
    }

    /// The game's rule sets, the default first.
    pub const fn rule_sets(self) -> &'static [RuleSet] {
        self.definition().rule_sets
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if name.eq_ignore_ascii_case("othello") {
            return Ok(Self::Reversi);
        }
        find_by_name("game", name, Self::ALL, Self::name)
    }
}
