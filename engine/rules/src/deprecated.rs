//! Released names that have been replaced.

use crate::{Color, Error, Game, Komi, Point, go};

impl Game {
    /// See [`go::set_turn`].
    #[deprecated(note = "use `heibai_rules::go::set_turn(&mut game, color)`")]
    pub fn set_turn(&mut self, color: Color) -> bool {
        go::set_turn(self, color)
    }

    /// See [`go::set_komi`].
    #[deprecated(note = "use `heibai_rules::go::set_komi(&mut game, komi)`")]
    pub fn set_komi(&mut self, komi: Komi) -> Result<(), Error> {
        go::set_komi(self, komi)
    }

    /// See [`go::mark_dead`].
    #[deprecated(note = "use `heibai_rules::go::mark_dead(&mut game, stones)`")]
    pub fn mark_dead(&mut self, stones: &[Point]) {
        go::mark_dead(self, stones);
    }
}
