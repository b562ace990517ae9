//! The part of the app that each kind of game has for itself.

use std::time::SystemTime;

use heibai_records::{NodeId, Tree};
use heibai_rules::{Position, Variant};

use crate::flow::{Flow, Snapshot};
use crate::platform::time::{Instant, wall_clock};
use crate::settings::{Computer, Setup};
use crate::store::{SavedGame, Sides, SourceFile};

pub struct OpenGame {
    pub flow: Flow,
    /// As played, which flags may have changed.
    pub setup: Setup,
    /// This game's opponent, whose level stays as it was when the game began.
    pub opponent: Computer,
    /// The file that Save writes without asking.
    pub file: Option<SourceFile>,
}

impl OpenGame {
    /// An empty board, with no engine playing yet.
    pub fn blank(variant: Variant, setup: Setup, now: Instant) -> Self {
        Self {
            flow: Flow::idle(Tree::new(variant), now),
            setup,
            opponent: Computer::default(),
            file: None,
        }
    }

    pub fn restore(saved: SavedGame, now: Instant) -> Self {
        let SavedGame { sides, setup, opponent, file, game, .. } = saved;
        Self { flow: game.restore(sides.players(), now), setup, opponent, file }
    }

    pub fn sides(&self) -> Sides {
        match self.flow.local_side() {
            _ if self.flow.is_against_friend() => Sides::TwoPeople,
            Some(person) => Sides::against_computer(person),
            None if self.flow.is_watched() => Sides::TwoEngines,
            None => Sides::TwoPeople,
        }
    }

    /// `None` for a game that is as it would be begun.
    pub fn saved(&self, network: Option<String>) -> Option<SavedGame> {
        let (game, start) = (Snapshot::of(&self.flow), self.flow.game().start());
        let is_blank = !game.edited
            && self.file.is_none()
            && network.is_none()
            && game.tree[NodeId::ROOT].children().is_empty()
            && *start == Position::start(start.variant());
        let since_1970 = wall_clock().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        (!is_blank).then(|| SavedGame {
            saved_ms: since_1970.as_millis() as u64,
            sides: self.sides(),
            setup: self.setup.clone(),
            opponent: self.opponent.clone(),
            // JSON cannot hold a path that is not Unicode.
            file: self.file.clone().filter(|file| file.path.to_str().is_some()),
            network,
            game,
        })
    }
}
