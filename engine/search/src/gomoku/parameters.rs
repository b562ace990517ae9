//! The constants that `heibai-engine tune` can vary, each with its default and range.

use crate::tunable::tunables;

tunables! {
    "GOMOKU_";

    /// Futility pruning: the margin above beta for each ply, and its increase under a threat.
    FUTILITY_MARGIN = 55, 0..=300;
    THREAT_MARGIN = 60, 0..=300;

    /// Razoring: the margin below alpha, as a constant and a part for each ply of depth.
    RAZOR_MARGIN = 110, 0..=400;
    RAZOR_MARGIN_PER_PLY = 80, 0..=400;

    /// Null move pruning: the margin above beta.
    NULL_MOVE_MARGIN = 50, 0..=300;

    /// Late move pruning: the moves that are always tried, and the gap to the highest logit that
    /// each ply of depth allows.
    FEWEST_MOVES = 2, 1..=8;
    PRUNING_GAP = 170, 60..=400;

    /// Late move reductions, in hundredths of a ply: for the product of the binary logarithms of
    /// the depth and of the move's place, and for each unit of the gap to the highest logit.
    ORDER_REDUCTION = 24, 0..=60;
    GAP_REDUCTION = 60, 0..=150;

    /// What the killer move and the countermove add to their logits, and the most that history adds
    /// or takes.
    KILLER_BONUS = 200, 0..=800;
    COUNTERMOVE_BONUS = 190, 0..=800;
    HISTORY_LIMIT = 550, 100..=1500;

    /// The most that correction history adds to an evaluation or takes from it.
    CORRECTION_LIMIT = 115, 0..=400;

    /// Singular extension: how far a move must lead all others, for each ply of depth, and how
    /// much further to gain another half of a ply.
    SINGULAR_MARGIN = 5, 1..=40;
    DOUBLE_EXTENSION_MARGIN = 40, 0..=200;

    /// The first window reaches this far to each side of the last score.
    ASPIRATION = 30, 10..=200;

    /// Most games are decided early, so time management always plans for this many more moves.
    MOVES_TO_GO = 18, 5..=60;
}
