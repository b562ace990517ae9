//! The formats of Gomoku and Renju programs.

pub mod piskvork;
pub mod renlib;
pub mod rif;
pub mod yixin;

use heibai_rules::{GameKind, RuleSet};

use crate::error::ParseError;
use crate::unchecked::Unchecked;
use crate::{Hints, Tree, Verdict};

/// An empty game by the rules that its file states, or else by those of the hints, or else by a guess.
fn start(size: u8, stated: Option<RuleSet>, hints: &Hints) -> Result<Unchecked, ParseError> {
    let variant = hints.variant(GameKind::Gomoku, Some(size));
    let variant = variant.and_then(|it| stated.map_or(Ok(it), |rules| it.with_rules(rules.name())));
    let tree = Tree::new(variant.map_err(|cause| ParseError::of_rules(0, cause))?);
    Ok(Unchecked::new(tree, stated.is_none() && hints.for_game(GameKind::Gomoku).rules.is_none()))
}

/// Checks the moves, and takes the result from the board.
fn finish(game: Unchecked) -> Result<Unchecked, ParseError> {
    let mut game = game.check()?;
    game.tree.set_verdict(Verdict::of(&game.tree.game()));
    Ok(game)
}
