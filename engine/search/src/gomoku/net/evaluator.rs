//! Runs the network's later layers on a board.

use arrayvec::ArrayVec;
use heibai_rules::reversi::{Kernel, KernelTask};
use heibai_rules::{CodePath, Variant};

use super::accumulator::Accumulator;
use super::distance::distance_class;
use super::model::{FEATURE_SCALE, HIDDEN_SCALE, Network, Side, Views};
use super::weights::{HIDDEN, Hidden, STONE_CLASSES, WIDTH, layout, relu};
use crate::gomoku::board::SearchBoard;
use crate::gomoku::cell::{CELLS, Cell, CellSet};
use crate::gomoku::score::{MAX_EVAL, ODDS_UNIT, Score};
use crate::gomoku::shape::Threat;

/// A policy logit: the logarithm of a move's probability of being best, up to a constant.
pub type Logit = i32;

/// A logit this much higher makes a move e times as likely.
pub const LOGIT_UNIT: Logit = 256;

/// Keeps logits well inside the bits that a move list has for them.
const LOGIT_LIMIT: Logit = 1000 * LOGIT_UNIT;

/// The rows of the hidden layer's biases: for the opponent's strongest threat, for the number of
/// stones, and for the size of the board.
#[inline(always)]
pub fn contexts(board: &SearchBoard) -> [usize; 3] {
    let threat_counts = board.threat_counts(board.mover().opponent());
    let threats = [Threat::DoubleThree, Threat::FourThree, Threat::DoubleFour];
    let worst = threats.iter().rposition(|&threat| threat_counts.has(threat));
    [
        layout::THREAT_BIAS + worst.map_or(0, |worst| worst + 1),
        layout::STONES_BIAS + (board.stones() / 6).min(STONE_CLASSES - 1),
        layout::SIZE_BIAS + usize::from(board.grid().variant().size() > 17),
    ]
}

pub struct Evaluator<'a> {
    network: &'a Network,
    path: CodePath,
    accumulator: Accumulator<'a>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, variant: Variant, path: CodePath) -> Self {
        Self { network, path, accumulator: Accumulator::new(network, variant) }
    }

    pub fn evaluate(&mut self, board: &SearchBoard) -> Score {
        self.path.run(Value { evaluator: self, board })
    }

    /// Calls `take` with each empty cell and its policy logit.
    #[inline(always)]
    pub fn rate(&mut self, board: &SearchBoard, cells: CellSet, take: impl FnMut(Cell, Logit)) {
        self.path.run(Policy { evaluator: self, board, cells, take });
    }

    #[inline(always)]
    fn side(&self, board: &SearchBoard) -> &'a Side {
        &self.network.sides[board.mover().index()]
    }

    #[inline(always)]
    fn hidden<K: Kernel>(&mut self, kernel: K, board: &SearchBoard) -> Hidden {
        let side = self.side(board);
        let mut halves = *self.accumulator.update(board);
        for sum in &mut halves.0 {
            // A sum of features is never negative, so it may have used the sign bit.
            *sum = (*sum as u16 / 2) as i16;
        }
        let mut products = [[0; 8]; HIDDEN / 8];
        for (products, rows) in products.iter_mut().zip(side.hidden.as_chunks::<8>().0) {
            let rows = std::array::from_fn(|unit| &rows[unit].0);
            *products = kernel.dot_products::<false, _>(rows, &halves.0);
        }
        let mut hidden = side.weights.hidden_bias(contexts(board));
        for (unit, &product) in hidden.iter_mut().zip(products.as_flattened()) {
            *unit = relu(*unit + product as f32 * (2.0 / FEATURE_SCALE / HIDDEN_SCALE));
        }
        hidden
    }
}

/// A run of the value head.
struct Value<'a, 'b> {
    evaluator: &'b mut Evaluator<'a>,
    board: &'b SearchBoard,
}

impl KernelTask for Value<'_, '_> {
    type Output = Score;

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) -> Score {
        let Self { evaluator, board } = self;
        kernel.enter(
            #[inline(always)]
            || {
                let hidden = evaluator.hidden(kernel, board);
                let weights = &evaluator.side(board).weights;
                let value = weights.value(&hidden, &weights.value_layer(&hidden));
                ((value * ODDS_UNIT as f32) as Score).clamp(1 - MAX_EVAL, MAX_EVAL - 1)
            },
        )
    }
}

/// A run of the policy head.
struct Policy<'a, 'b, F> {
    evaluator: &'b mut Evaluator<'a>,
    board: &'b SearchBoard,
    cells: CellSet,
    take: F,
}

impl<F: FnMut(Cell, Logit)> KernelTask for Policy<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, kernel: K) {
        let Self { evaluator, board, cells, mut take } = self;
        kernel.enter(
            #[inline(always)]
            || {
                let hidden = evaluator.hidden(kernel, board);
                let (side, recent) = (evaluator.side(board), board.recent());
                let rows = side.weights.policy(&hidden);
                let policy = Views::quantised(board.mover(), &rows, LOGIT_UNIT as f32);
                let mut list = ArrayVec::<Cell, CELLS>::new();
                list.extend(cells.iter());
                for cells in list.chunks(8) {
                    let point =
                        |i: usize| evaluator.accumulator.point(cells[i.min(cells.len() - 1)]);
                    let points = std::array::from_fn(|i| &point(i).0);
                    let products = kernel.dot_products::<true, { 2 * WIDTH }>(points, &policy.0);
                    let logits = products.map(|product| product / FEATURE_SCALE as i32);
                    for (&cell, logit) in cells.iter().zip(logits) {
                        let last = side.distances[0][distance_class(cell, recent[0])];
                        let earlier = side.distances[1][distance_class(cell, recent[1])];
                        take(cell, logit.clamp(-LOGIT_LIMIT, LOGIT_LIMIT) + last + earlier);
                    }
                }
            },
        );
    }
}
