//! Measures the errors of shallow searches against deep ones, and fits ProbCut's model to them.

use std::collections::BTreeMap;

use heibai_rules::reversi::Board;
use heibai_search::reversi_training::{DISC, ErrorModel, Model, ModelSearcher, on_disc_scale};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::quick_searcher;
use crate::least_squares::regress;

/// How deep the measured searches go.
#[derive(Clone, Copy, Debug)]
pub struct ErrorDepths {
    pub depth: u32,
    pub solved_empties: u32,
}

/// ProbCut is not used this close to the end.
const FEWEST_EMPTIES: u32 = 10;

/// Empty squares, shallow depth and deep depth.
type Case = (u32, u32, u32);

pub fn fit(
    model: &Model,
    boards: &[Board],
    depths: ErrorDepths,
    progress: &ProgressBar,
) -> ErrorModel {
    let differences: Vec<_> = boards
        .par_iter()
        .map_init(|| quick_searcher(model), |searcher, &board| measure(searcher, board, depths))
        .inspect(|_| progress.inc(1))
        .collect();
    let mut by_case: BTreeMap<Case, Vec<f32>> = BTreeMap::new();
    for (case, difference) in differences.into_iter().flatten() {
        by_case.entry(case).or_default().push(difference);
    }
    let row = |((empties, shallow, deep), differences): (Case, Vec<f32>)| {
        let variance = differences.iter().map(|d| d * d).sum::<f32>() / differences.len() as f32;
        (ErrorModel::terms(empties, shallow, deep), variance.sqrt().max(0.5).ln())
    };
    ErrorModel { coefficients: regress(&by_case.into_iter().map(row).collect::<Vec<_>>()) }
}

/// The differences in discs between the depths that ProbCut might pair.
fn measure(searcher: &mut ModelSearcher, board: Board, depths: ErrorDepths) -> Vec<(Case, f32)> {
    let empties = board.empty_count();
    if empties < FEWEST_EMPTIES {
        return Vec::new();
    }
    searcher.forget();
    let mut scores: Vec<_> = (0..=depths.depth.min(empties - 1))
        .map(|depth| (depth, on_disc_scale(searcher.unpruned_score(board, depth))))
        .collect();
    if empties <= depths.solved_empties {
        scores.push((empties, searcher.search(board, empties).score));
    }
    let mut differences = Vec::new();
    for &(deep, deep_score) in scores.iter().filter(|&&(deep, _)| deep >= 2) {
        for &(shallow, shallow_score) in &scores {
            if shallow == 0 || (shallow <= deep / 2 && shallow % 2 == deep % 2) {
                let discs = (deep_score - shallow_score) as f32 / DISC as f32;
                differences.push(((empties, shallow, deep), discs));
            }
        }
    }
    differences
}
