//! Defaults that the user gives for what a file does not state.

use heibai_rules::{Error, GameKind, Komi, RuleSet, Variant};

use crate::Encoding;

/// Defaults for what a record does not state. What a record states always holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// The game. The other hints apply only to records of this game, if it is given.
    pub game: Option<GameKind>,
    /// The board's size.
    pub size: Option<u8>,
    /// The name of the rules.
    pub rules: Option<String>,
    /// The komi.
    pub komi: Option<Komi>,
    /// The file's encoding. Unlike the other hints, it overrules what the file declares.
    pub encoding: Option<Encoding>,
}

impl Hints {
    /// The hints that apply to a record of this game.
    pub(crate) fn for_game(&self, game: GameKind) -> Self {
        if self.game.is_some_and(|named| named != game) {
            return Self::default();
        }
        let is_known = |name: &String| Variant::new(game).with_rules(name).is_ok();
        Self {
            game: Some(game),
            size: self.size.filter(|size| game.sizes().contains(size)),
            rules: self.rules.clone().filter(is_known),
            komi: self.komi.filter(|_| game.has().komi),
            encoding: self.encoding,
        }
    }

    /// The size that a FEN's rows show, if the game has such a board.
    pub(crate) fn size_of_fen(game: GameKind, fen: &str) -> Option<u8> {
        u8::try_from(fen.split('/').count()).ok().filter(|rows| game.sizes().contains(rows))
    }

    /// The variant of a record that states this much.
    pub(crate) fn variant(&self, game: GameKind, size: Option<u8>) -> Result<Variant, Error> {
        let hints = self.for_game(game);
        let usual = Variant::new(game);
        let variant = usual
            .with_size(size.or(hints.size).unwrap_or(usual.size()))?
            .with_rules(hints.rules.as_deref().unwrap_or(RuleSet::name(usual.rules())))?;
        variant.with_komi(hints.komi.unwrap_or(variant.komi()))
    }
}

impl From<GameKind> for Hints {
    fn from(game: GameKind) -> Self {
        Self { game: Some(game), ..Self::default() }
    }
}

impl From<Variant> for Hints {
    fn from(variant: Variant) -> Self {
        Self {
            game: Some(variant.game()),
            size: Some(variant.size()),
            rules: Some(variant.rules().to_string()),
            komi: Some(variant.komi()),
            encoding: None,
        }
    }
}
