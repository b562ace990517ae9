//! Openings from the games of a record file.

use std::collections::HashSet;

use heibai_records::{Collection, Tree};
use heibai_rules::{Game, Position, Variant};

use super::{GAME_OVER, MOST_LINES, Openings, Source, read_opening, write_opening};
use crate::Error;

impl Openings {
    /// Takes an opening from the main line of each game, cut after some plies. Equal ones count
    /// once, and a game that cannot start one of `variant` is left out. `file` is for messages.
    pub fn from_records(
        variant: Variant,
        file: &str,
        games: &Collection,
        plies: Option<usize>,
    ) -> Result<Self, Error> {
        let (mut listed, mut seen) = (Vec::new(), HashSet::new());
        let (mut left_out, mut first_cause) = (0, None);
        for index in 0..games.len() {
            let tree = games.game(index).map_err(|cause| cause.located().reason.to_string());
            match tree.and_then(|tree| opening_of(&tree, variant, plies)) {
                Ok(line) => listed.extend(seen.insert(line.clone()).then_some(line)),
                Err(cause) => {
                    left_out += 1;
                    first_cause.get_or_insert(
                        format!("game {}: {cause}", index + 1).replace(char::is_control, " "),
                    );
                }
            }
            if listed.len() > MOST_LINES {
                let cause = format!("the limit is {MOST_LINES} openings");
                return Err(Error::NoUsableGame { file: file.into(), cause });
            }
        }
        if listed.is_empty() {
            return Err(Error::NoUsableGame {
                file: file.into(),
                cause: first_cause.unwrap_or_default(),
            });
        }
        let warning = first_cause.map(|cause| {
            format!(
                "{left_out} of the {} games in {file} are left out, such as {cause}",
                games.len()
            )
        });
        Ok(Self { source: Source::Listed(variant, listed), warning })
    }
}

/// The moves are played again, since the match's rules and komi need not be the record's.
fn opening_of(tree: &Tree, variant: Variant, plies: Option<usize>) -> Result<Box<str>, String> {
    let (game, size) = (tree.variant().game(), tree.variant().size());
    if (game, size) != (variant.game(), variant.size()) {
        return Err(format!("it is {game} on {size}x{size}"));
    } else if tree.variant().handicap().max(1) != variant.handicap().max(1) {
        return Err(format!("its handicap is {}", tree.variant().handicap()));
    }
    let recorded = tree.game_before_move(plies.unwrap_or(usize::MAX).saturating_add(1));
    let start =
        Position::from_stones(variant, recorded.start().stones(), recorded.start().to_move());
    let mut game = Game::from_position(start.map_err(|cause| cause.to_string())?);
    game.play_all(&recorded.alternating_moves()).map_err(|cause| cause.to_string())?;
    if game.position().outcome().is_some() {
        return Err(format!("{GAME_OVER}: --opening-plies cuts it"));
    }
    let line = write_opening(&game);
    read_opening(variant, &line).map(|_| line)
}
