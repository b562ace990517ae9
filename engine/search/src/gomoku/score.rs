//! The scale of scores: odds of winning, and beyond them proved wins.

/// The mover's advantage.
pub type Score = i32;

/// This much more makes the odds of winning e times better.
pub const ODDS_UNIT: Score = 200;

/// No estimate goes beyond this. Every score that does is a proof.
pub const SURE: Score = 3000;

const MATE: Score = 30_000;
pub const INFINITY: Score = MATE + 1;

/// The score of a five on this ply, counted from 1 at the root.
#[inline(always)]
pub const fn win_in(plies: i32) -> Score {
    MATE - plies
}

#[inline(always)]
pub const fn is_win(score: Score) -> bool {
    score > SURE
}

#[inline(always)]
pub const fn is_loss(score: Score) -> bool {
    score < -SURE
}

/// The plies to the five in a proved score: negative if the opponent makes it.
pub fn mate_of(score: Score) -> Option<i32> {
    (score.abs() > SURE).then(|| score.signum() * (MATE - score.abs()))
}

/// The same score as seen from this many plies earlier.
#[inline(always)]
pub fn delayed(score: Score, plies: i32) -> Score {
    if score.abs() > SURE { score - score.signum() * plies } else { score }
}
