//! The scale of scores: log odds of winning, and proved wins beyond them.

/// The mover's advantage.
pub type Score = i32;

/// A score this much higher multiplies the odds of winning by e.
pub const ODDS_UNIT: Score = 200;

/// The bound on evaluations. Every score beyond it is a proof.
pub const MAX_EVAL: Score = 3000;

const MATE: Score = 30_000;
pub const INFINITY: Score = MATE + 1;

/// The score of a five on this ply, counted from 1 at the root.
#[inline(always)]
pub const fn win_in(plies: i32) -> Score {
    MATE - plies
}

#[inline(always)]
pub const fn is_win(score: Score) -> bool {
    score > MAX_EVAL
}

#[inline(always)]
pub const fn is_loss(score: Score) -> bool {
    score < -MAX_EVAL
}

/// The plies to the five in a proved score: negative if the opponent makes it.
pub fn mate_of(score: Score) -> Option<i32> {
    (score.abs() > MAX_EVAL).then(|| score.signum() * (MATE - score.abs()))
}

/// The same score as seen from this many plies earlier.
#[inline(always)]
pub fn delayed(score: Score, plies: i32) -> Score {
    if score.abs() > MAX_EVAL { score - score.signum() * plies } else { score }
}
