//! The one place that decides what the person may do. Views ask it, and every action passes it.

use super::{Action, App};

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
    /// Hosting and joining.
    Connect,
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
            | Self::Mark(..)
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
            Self::Host(..) | Self::Join(_) => Right::Connect,
            _ => return None,
        })
    }
}

impl App {
    pub fn allows(&self, right: Right) -> bool {
        let (flow, has_begun) = (&self.flow, self.network.iter().any(|it| it.now().has_begun));
        match right {
            Right::Connect => !(flow.is_bound() && has_begun),
            _ if flow.is_bound() => false,
            Right::Leave => true,
            // The result of a game with a friend stands.
            Right::TakeBack if flow.is_against_friend() && !flow.is_studied() => false,
            // The editor and practice cover the game, which must not change unseen.
            Right::Advice | Right::TakeBack | Right::Study => !self.is_covered(),
        }
    }

    pub fn permits(&self, action: &Action) -> bool {
        action.needs().is_none_or(|right| self.allows(right))
    }
}
