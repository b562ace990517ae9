//! The games that are not on the board, each as it was left.

use std::mem;

use heibai_rules::{Game, GameKind, Variant};

use super::App;
use crate::flow::Flow;
use crate::setup::{Computer, Setup};

/// The part of the app that each game has for itself.
pub struct Shelved {
    flow: Flow,
    pub setup: Setup,
    pub opponent: Computer,
}

impl App {
    pub fn game(&self) -> GameKind {
        self.flow.game().variant().game()
    }

    pub(super) fn switch_to(&mut self, game: GameKind) {
        let left = self.game();
        if game == left {
            return;
        }
        let resumed = self.shelf.remove(&game);
        let is_new = resumed.is_none();
        let mut other = resumed.unwrap_or_else(|| Shelved {
            flow: Flow::idle(
                Game::new(self.settings.variant(game).unwrap_or(Variant::new(game))),
                self.now,
            ),
            setup: self.lasting_flags.applied_to(self.settings.of(game).setup, &[]),
            opponent: Computer::default(),
        });
        mem::swap(&mut self.flow, &mut other.flow);
        mem::swap(&mut self.setup, &mut other.setup);
        mem::swap(&mut self.opponent, &mut other.opponent);
        self.shelf.insert(left, other);
        if is_new {
            self.begin(self.flow.game().clone());
        } else {
            self.flow.animated = self.settings.display.animation;
            self.flow.take_up(self.now);
            self.retry_engines();
        }
        self.change_settings(|settings| settings.game = game);
    }
}
