//! The part of the app that each kind of game has for itself.

use std::time::SystemTime;

use heibai_records::{NodeId, Tree};
use heibai_rules::{Position, Variant};

use super::advice::ReviewJob;
use crate::flow::{Flow, Revision, Snapshot};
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
    pub review: Option<ReviewJob>,
    /// The record as it is known to be on a disk, whatever becomes of the autosave.
    pub stored_revision: Option<Revision>,
}

impl OpenGame {
    /// An empty board, with no engine playing yet.
    pub fn blank(variant: Variant, setup: Setup, now: Instant) -> Self {
        Self {
            flow: Flow::idle(Tree::new(variant), now),
            setup,
            opponent: Computer::default(),
            file: None,
            review: None,
            stored_revision: None,
        }
    }

    pub fn restore(saved: SavedGame, now: Instant) -> Self {
        let SavedGame { sides, setup, opponent, file, game, review, .. } = saved;
        let flow = game.restore(sides.players(), now);
        let review = review.map(|saved| ReviewJob::restore(&saved, flow.tree()));
        Self { stored_revision: Some(flow.record_revision()), flow, setup, opponent, file, review }
    }

    /// Whether it holds anything that only the autosave would keep.
    pub fn needs_autosave(&self) -> bool {
        self.stored_revision != Some(self.flow.record_revision()) && self.saved(None).is_some()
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
            review: self.review.as_ref().and_then(|review| review.saved(self.flow.tree())),
            game,
        })
    }
}
