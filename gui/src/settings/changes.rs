//! Changes to a variant: the board, the rules, the komi and the handicap.

use heibai_rules::{Error, Komi, Variant};
use serde::{Deserialize, Serialize};

use super::by_name;

/// In a handicap game, komi only rules out a draw.
const HANDICAP_KOMI: Komi = Komi::from_halves(1);

/// The parts of a variant that flags, settings or a dialog change. The rest stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default)]
pub struct Changes {
    /// The board's size: 5 to 22 in gomoku, 2 to 25 in go
    #[arg(long, value_name = "N")]
    pub size: Option<u8>,

    /// The rules: freestyle, standard or renju in gomoku; chinese, japanese, tromp-taylor, aga or
    /// new-zealand in go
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
        let has = variant.game().has();
        Self {
            size: Some(variant.size()),
            rules: Some(variant.rules().to_string()),
            komi: has.komi.then_some(variant.komi()),
            handicap: has.handicap.then_some(variant.handicap()),
        }
    }

    /// The same variant with no handicap, and then with the usual komi.
    pub fn without_handicap(variant: Variant) -> Variant {
        Self { handicap: Some(0), ..Self::default() }.applied_to(variant).unwrap_or(variant)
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
