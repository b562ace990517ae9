//! Fits the weights of all phases at once, by least squares.
//!
//! A position that was not solved is labelled by TD(λ): a mix of the evaluations that follow it in
//! its game. Labelling and fitting alternate, which carries the solved values back to the opening
//! and keeps the labels of old games up to date.
//!
//! Most configurations are rare in any one phase. So L2 penalties regularise each weight toward
//! zero and toward the same weight in the neighbouring phases, which thus share their data.

use heibai_rules::reversi::Board;
use heibai_search::reversi_training::{
    INSTANCES, MOBILITIES, PHASES, PhaseWeights, first_weights, phase_of, selected_weights,
};
use rayon::prelude::*;

use super::self_play::{LabelSource, Turn};
use crate::least_squares::{Equations, add_scaled};

/// Each penalty is as strong as this many samples. The fit is not sensitive to them.
const RIDGE_PENALTY: f32 = 3.0;
const NEXT_PHASE_PENALTY: f32 = 110.0;
const OTHER_PARITY_PENALTY: f32 = 200.0;

/// The λ of TD(λ): the share of a label that comes from the next label, not the next evaluation.
const LAMBDA: f32 = 0.85;

/// A position selects a weight for each pattern instance, and one for each side's mobility.
const TERMS: usize = INSTANCES + 2;

struct Row {
    selected: [u16; TERMS],
    discs: f32,
}

/// The samples by phase. A phase's unknowns are its pattern weights, then its mobility weights.
pub struct Dataset {
    rows: [Vec<Row>; PHASES],
    /// The phase and label source of every turn, in the order of play.
    turns: Vec<(u8, LabelSource)>,
    first_unknown: [usize; TERMS],
    unknowns_in_phase: usize,
}

impl Dataset {
    pub fn new() -> Self {
        let patterns = PhaseWeights::zero().patterns.len();
        let mut first_unknown = [patterns; TERMS];
        first_unknown[..INSTANCES].copy_from_slice(&first_weights());
        first_unknown[INSTANCES + 1] += MOBILITIES;
        Self {
            rows: Default::default(),
            turns: Vec::new(),
            first_unknown,
            unknowns_in_phase: patterns + 2 * MOBILITIES,
        }
    }

    /// Adds the next turn of a game, or the first of another.
    pub fn add(&mut self, Turn { board, source }: Turn) {
        let mobility = |board: Board| board.moves().count_ones().min(MOBILITIES as u32 - 1) as u16;
        let mut selected = [0; TERMS];
        selected[..INSTANCES].copy_from_slice(&selected_weights(board));
        selected[INSTANCES..].copy_from_slice(&[mobility(board), mobility(board.pass())]);
        let phase = phase_of(board.empty_count());
        self.rows[phase].push(Row { selected, discs: 0.0 });
        self.turns.push((phase as u8, source));
    }

    /// For each item of `passes`, labels the positions and takes `steps` toward the best fit.
    pub fn fit(
        &mut self,
        weights: &mut [PhaseWeights; PHASES],
        steps: usize,
        passes: impl Iterator,
    ) {
        let mut unknowns = flatten(weights);

        for _ in passes {
            self.label(&unknowns);
            self.improve(&mut unknowns, steps);
        }
        for (phase, unknowns) in weights.iter_mut().zip(unknowns.chunks(self.unknowns_in_phase)) {
            let (patterns, mobility) = unknowns.split_at(phase.patterns.len());
            phase.patterns.copy_from_slice(patterns);
            phase.mobility.as_flattened_mut().copy_from_slice(mobility);
        }
    }

