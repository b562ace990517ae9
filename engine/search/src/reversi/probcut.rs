//! Multi-ProbCut: a shallow search replaces a deep one when its score is far outside the window.
//!
//! After Michael Buro, "Experiments with Multi-ProbCut and a New High-Quality Evaluation Function
//! for Othello" (1997).

use heibai_rules::reversi::Kernel;

use super::entry::Draft;
use super::eval::Node;
use super::parameters;
use super::score::{DISC, EVAL_LIMIT, Score};
use super::worker::Worker;
use crate::budget::Interrupted;

/// ProbCut's confidence level: the share of a normal error that lies within the margin for a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selectivity {
    Percent60,
    Percent82,
    Percent94,
    Percent99,
    /// Nothing is cut.
    Exact,
}

impl Selectivity {
    #[inline(always)]
    pub(super) fn from_bits(bits: u8) -> Self {
        match bits {
            0 => Self::Percent60,
            1 => Self::Percent82,
            2 => Self::Percent94,
            3 => Self::Percent99,
            _ => Self::Exact,
        }
    }

    /// The margin for a cut, in hundredths of the error's standard deviation.
    #[inline(always)]
    fn sigmas(self) -> Option<Score> {
        match self {
            Self::Percent60 => Some(parameters::BOLDEST_SIGMAS.get()),
            Self::Percent82 => Some(135),
            Self::Percent94 => Some(190),
            Self::Percent99 => Some(250),
            Self::Exact => None,
        }
    }
}

/// The shallow depth that replaces `depth`. The two have the same parity, as the side that moves
/// last looks a little better than it is.
fn shallow_depth(depth: u32, empties: u32) -> u32 {
    let percent = if depth < empties {
        parameters::MIDGAME_SHALLOW_PERCENT.get()
    } else {
        parameters::ENDGAME_SHALLOW_PERCENT.get()
    };
    depth * percent as u32 / 200 * 2 + depth % 2
}

/// Predicts the error of a shallow search against a deep one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ErrorModel {
    /// The weights of [`ErrorModel::terms`] in the logarithm of the standard deviation, in discs.
    pub coefficients: [f32; Self::TERMS],
}

impl ErrorModel {
    /// How many terms the model has.
    pub const TERMS: usize = 11;
    pub(super) const BYTES: usize = Self::TERMS * size_of::<f32>();

    /// The terms for two depths. Searches to the end have terms of their own.
    pub fn terms(empties: u32, shallow: u32, deep: u32) -> [f32; Self::TERMS] {
        // Square roots, unlike logarithms, round alike on every platform.
        let root = |plies: u32| (plies as f32).sqrt();
        let mut terms = [0.0; Self::TERMS];
        if deep < empties {
            let early = empties as f32 / 30.0 - 1.0;
            let (shallow_term, gap) =
                (root(shallow), 1.0 / root(deep.saturating_sub(shallow).max(1)));
            terms[..7].copy_from_slice(&[
                1.0,
                early,
                early * early,
                shallow_term,
                gap,
                early * shallow_term,
                early * gap,
            ]);
        } else {
            // The data ends in the twenties, and the error grows little beyond.
            let distance = root(empties.min(26)) - 4.0;
            terms[7..].copy_from_slice(&[
                1.0,
                distance,
                shallow as f32 / 4.0,
                distance * shallow as f32 / 4.0,
            ]);
        }
        terms
    }

    fn deviation(&self, empties: u32, shallow: u32, deep: u32) -> i16 {
        let terms = Self::terms(empties, shallow, deep);
        let logarithm: f32 = terms.iter().zip(self.coefficients).map(|(term, k)| term * k).sum();
        (f64::from(logarithm).exp().clamp(0.5, 16.0) * f64::from(DISC)) as i16
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        self.coefficients.iter().flat_map(|k| k.to_le_bytes()).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        Self { coefficients: std::array::from_fn(|i| f32::from_le_bytes(bytes.as_chunks().0[i])) }
    }
}

/// The error model worked out for each number of empty squares and each depth up to it.
pub struct ErrorTable(Vec<Vec<Errors>>);

/// Standard deviations from the deep search.
#[derive(Clone, Copy)]
struct Errors {
    of_evaluation: i16,
    of_shallow_search: i16,
}

impl ErrorTable {
    pub fn new(model: &ErrorModel) -> Self {
        let errors = |empties, depth| Errors {
            of_evaluation: model.deviation(empties, 0, depth),
            of_shallow_search: model.deviation(empties, shallow_depth(depth, empties), depth),
        };
        Self((0..=64).map(|e| (0..=e).map(|depth| errors(e, depth)).collect()).collect())
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Whether a search to `draft` would score above `alpha`, if the confidence level decides that.
    #[inline(always)]
    pub fn try_probcut(
        &mut self,
        node: &Node,
        draft: Draft,
        alpha: Score,
    ) -> Result<Option<bool>, Interrupted> {
        let Some(sigmas) = draft.selectivity.sigmas().filter(|_| alpha.abs() < EVAL_LIMIT) else {
            return Ok(None);
        };
        let empties = node.board.empty_count();
        let errors = self.model.errors.0[empties as usize][draft.depth as usize];
        let static_margin =
            Score::from(errors.of_evaluation) * sigmas * parameters::STATIC_CUT_PERCENT.get()
                / 10_000;
        let window = (alpha - static_margin, alpha + static_margin);
        let lead = self.evaluate_within(node, self.kernel.moves(node.board), window) - alpha;
        let is_ahead = lead > 0;
        if lead.abs() >= static_margin {
            return Ok(Some(is_ahead));
        }
        let margin = Score::from(errors.of_shallow_search) * sigmas / 100;
        let depth = shallow_depth(draft.depth, empties);
        if depth == 0 {
            return Ok(None);
        }
        let bound = if is_ahead { alpha + margin } else { alpha - margin };
        let shallow = Draft { depth, selectivity: Selectivity::Percent60 };
        let is_confirmed = (self.search_null_window(node, shallow, bound)? > bound) == is_ahead;
        Ok(is_confirmed.then_some(is_ahead))
    }
}
