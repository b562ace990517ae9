//! The separate rules in which Go's rule sets differ, under KataGo's names.

/// Which repetitions are illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KoRule {
    /// Only retaking a ko at once.
    Simple,
    /// Any earlier board.
    Positional,
    /// Any earlier board with the same side to move.
    Situational,
}

/// What counts besides surrounded points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// Living stones.
    Area,
    /// Prisoners. Points in seki do not count.
    Territory,
}

/// White's points for a handicap of N stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each name is the number of points")]
pub enum HandicapBonus {
    Zero,
    NMinusOne,
    N,
}
