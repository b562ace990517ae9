//! Which game is played, on what board and by which rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Error, Point, gomoku};

/// One of Heibai's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameKind {
    /// Reversi, also sold as Othello.
    #[default]
    Reversi,
    /// Five in a row, Renju included.
    Gomoku,
}

impl GameKind {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Reversi, Self::Gomoku];

    /// The name used in options, flags and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Reversi => "reversi",
            Self::Gomoku => "gomoku",
        }
    }

    /// The board sizes that the game is played on.
    pub const fn sizes(self) -> RangeInclusive<u8> {
        match self {
            Self::Reversi => 8..=8,
            Self::Gomoku => 5..=gomoku::LARGEST_SIZE,
        }
    }

    /// The game's rule sets, the default first.
    pub const fn rule_sets(self) -> &'static [RuleSet] {
        match self {
            Self::Reversi => &[RuleSet::Standard],
            Self::Gomoku => &[RuleSet::Freestyle, RuleSet::Standard, RuleSet::Renju],
        }
    }

    const fn default_size(self) -> u8 {
        match self {
            Self::Reversi => 8,
            Self::Gomoku => 15,
        }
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

/// A named set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleSet {
    /// In Reversi, the tournament rules. In Gomoku, exactly five in a row win.
    Standard,
    /// Gomoku in which five or more in a row win.
    Freestyle,
    /// Gomoku in which Black needs exactly five, and has forbidden points.
    Renju,
}

impl RuleSet {
    /// The name used in options, flags and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Freestyle => "freestyle",
            Self::Renju => "renju",
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A game with its board size and rules. Only combinations that can be played are constructed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    game: GameKind,
    size: u8,
    rules: RuleSet,
}

impl Variant {
    /// The game on its usual board, by its usual rules.
    pub const fn new(game: GameKind) -> Self {
        Self { game, size: game.default_size(), rules: game.rule_sets()[0] }
    }

    /// The same game and rules on another board.
    pub fn with_size(self, size: u8) -> Result<Self, Error> {
        let sizes = self.game.sizes();
        if sizes.contains(&size) {
            return Ok(Self { size, ..self });
        }
        let expected = match sizes.into_inner() {
            (smallest, largest) if smallest == largest => smallest.to_string(),
            (smallest, largest) => format!("{smallest} to {largest}"),
        };
        Err(Error::UnsupportedSize { game: self.game, size, expected })
    }

    /// The same game and board by the rules of this name.
    pub fn with_rules(self, name: &str) -> Result<Self, Error> {
        let rules = find_by_name("rules", name, self.game.rule_sets(), RuleSet::name)?;
        Ok(Self { rules, ..self })
    }

    /// The game.
    pub const fn game(self) -> GameKind {
        self.game
    }

    /// The number of points along a side of the board.
    pub const fn size(self) -> u8 {
        self.size
    }

    /// The rules.
    pub const fn rules(self) -> RuleSet {
        self.rules
    }

    /// Whether a point is on the board.
    pub const fn contains(self, point: Point) -> bool {
        point.column < self.size && point.row < self.size
    }

    /// Every point of the board, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.size).flat_map(move |row| (0..self.size).map(move |x| Point::new(x, row)))
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::new(GameKind::default())
    }
}

pub(crate) fn find_by_name<T: Copy>(
    what: &'static str,
    name: &str,
    known: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Error> {
    let known = known.iter().copied();
    let found = known.clone().find(|&item| name_of(item).eq_ignore_ascii_case(name));
    found.ok_or_else(|| Error::unknown_name(what, name, known.map(name_of)))
}
