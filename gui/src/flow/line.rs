//! The game on the board, and the moves that were taken back from it.

use heibai_rules::{Game, Illegal, Move, Position};

/// A game that can be stepped through. It never rests on a forced pass: those play themselves.
pub struct Line {
    game: Game,
    /// The next to redo is last. Forced passes are left out.
    undone: Vec<Move>,
}

impl Line {
    pub fn new(game: Game) -> Self {
        let mut line = Self { game, undone: Vec::new() };
        line.pass_if_forced();
        line
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves that were chosen, each with the position before it, latest first.
    pub fn choices(&self) -> impl Iterator<Item = (&Position, Move)> {
        self.game.history().rev().filter(|(before, _)| !before.must_pass())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Plays a move. Any but the one that redo would play forgets what was undone.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.game.play(played)?;
        self.pass_if_forced();
        if self.undone.pop() != Some(played) {
            self.undone.clear();
        }
        Ok(())
    }

    /// Takes back the last chosen move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some(plies) = self.game.history().rposition(|(before, _)| !before.must_pass()) else {
            return false;
        };
        self.undone.push(self.game.moves()[plies]);
        self.game.truncate(plies);
        true
    }

    /// Plays the last undone move again, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        self.undone.last().copied().is_some_and(|next| self.play(next).is_ok())
    }

    fn pass_if_forced(&mut self) {
        while self.game.position().must_pass() && self.game.play(Move::Pass).is_ok() {}
    }
}
