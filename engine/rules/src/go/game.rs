//! The changes to a [`Game`] that only Go allows. They leave a game of another kind as it is.

use crate::{Color, Error, Game, Komi, Point, Position};

/// Gives the turn to a side, and says whether it has it now. Only Go lets a side move twice.
pub fn set_turn(game: &mut Game, color: Color) -> bool {
    if let Some(Position::Go(position)) = game.positions_mut().last_mut() {
        position.set_turn(color);
    }
    game.position().to_move() == color
}

/// Changes the komi, and keeps the moves.
pub fn set_komi(game: &mut Game, komi: Komi) -> Result<(), Error> {
    let variant = game.variant().with_komi(komi)?;
    for position in game.positions_mut() {
        if let Position::Go(position) = position {
            position.set_variant(variant);
        }
    }
    Ok(())
}

/// Counts the chains of these stones as dead, and no others, until the next move. Tromp-Taylor
/// rules have no dead stones.
pub fn mark_dead(game: &mut Game, stones: &[Point]) {
    if let Some(Position::Go(position)) = game.positions_mut().last_mut() {
        position.mark_dead(stones);
    }
}
