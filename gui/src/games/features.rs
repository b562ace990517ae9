//! Each game's painter, and how the window treats it.
//!
//! The rules themselves are asked through `GameKind::has`. A new game does not compile until it has
//! a case in [`features`].

use heibai_rules::{AnyGame, GameKind};

pub struct Features {
    pub painter: PainterKind,
    pub valuation: Valuation,
    /// The board sizes on the menu. A flag can choose any other.
    pub sizes: &'static [u8],
    /// The classic style does not prune, so past this depth it would take minutes.
    pub classic_depth: u8,
    /// How many moves live analysis values, unless the person chooses.
    pub candidates: usize,
    /// Whether the window can warn of threats.
    pub has_threats: bool,
    /// Whether players write its points with capital letters.
    pub has_capitals: bool,
    /// Whether the built-in engine evaluates it with a network that can be chosen.
    pub has_network: bool,
}

#[derive(Clone, Copy)]
pub enum PainterKind {
    Felt,
    Wood,
}

/// What live analysis shows for a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Valuation {
    Lead,
    /// A chance to win, which follows from the engine's score.
    WinRate,
    /// A tree search's chance to win, and its lead.
    WinRateAndLead,
}

pub const fn features(game: GameKind) -> Features {
    match game.exhaustive() {
        AnyGame::Reversi => Features {
            painter: PainterKind::Felt,
            valuation: Valuation::Lead,
            sizes: &[8],
            classic_depth: 10,
            candidates: 64,
            has_capitals: false,
            has_network: false,
            has_threats: false,
        },
        AnyGame::Gomoku => Features {
            painter: PainterKind::Wood,
            valuation: Valuation::WinRate,
            sizes: &[15, 19],
            classic_depth: 5,
            candidates: 5,
            has_capitals: false,
            has_network: false,
            has_threats: true,
        },
        AnyGame::Go => Features {
            painter: PainterKind::Wood,
            valuation: Valuation::WinRateAndLead,
            sizes: &[9, 13, 19],
            classic_depth: 5,
            candidates: 8,
            has_capitals: true,
            has_network: true,
            has_threats: false,
        },
    }
}

/// Whether a game has more than one board or set of rules.
pub fn has_variants(game: GameKind) -> bool {
    game.sizes().len() > 1 || game.rule_sets().len() > 1
}
