//! The engine's own moves in GTP, where either side may be asked at any time.

use std::io;
use std::time::Instant;

use anyhow::Result;
use heibai_protocol::{Choice, Info, Limits};
use heibai_rules::{Color, Move};
use heibai_search::Stop;

use super::Gtp;

impl Gtp {
    /// Searches for `color`, and leaves the game as it was.
    pub(super) fn think_for(
        &mut self,
        color: Color,
        limits: &Limits,
        stop: &Stop,
        show: impl FnMut(&Info) -> io::Result<()>,
    ) -> Result<Choice> {
        let (plies, turn) = (self.session.game.moves().len(), self.session.position().to_move());
        if self.session.variant().game().has().free_pass
            && self.session.position().outcome().is_some()
        {
            // A third pass resumes play, and leaves the engine to answer a pass.
            self.give_turn(color.opponent())?;
            self.session.game.play(Move::Pass)?;
        }
        self.give_turn(color)?;
        let result = self.session.think(limits, stop, show);
        self.go_back(plies, turn);
        Ok(match result?.choice() {
            Choice::None => Choice::Move(Move::Pass),
            choice => choice,
        })
    }

    /// Chooses within the clock, among these moves or else among all.
    pub(super) fn choose(
        &mut self,
        color: Color,
        moves: &[Move],
        show: impl FnMut(&Info) -> io::Result<()>,
    ) -> Result<Choice> {
        let limits = self.clocks[color.index()].limits(color).among(moves.to_vec());
        self.think_for(color, &limits, &Stop::default(), show)
    }

    /// Chooses a move, plays it and charges the clock.
    pub(super) fn generate(
        &mut self,
        color: Color,
        moves: &[Move],
        show: impl FnMut(&Info) -> io::Result<()>,
    ) -> Result<Choice> {
        let started = Instant::now();
        let choice = self.choose(color, moves, show)?;
        if let Choice::Move(played) = choice {
            self.play(color, played)?;
        }
        self.clocks[color.index()].charge(started.elapsed());
        Ok(choice)
    }
}
