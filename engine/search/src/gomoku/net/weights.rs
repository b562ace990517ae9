//! One side's weights, and the arithmetic that playing and training share.

use heibai_rules::{Color, RuleSet};

use crate::gomoku::patterns::{CLOSE_UPS, Description, Patterns};
use crate::gomoku::shape::Shape;

/// The features of a point in one view, and the units of the hidden layer.
pub const WIDTH: usize = 32;

/// The sums of features over the board are multiplied by this on their way to the hidden layer.
pub const SUM_SCALE: f32 = 0.125;

/// All weights come in rows.
pub type Row = [f32; WIDTH];

/// Where each part of the [`Weights`] starts, in rows.
pub mod layout {
    use super::{CLOSE_UPS, Shape, WIDTH};

    const SHAPES: usize = Shape::ALL.len();

    /// A pattern's row is the sum of three: for its own shape with its close-up,
    pub const OWN_SHAPE: usize = 0;
    /// for the opponent's shape with its close-up,
    pub const OTHER_SHAPE: usize = OWN_SHAPE + SHAPES * CLOSE_UPS;
    /// and for both shapes.
    pub const BOTH_SHAPES: usize = OTHER_SHAPE + SHAPES * CLOSE_UPS;
    /// Added to every point. It is never positive, so a point among blank lines has no features.
    pub const POINT_BIAS: usize = BOTH_SHAPES + SHAPES * SHAPES;
    /// A row for each summed feature: the mover's view, then the opponent's.
    pub const HIDDEN: usize = POINT_BIAS + 1;
    /// A row for each degree of danger.
    pub const HIDDEN_BIAS: usize = HIDDEN + 2 * WIDTH;
    /// From the hidden layer to the logarithm of the odds of winning.
    pub const VALUE: usize = HIDDEN_BIAS + 4;
    /// A row for each hidden unit, and a bias. They add up to the taste in moves.
    pub const TASTE: usize = VALUE + 1;
    /// For the last move and the one before: what each class of distance adds to a promise.
    pub const RECENCY: usize = TASTE + WIDTH + 1;
    /// The number of rows.
    pub const END: usize = RECENCY + 2;
}

/// What one side knows: its view of the board, and how it judges a position when it is to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights(pub Vec<Row>);

impl Weights {
    /// All zero.
    pub fn zero() -> Self {
        Self(vec![[0.0; WIDTH]; layout::END])
    }

    /// What a line adds to its point, given its [`pattern_rows`].
    pub fn line_row(&self, parts: Option<[usize; 3]>) -> Row {
        let mut row = self.0[layout::POINT_BIAS].map(|bias| bias / 4.0);
        parts.into_iter().flatten().for_each(|part| add_scaled(&mut row, 1.0, &self.0[part]));
        row
    }

    /// The hidden layer, from the scaled sums of the mover's view and the opponent's.
    #[inline(always)]
    pub fn hidden(&self, sums: &[Row; 2], danger: usize) -> Row {
        // Two running totals halve the chain of additions that wait for each other.
        let mut totals = [self.0[layout::HIDDEN_BIAS + danger], [0.0; WIDTH]];
        let rows = &self.0[layout::HIDDEN..][..2 * WIDTH];
        for i in 0..WIDTH {
            add_scaled(&mut totals[0], sums[0][i], &rows[i]);
            add_scaled(&mut totals[1], sums[1][i], &rows[WIDTH + i]);
        }
        let [mut hidden, other] = totals;
        for (unit, other) in hidden.iter_mut().zip(other) {
            *unit = if *unit + other > 0.0 { *unit + other } else { 0.0 };
        }
        hidden
    }

    /// The logarithm of the mover's odds of winning.
    #[inline(always)]
    pub fn value(&self, hidden: &Row) -> f32 {
        dot(hidden, &self.0[layout::VALUE])
    }

    /// What the mover looks for in a point's features.
    #[inline(always)]
    pub fn taste(&self, hidden: &Row) -> Row {
        let mut taste = self.0[layout::TASTE + WIDTH];
        for (&unit, row) in hidden.iter().zip(&self.0[layout::TASTE..]) {
            add_scaled(&mut taste, unit, row);
        }
        taste
    }
}

/// For each pattern of a rule set but the blank one, its three rows in one colour's view.
pub fn pattern_rows(rules: RuleSet, color: Color) -> Vec<Option<[usize; 3]>> {
    let rows = |Description { shapes, close_ups }| {
        let [own, other] = [color, color.opponent()].map(|side| shapes[side.index()] as usize);
        let close_up = usize::from(close_ups[color.index()]);
        [
            layout::OWN_SHAPE + own * CLOSE_UPS + close_up,
            layout::OTHER_SHAPE + other * CLOSE_UPS + close_up,
            layout::BOTH_SHAPES + own * Shape::ALL.len() + other,
        ]
    };
    Patterns::of(rules).descriptions.iter().map(|description| description.map(rows)).collect()
}

/// Adds a multiple of one row to another.
#[inline(always)]
pub fn add_scaled(sum: &mut Row, factor: f32, added: &Row) {
    for i in 0..WIDTH {
        sum[i] += factor * added[i];
    }
}

/// The order of the additions is fixed, so that every code path rounds alike.
#[inline(always)]
pub fn dot(left: &Row, right: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for i in 0..WIDTH {
        lanes[i % 8] += left[i] * right[i];
    }
    lanes.iter().sum()
}