    fn label(&mut self, unknowns: &[f32]) {
        let evaluate = |(rows, unknowns): (&Vec<Row>, &[f32])| {
            rows.iter().map(|row| self.predict(row, unknowns)).collect()
        };
        let phases = self.rows.par_iter().zip(unknowns.par_chunks(self.unknowns_in_phase));
        let mut evaluations: Vec<Vec<f32>> = phases.map(evaluate).collect();

        // The TD(λ) return of the following turn. No game's last turn depends on it.
        let mut next = 0.0;
        for &(phase, source) in self.turns.iter().rev() {
            let evaluations = &mut evaluations[usize::from(phase)];
            let evaluation = evaluations.pop().expect("each turn has a row");
            let (label, lambda) = match source {
                LabelSource::Exactly(margin) => (margin.into(), 1.0),
                LabelSource::OppositeOfNext => (-next, LAMBDA),
                LabelSource::SameAsNext => (next, LAMBDA),
                LabelSource::Unknown => (evaluation, 0.0),
            };
            self.rows[usize::from(phase)][evaluations.len()].discs = label;
            next = evaluation + lambda * (label - evaluation);
        }
    }

    #[inline(always)]
    fn predict(&self, row: &Row, unknowns: &[f32]) -> f32 {
        // Separate sums keep the additions from waiting for one another.
        let mut sums = [0.0; 6];
        for (selected, first) in
            row.selected.chunks_exact(6).zip(self.first_unknown.chunks_exact(6))
        {
            for i in 0..6 {
                sums[i] += unknowns[first[i] + usize::from(selected[i])];
            }
        }
        const { assert!(TERMS.is_multiple_of(6)) };
        sums.iter().sum()
    }

    /// For each unknown, the sum of `amount` over the rows that select it.
    fn gather(&self, sums: &mut [f32], amount: impl Fn(usize, &Row) -> f32 + Sync) {
        sums.par_chunks_mut(self.unknowns_in_phase).enumerate().for_each(|(phase, sums)| {
            sums.fill(0.0);
            for row in &self.rows[phase] {
                let amount = amount(phase, row);
                for (&selected, first) in row.selected.iter().zip(&self.first_unknown) {
                    sums[first + usize::from(selected)] += amount;
                }
            }
        });
    }
}

impl Equations for Dataset {
    fn multiply(&self, vector: &[f32], product: &mut [f32]) {
        let phases: Vec<&[f32]> = vector.chunks(self.unknowns_in_phase).collect();
        self.gather(product, |phase, row| self.predict(row, phases[phase]));
        product.par_chunks_mut(self.unknowns_in_phase).enumerate().for_each(|(phase, product)| {
            add_scaled(product, total_penalty(phase), phases[phase]);
            for (neighbour, penalty) in neighbours(phase) {
                add_scaled(product, -penalty, phases[neighbour]);
            }
        });
    }

    fn target(&self) -> Vec<f32> {
        let mut target = vec![0.0; PHASES * self.unknowns_in_phase];
        self.gather(&mut target, |_, row| row.discs);
        target
    }

    fn diagonal(&self) -> Vec<f32> {
        let mut diagonal = vec![0.0; PHASES * self.unknowns_in_phase];
        self.gather(&mut diagonal, |_, _| 1.0);
        for (phase, counts) in diagonal.chunks_mut(self.unknowns_in_phase).enumerate() {
            let penalty = total_penalty(phase);
            counts.iter_mut().for_each(|count| *count += penalty);
        }
        diagonal
    }
}

fn neighbours(phase: usize) -> impl Iterator<Item = (usize, f32)> {
    let adjacent = [phase.wrapping_sub(2), phase + 2].map(|other| (other, NEXT_PHASE_PENALTY));
    let all = adjacent.into_iter().chain([(phase ^ 1, OTHER_PARITY_PENALTY)]);
    all.filter(|&(other, _)| other < PHASES)
}

fn total_penalty(phase: usize) -> f32 {
    RIDGE_PENALTY + neighbours(phase).map(|(_, penalty)| penalty).sum::<f32>()
}

fn flatten(weights: &[PhaseWeights; PHASES]) -> Vec<f32> {
    let parts = weights.iter().flat_map(|phase| [&phase.patterns, phase.mobility.as_flattened()]);
    parts.collect::<Vec<_>>().concat()
}
