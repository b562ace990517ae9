//! The constants that `heibai-engine tune` can vary, each with its default and range.

use super::score::DISC;
use crate::tunable::tunables;

tunables! {
    "REVERSI_";

    /// The first window reaches this far to each side of the last iteration's score.
    ASPIRATION = 160, 32..=640;

    /// In ordering, each reply that a move leaves costs this much, as it widens the tree.
    REPLY_COST = 24, 0..=128;

    /// An ordering search need not tell apart moves that are this far below alpha.
    ORDERING_MARGIN = 12 * DISC, 2 * DISC..=32 * DISC;

    /// The static evaluation cuts at this percentage of its margin, as its errors have long tails.
    STATIC_CUT_PERCENT = 190, 100..=400;

    /// A shallow search has about this percentage of the depth that it replaces.
    MIDGAME_SHALLOW_PERCENT = 39, 10..=60;
    ENDGAME_SHALLOW_PERCENT = 25, 10..=60;

    /// Time management reserves nothing for these last moves, which are solved at once.
    FREE_EMPTIES = 16, 8..=28;
}
