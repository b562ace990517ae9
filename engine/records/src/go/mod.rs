//! The formats of Go servers, which are only read, and what their headers have in common.

pub mod gib;
pub mod ngf;
pub mod ugf;

use heibai_rules::{Color, GameKind, Komi, RuleSet};

use crate::error::ParseError;
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Tree};

/// What a header says of the variant.
#[derive(Default)]
struct Header {
    size: Option<u8>,
    rules: Option<RuleSet>,
    komi: Option<f32>,
    handicap: u8,
}

impl Header {
    /// A game with its handicap stones on the fixed points. As in SGF, the default rules are
    /// Japanese and the default komi is 0.
    fn start(&self, hints: &Hints) -> Result<Unchecked, ParseError> {
        let hints = hints.for_game(GameKind::Go);
        let are_rules_guessed = self.rules.is_none() && hints.rules.is_none();
        let variant = || {
            let mut variant = hints.variant(GameKind::Go, self.size)?;
            if let Some(rules) = self.rules.or(are_rules_guessed.then_some(RuleSet::Japanese)) {
                variant = variant.with_rules(rules.name())?;
            }
            let komi = self.komi.and_then(Komi::from_points).or(hints.komi);
            variant.with_komi(komi.unwrap_or(Komi::ZERO))?.with_handicap(self.handicap)
        };
        let variant = variant().map_err(|cause| ParseError::of_rules(0, cause))?;
        Ok(Unchecked::new(Tree::new(variant), are_rules_guessed))
    }
}

fn set_player(tree: &mut Tree, color: Color, name: &str, rank: &str) {
    tree.set_info(Info::player(color), name.trim());
    tree.set_info(Info::rank(color), rank.trim());
}

/// A header's number, or an error that names the field.
fn number<T: std::str::FromStr>((at, text): (usize, &str), what: &str) -> Result<T, ParseError> {
    let text = text.trim();
    text.parse()
        .map_err(|_| ParseError::damaged(at, format!("expected {what}, found '{text:.24}'")))
}
