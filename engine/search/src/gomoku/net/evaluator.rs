//! Runs the network on a field, and brings its sums up to date only when they are needed.

use heibai_rules::CodePath;

use super::model::{FEATURE_SCALE, Network, Views};
use super::weights::{Row, SUM_SCALE, WIDTH, Weights, layout};
use crate::gomoku::cell::{Cell, CellSet};
use crate::gomoku::field::Field;
use crate::gomoku::patterns::{PatternId, unordered_pair};
use crate::gomoku::score::{ODDS_UNIT, SURE, Score};
use crate::gomoku::shape::Force;

/// The logarithm of how likely a move is to be the best, apart from a constant.
pub type Promise = i32;

/// This much more makes a move e times as likely.
pub const PROMISE_UNIT: Promise = 256;

/// Keeps promises well inside the bits that a move list has for them.
const PROMISE_LIMIT: Promise = 1000 * PROMISE_UNIT;

/// The worst that the opponent threatens, from 0 to 3.
#[inline(always)]
pub fn danger(field: &Field) -> usize {
    let tally = field.tally(field.mover().opponent());
    let threats = [Force::DoubleThree, Force::FourThree, Force::Unstoppable];
    threats.iter().rposition(|&force| tally.has(force)).map_or(0, |worst| worst + 1)
}

/// How a cell lies to an earlier move, as a number below [`WIDTH`]. 0 is for an unknown move.
#[inline(always)]
pub fn distance_class(cell: Cell, earlier: Option<Cell>) -> usize {
    let (less, more) = earlier.map_or((0, 0), |earlier| cell.distances(earlier));
    usize::from(unordered_pair(less.min(6), more.min(6))) % WIDTH
}

pub struct Evaluator<'a> {
    network: &'a Network,
    path: CodePath,
    /// By number of stones: a hash of them, and the features summed over that board.
    sums: Vec<(u64, Views)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, path: CodePath) -> Self {
        Self { network, path, sums: Vec::with_capacity(64) }
    }

    pub fn estimate(&mut self, field: &Field) -> Score {
        self.path.enter(
            #[inline(always)]
            || {
                let hidden = self.hidden(field);
                let value = self.side(field).value(&hidden) * ODDS_UNIT as f32;
                (value as Score).clamp(1 - SURE, SURE - 1)
            },
        )
    }

    /// Hands over each of the cells with its promise.
    #[inline(always)]
    pub fn rate(&mut self, field: &Field, cells: CellSet, mut take: impl FnMut(Cell, Promise)) {
        self.path.enter(
            #[inline(always)]
            || {
                let hidden = self.hidden(field);
                let (side, view, recent) =
                    (self.side(field), field.mover().index(), field.recent());
                let mut taste = [0_i16; WIDTH];
                for (integer, weight) in taste.iter_mut().zip(side.taste(&hidden)) {
                    *integer = (weight * PROMISE_UNIT as f32) as i16;
                }
                let recency = [&side.0[layout::RECENCY], &side.0[layout::RECENCY + 1]];
                for cell in cells.iter() {
                    let [a, b, c, d] = self.lines(field.spot(cell).patterns());
                    let mut product = 0_i32;
                    for (i, &taste) in taste.iter().enumerate() {
                        let feature =
                            sum_of([a.0[view][i], b.0[view][i], c.0[view][i], d.0[view][i]]).max(0);
                        product = product.wrapping_add(i32::from(feature) * i32::from(taste));
                    }
                    let nearness = recency[0][distance_class(cell, recent[0])]
                        + recency[1][distance_class(cell, recent[1])];
                    let promise =
                        product / FEATURE_SCALE as i32 + (nearness * PROMISE_UNIT as f32) as i32;
                    take(cell, promise.clamp(-PROMISE_LIMIT, PROMISE_LIMIT));
                }
            },
        );
    }

    #[inline(always)]
    fn side(&self, field: &Field) -> &'a Weights {
        &self.network.sides[field.mover().index()]
    }

    #[inline(always)]
    fn lines(&self, [a, b, c, d]: [PatternId; 4]) -> [&'a Views; 4] {
        let line = |id: PatternId| &self.network.lines[usize::from(id)];
        [line(a), line(b), line(c), line(d)]
    }

    #[inline(always)]
    fn hidden(&mut self, field: &Field) -> Row {
        let Views(sums) = self.catch_up(field);
        let mut inputs = [[0.0; WIDTH]; 2];
        for (input, color) in inputs.iter_mut().zip([field.mover(), field.mover().opponent()]) {
            for (input, &sum) in input.iter_mut().zip(&sums[color.index()]) {
                // A sum of features is never negative, so it may use the sign bit.
                *input = f32::from(sum as u16) * (SUM_SCALE / FEATURE_SCALE);
            }
        }
        self.side(field).hidden(&inputs, danger(field))
    }

    /// Replays the stones since the last board whose sums are still at hand.
    #[inline(always)]
    fn catch_up(&mut self, field: &Field) -> Views {
        self.sums.truncate(field.stones() + 1);
        while self
            .sums
            .last()
            .is_some_and(|&(hash, _)| hash != field.hash_of_first(self.sums.len() - 1))
        {
            self.sums.pop();
        }
        if self.sums.is_empty() {
            self.sums.push((field.hash_of_first(0), Views([[0; WIDTH]; 2])));
        }
        let mut total = self.sums[self.sums.len() - 1].1;
        for stone in self.sums.len()..=field.stones() {
            let (covered, changes) = field.effect_of(stone);
            let sums = total.0.as_flattened_mut();
            let [a, b, c, d] = flat(self.lines(covered.patterns()));
            for i in 0..2 * WIDTH {
                sums[i] = sums[i].wrapping_sub(sum_of([a[i], b[i], c[i], d[i]]).max(0));
            }
            for change in changes {
                let patterns = change.before.patterns_from(change.direction);
                if patterns[0] == change.pattern {
                    continue;
                }
                let [old, b, c, d] = flat(self.lines(patterns));
                let new = self.network.lines[usize::from(change.pattern)].0.as_flattened();
                for i in 0..2 * WIDTH {
                    let feature = |line: i16| sum_of([b[i], c[i], d[i], line]).max(0);
                    sums[i] = sums[i].wrapping_add(feature(new[i]) - feature(old[i]));
                }
            }
            self.sums.push((field.hash_of_first(stone), total));
        }
        total
    }
}

#[inline(always)]
fn flat([a, b, c, d]: [&Views; 4]) -> [&[i16]; 4] {
    [a.0.as_flattened(), b.0.as_flattened(), c.0.as_flattened(), d.0.as_flattened()]
}

#[inline(always)]
fn sum_of([a, b, c, d]: [i16; 4]) -> i16 {
    a.wrapping_add(b).wrapping_add(c).wrapping_add(d)
}
