//! The constants that `heibai-engine tune` can vary, each with its default and range.

use crate::tunable::tunables;

tunables! {
    "GOMOKU_";

    /// Futility pruning: the margin above beta for each ply, and its increase under a threat.
    FUTILITY_MARGIN = 60, 0..=300;
    THREAT_MARGIN = 60, 0..=300;

    /// Razoring: the margin below alpha, as a constant and a part for each ply of depth.
    RAZOR_MARGIN = 80, 0..=400;
    RAZOR_MARGIN_PER_PLY = 80, 0..=400;

    /// Singular extension: how far a move must lead all others, for each ply of depth.
    SINGULAR_MARGIN = 6, 1..=40;

    /// The first window reaches this far to each side of the last score.
    ASPIRATION = 40, 10..=200;

    /// Most games are decided early, so time management always plans for this many more moves.
    MOVES_TO_GO = 18, 5..=60;
}
