//! The stored form of a review, without its game.

use heibai_records::{NodeId, Tree};
use serde::{Deserialize, Serialize};

use super::Review;
use crate::{Unit, Value};

/// All that the engine has said in a review.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    unit: Unit,
    start: Option<StoredValue>,
    /// `None` for the moves that are still to do.
    moves: Vec<Option<Finding>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Finding {
    value: Option<StoredValue>,
    loss: Option<f32>,
    better: String,
    forced: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct StoredValue {
    lead: Option<f32>,
    winrate: f32,
    exact: bool,
}

impl StoredValue {
    fn of(Value { lead, win_rate, exact }: Value) -> Self {
        Self { lead, winrate: win_rate, exact }
    }

    fn value(self) -> Value {
        Value { lead: self.lead, win_rate: self.winrate, exact: self.exact }
    }
}

impl Review {
    /// What [`Review::restore`] needs besides the game.
    #[doc(hidden)]
    pub fn findings(&self) -> Findings {
        let moves = self.moves.iter().enumerate().map(|(index, one)| {
            (index >= self.first_done).then(|| Finding {
                value: one.value.map(StoredValue::of),
                loss: one.loss,
                better: self.variant().move_list(&one.better),
                forced: one.is_forced,
            })
        });
        Findings {
            unit: self.unit,
            start: self.start.1.map(StoredValue::of),
            moves: moves.collect(),
        }
    }

    /// The review of the moves up to `end`, which may be fewer than were reviewed.
    #[doc(hidden)]
    pub fn restore(tree: &Tree, end: NodeId, findings: &Findings) -> Self {
        let mut review = Self::new(tree, end);
        (review.unit, review.start.1) = (findings.unit, findings.start.map(StoredValue::value));
        while let Some(index) = review.first_done.checked_sub(1)
            && let Some(Some(found)) = findings.moves.get(index)
        {
            let one = &mut review.moves[index];
            (one.value, one.loss) = (found.value.map(StoredValue::value), found.loss);
            one.grade = found.loss.map(|loss| findings.unit.grade(loss));
            one.better = tree.variant().parse_moves(&found.better).unwrap_or_default();
            one.is_forced = found.forced;
            review.first_done = index;
        }
        review
    }
}
