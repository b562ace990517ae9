//! Training for Gomoku and Renju.

pub mod book;
mod fit;
mod gradient;
mod record;
pub mod rounds;
mod samples;
mod self_play;
mod view;

use heibai_rules::{GameKind, RuleSet, Variant};

/// The default board by these rules.
fn variant_of(rules: RuleSet) -> Variant {
    Variant::new(GameKind::Gomoku).with_rules(rules.name()).expect("a rule set of Gomoku")
}
