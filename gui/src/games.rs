//! How the games differ, for the parts of the window that they share.

use heibai_rules::{Error, GameKind, Komi, Variant};
use serde::{Deserialize, Serialize};

use crate::settings::by_name;

/// In a handicap game, komi only rules out a draw.
const HANDICAP_KOMI: Komi = Komi::from_halves(1);

pub struct Features {
    /// Whether a move turns other stones over. If not, a stone can bear the number of its move.
    pub flips: bool,
    /// Whether the sides have a count that decides the game.
    pub has_score: bool,
    /// The board sizes on the menu. A flag can choose any other.
    pub sizes: &'static [u8],
    /// The classic style does not prune, so past this depth it would take minutes.
    pub classic_depth: u8,
    /// How many moves live analysis values.
    pub candidates: usize,
}

pub const fn features(game: GameKind) -> Features {
    let stones =
        Features { flips: false, has_score: true, sizes: &[], classic_depth: 5, candidates: 5 };
    match game {
        GameKind::Reversi => {
            Features { flips: true, sizes: &[8], classic_depth: 10, candidates: 64, ..stones }
        }
        GameKind::Gomoku => Features { has_score: false, sizes: &[15, 19], ..stones },
        GameKind::Go => Features { sizes: &[9, 13, 19], candidates: 8, ..stones },
        _ => stones,
    }
}

/// Whether a game has more than one board or set of rules.
pub fn has_variants(game: GameKind) -> bool {
    game.sizes().len() > 1 || game.rule_sets().len() > 1
}

/// The parts of a variant that flags, settings or a dialog change. The rest stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct Changes {
    /// The board's size: 5 to 22 in gomoku, 2 to 25 in go
    #[arg(long, value_name = "N")]
    pub size: Option<u8>,

    /// The rules: freestyle, standard or renju in gomoku; chinese, japanese or tromp-taylor in go
    #[arg(long)]
    pub rules: Option<String>,

    /// White's compensation in go [default: the rules' own, or 0.5 with a handicap]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    #[serde(with = "by_name::optional", skip_serializing_if = "Option::is_none")]
    pub komi: Option<Komi>,

    /// Black's handicap stones in go
    #[arg(long, value_name = "STONES")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<u8>,
}

impl Changes {
    /// The changes that lead to `variant` from any other of its game.
    pub fn to(variant: Variant) -> Self {
        let is_go = variant.game() == GameKind::Go;
        Self {
            size: Some(variant.size()),
            rules: Some(variant.rules().to_string()),
            komi: is_go.then_some(variant.komi()),
            handicap: is_go.then_some(variant.handicap()),
        }
    }

    /// Other rules or another handicap bring their usual komi, unless one is given.
    pub fn applied_to(&self, old: Variant) -> Result<Variant, Error> {
        let new = old
            .with_size(self.size.unwrap_or(old.size()))?
            .with_rules(self.rules.as_deref().unwrap_or(old.rules().name()))?;
        let new = new.with_handicap(self.handicap.unwrap_or(new.handicap()))?;
        let usual = if (new.rules(), new.handicap()) == (old.rules(), old.handicap()) {
            old.komi()
        } else if new.handicap() > 0 {
            HANDICAP_KOMI
        } else {
            new.komi()
        };
        new.with_komi(self.komi.unwrap_or(usual))
    }
}
