//! The named rule sets, and the separate rules that each consists of.

use std::fmt;

use crate::Komi;
use crate::go::{HandicapBonus, KoRule, Scoring};

/// A named set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// In Reversi, the tournament rules. In Gomoku, exactly five in a row win.
    Standard,
    /// Gomoku in which five or more in a row win.
    Freestyle,
    /// Gomoku in which Black needs exactly five, and has forbidden points.
    Renju,
    /// Go by area, with positional superko and a point to White for each handicap stone.
    Chinese,
    /// Go by territory and prisoners, with simple ko and no points in seki.
    Japanese,
    /// Go by area, with positional superko and suicide. Every stone left on the board is alive.
    TrompTaylor,
    /// Go by area, with situational superko and a point to White for each handicap stone but one.
    Aga,
    /// Go by area, with situational superko and suicide.
    NewZealand,
}

impl RuleSet {
    /// The name used in options, flags and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Freestyle => "freestyle",
            Self::Renju => "renju",
            Self::Chinese => "chinese",
            Self::Japanese => "japanese",
            Self::TrompTaylor => "tromp-taylor",
            Self::Aga => "aga",
            Self::NewZealand => "new-zealand",
        }
    }

    pub(crate) const fn komi(self) -> Komi {
        match self {
            Self::Standard | Self::Freestyle | Self::Renju => Komi::ZERO,
            Self::Chinese | Self::TrompTaylor | Self::Aga => Komi::from_halves(15),
            Self::NewZealand => Komi::from_halves(14),
            Self::Japanese => Komi::from_halves(13),
        }
    }
}

/// In games other than Go, the ko is simple, there is no suicide or bonus, and stones count.
#[doc(hidden)]
impl RuleSet {
    pub const fn ko_rule(self) -> KoRule {
        match self {
            Self::Standard | Self::Freestyle | Self::Renju | Self::Japanese => KoRule::Simple,
            Self::Chinese | Self::TrompTaylor => KoRule::Positional,
            Self::Aga | Self::NewZealand => KoRule::Situational,
        }
    }

    /// Whether a chain of two or more stones may fill its own last liberty.
    pub const fn allows_suicide(self) -> bool {
        matches!(self, Self::TrompTaylor | Self::NewZealand)
    }

    pub const fn scoring(self) -> Scoring {
        if matches!(self, Self::Japanese) { Scoring::Territory } else { Scoring::Area }
    }

    pub const fn handicap_bonus(self) -> HandicapBonus {
        match self {
            Self::Chinese => HandicapBonus::N,
            Self::Aga => HandicapBonus::NMinusOne,
            _ => HandicapBonus::Zero,
        }
    }

    /// Whether the players agree on dead stones when play ends, without capturing them.
    pub const fn has_dead_stones(self) -> bool {
        matches!(self, Self::Chinese | Self::Japanese | Self::Aga | Self::NewZealand)
    }

    pub const fn has_forbidden_points(self) -> bool {
        matches!(self, Self::Renju)
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
