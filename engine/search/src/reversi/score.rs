//! The two scales on which positions are judged.

use heibai_rules::reversi::Board;

/// The mover's advantage in 64ths of a disc. The midgame search and the table use it.
pub type Score = i32;

/// The mover's final lead in whole discs, always even. The solver uses it.
pub type Margin = i32;

/// The score of one disc.
pub const DISC: Score = 64;

/// No evaluation lies further from zero.
pub const EVAL_LIMIT: Score = 64 * DISC;

/// Beyond every score and every margin.
pub const INFINITY: Score = 3 * EVAL_LIMIT;

/// The score of a finished game: any win is better than any evaluation.
pub fn finished(board: Board) -> Score {
    let margin = board.final_margin();
    margin.signum() * EVAL_LIMIT + margin * DISC
}

/// A score with a finished game brought back to its margin.
pub fn on_disc_scale(score: Score) -> Score {
    if score.abs() > EVAL_LIMIT { score - score.signum() * EVAL_LIMIT } else { score }
}

pub fn to_centidiscs(score: Score) -> i32 {
    on_disc_scale(score) * 100 / DISC
}

/// The possible margin that is nearest to a score.
pub fn nearest_margin(score: Score) -> Margin {
    (on_disc_scale(score) + DISC).div_euclid(2 * DISC) * 2
}
