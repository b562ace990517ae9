//! One side's play in figures.

use super::ReviewedMove;
use crate::Grade;

/// How one side played. Forced moves are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SideSummary {
    /// The moves that were a choice.
    pub moves: usize,
    /// Those for which the engine knows no better one.
    pub best: usize,
    /// Those of [`Grade::Inaccuracy`].
    pub inaccuracies: usize,
    /// Those of [`Grade::Mistake`].
    pub mistakes: usize,
    /// Those of [`Grade::Blunder`].
    pub blunders: usize,
    /// The sum of the losses.
    pub total_loss: f32,
    /// The loss of an average move.
    pub mean_loss: f32,
}

impl SideSummary {
    pub(super) fn of<'a>(moves: impl Iterator<Item = &'a ReviewedMove>) -> Self {
        let choices: Vec<_> = moves.filter(|one| !one.is_forced).collect();
        let graded = |grade| choices.iter().filter(|one| one.grade == Some(grade)).count();
        let total_loss =
            choices.iter().filter_map(|one| one.loss).fold(0.0, |sum, loss| sum + loss);
        Self {
            moves: choices.len(),
            best: choices.iter().filter(|one| one.better.is_empty()).count(),
            inaccuracies: graded(Grade::Inaccuracy),
            mistakes: graded(Grade::Mistake),
            blunders: graded(Grade::Blunder),
            total_loss,
            mean_loss: total_loss / choices.len().max(1) as f32,
        }
    }
}
