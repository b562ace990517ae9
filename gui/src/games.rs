//! How the games differ, for the parts of the window that they share.

use heibai_rules::{Error, GameKind, Variant};

pub struct Features {
    /// Whether a move turns other stones over. If not, a stone can bear the number of its move.
    pub flips: bool,
    /// Whether the sides have a count that decides the game.
    pub has_score: bool,
    /// The board sizes on the menu. A flag can choose any other.
    pub sizes: &'static [u8],
    /// The classic style does not prune, so past this depth it would take minutes.
    pub classic_depth: u8,
}

pub const fn features(game: GameKind) -> Features {
    match game {
        GameKind::Reversi => {
            Features { flips: true, has_score: true, sizes: &[8], classic_depth: 10 }
        }
        GameKind::Gomoku | GameKind::Go => {
            Features { flips: false, has_score: false, sizes: &[15, 19], classic_depth: 5 }
        }
    }
}

/// Whether a game has more than one board or set of rules.
pub fn has_variants(game: GameKind) -> bool {
    game.sizes().len() > 1 || game.rule_sets().len() > 1
}

/// A variant with its size and its rules changed, where they are given.
pub fn vary(variant: Variant, size: Option<u8>, rules: Option<&str>) -> Result<Variant, Error> {
    let sized = variant.with_size(size.unwrap_or(variant.size()))?;
    sized.with_rules(rules.unwrap_or(variant.rules().name()))
}
