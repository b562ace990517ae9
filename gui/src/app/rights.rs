//! The one place that decides what the person may do. Views ask it, and every action passes it.

use heibai_rules::Color;

use super::{Action, App};
use crate::flow::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
    /// Hints, live analysis, the estimate and review.
    Advice,
    /// Undo and redo.
    TakeBack,
    /// Study, variations, the board editor and practice.
    Study,
    /// Putting another game in the place of this one.
    Leave,
}

impl Action {
    /// The right that it takes, if any.
    pub fn needs(&self) -> Option<Right> {
        Some(match self {
            Self::Hint | Self::ToggleAnalysis | Self::ToggleEstimate | Self::Review(_) => {
                Right::Advice
            }
            Self::Undo | Self::Redo => Right::TakeBack,
            Self::ToggleStudy
            | Self::PlayFromHere
            | Self::Promote
            | Self::RemoveNode
            | Self::OpenEditor
            | Self::Annotate
            | Self::Practise(_) => Right::Study,
            Self::NewGame
            | Self::Start(..)
            | Self::Switch(_)
            | Self::ToggleMode
            | Self::Open(_)
            | Self::Paste(_)
            | Self::OpenFirstFound
            | Self::OpenListed(_) => Right::Leave,
            _ => return None,
        })
    }
}

impl App {
    pub fn allows(&self, right: Right) -> bool {
        let is_remote = |color| self.flow.player(color) == Player::Remote;
        let is_bound = Color::BOTH.into_iter().any(is_remote) && self.flow.result().is_none();
        // The editor and practice cover the game, which must not change unseen.
        !is_bound && (right == Right::Leave || !self.is_covered())
    }

    pub fn permits(&self, action: &Action) -> bool {
        action.needs().is_none_or(|right| self.allows(right))
    }
}
