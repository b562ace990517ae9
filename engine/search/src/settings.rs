//! The choices that last from one search to the next.

use std::fmt;
use std::time::Duration;

use heibai_rules::CodePath;

use crate::GoEvaluator;

/// How a [`Searcher`](crate::Searcher) plays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The kind of player.
    pub style: Style,
    /// The strength of [`Style::Best`].
    pub level: Level,
    /// Threads that search at full strength. Other styles and levels use one.
    pub threads: usize,
    /// How many lines each iteration reports.
    pub multi_pv: usize,
    /// Time that each move is expected to lose on its way to the opponent.
    pub move_overhead: Duration,
    /// The time between reports in Go, whose search has no iterations.
    pub report_interval: Duration,
    /// Whether the best line's reports hold the ownership, in Go with a network.
    pub report_ownership: bool,
    /// What evaluates Go positions.
    pub go_evaluator: GoEvaluator,
    /// Whether [`Style::Best`] plays from its opening book.
    pub own_book: bool,
    /// The instruction set for the hot loops.
    pub code_path: CodePath,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            style: Style::default(),
            level: Level::default(),
            threads: 1,
            multi_pv: 1,
            move_overhead: Duration::from_millis(10),
            report_interval: Duration::from_millis(250),
            report_ownership: false,
            go_evaluator: GoEvaluator::default(),
            own_book: false,
            code_path: CodePath::detect(),
        }
    }
}

/// A kind of player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// The strongest search, held back only by the [`Level`].
    #[default]
    Best,
    /// The textbook player: plain alpha-beta on a simple evaluation.
    Classic,
    /// Looks no further than its own move.
    Greedy,
}

impl Style {
    /// Every style, the default first.
    pub const ALL: &[Self] = &[Self::Best, Self::Classic, Self::Greedy];

    /// The name used in options.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Classic => "classic",
            Self::Greedy => "greedy",
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A playing strength from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// An opponent that a child can beat.
    pub const MIN: Self = Self(1);
    /// Full strength.
    pub const MAX: Self = Self(10);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (Self::MIN.0..=Self::MAX.0).contains(&number).then_some(Self(number))
    }

    /// Its number.
    pub const fn get(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::MAX
    }
}
