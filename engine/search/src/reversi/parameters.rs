//! The constants that `heibai-engine tune` can vary, each with its default and range.

use super::score::DISC;
use crate::tunable::tunables;

tunables! {
    "REVERSI_";

    /// The first window reaches this far to each side of the last iteration's score.
    ASPIRATION = 160, 32..=640;

    /// In ordering, each reply that a move leaves costs this much, as it widens the tree.
    REPLY_COST = 12, 0..=128;

    /// Ordering need not tell apart moves that are this far below alpha.
    ORDERING_MARGIN = 6 * DISC, 2 * DISC..=32 * DISC;

    /// The network is skipped this far from the window, for each of 70 less the empty squares.
    LAZY_MARGIN = 7, 2..=20;

    /// From this depth on, the network orders moves.
    NETWORK_ORDERING_DEPTH = 6, 2..=10;

    /// From this depth on, enhanced transposition cutoffs are tried.
    ETC_DEPTH = 6, 3..=12;

    /// From this depth on, a move is reduced if it looks this much worse than the best and alpha.
    REDUCTION_DEPTH = 4, 4..=12;
    REDUCTION_GAP = 70, 0..=12 * DISC;

    /// A move that looks this much worse still is reduced twice.
    SECOND_REDUCTION_GAP = 4 * DISC, DISC..=16 * DISC;

    /// On the principal variation, a move is reduced if it looks this much worse than alpha.
    PRINCIPAL_REDUCTION_GAP = 5 * DISC, DISC..=16 * DISC;

    /// Two plies from the leaves, a move is futile this far below alpha, for each of 70 less the
    /// empty squares.
    FUTILITY_MARGIN = 7, 2..=20;

    /// The margin of the boldest selectivity, in hundredths of the error's standard deviation.
    BOLDEST_SIGMAS = 85, 40..=130;

    /// From this many empty squares on, the solver orders moves by a search, which each step
    /// deepens by a ply. With fewer it uses the linear patterns, as the network saves no nodes there.
    LOOKAHEAD_EMPTIES = 16, 14..=22;
    LOOKAHEAD_STEP = 3, 1..=5;

    /// What a move's priority in the solver loses for each reply that it leaves.
    SOLVER_REPLY_COST = 95, 20..=200;

    /// Proofs are sized only for moves whose priority is about this close to the highest.
    PROOF_SIZE_GAP = 300, 50..=800;

    /// A search this many plies short of the end costs about as much as the most selective solve.
    SOLVER_HEAD_START = 10, 6..=18;

    /// The static evaluation cuts at this percentage of its margin, as its errors have long tails.
    STATIC_CUT_PERCENT = 250, 100..=400;

    /// A shallow search has about this percentage of the depth that it replaces.
    MIDGAME_SHALLOW_PERCENT = 45, 10..=60;
    ENDGAME_SHALLOW_PERCENT = 25, 10..=60;

    /// Time management reserves nothing for these last moves, even with a millisecond left.
    FREE_EMPTIES = 11, 4..=16;

    /// Mistakes are smaller in the opening. So a move's share of the clock falls by this percentage
    /// for each empty square beyond so many.
    EARLY_DISCOUNT = 3, 0..=6;
    EARLY_EMPTIES = 36, 24..=48;

    /// A move gets the most time when another is this close to the best.
    CLOSE_GAP = 100, 20..=300;
}
