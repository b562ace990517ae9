//! One side's weights, and the arithmetic that playing and training share.

use heibai_rules::{Color, RuleSet};

use crate::gomoku::patterns::{Description, NEIGHBOUR_PATTERNS, Patterns};
use crate::gomoku::shape::Shape;

/// The features of a point in one view, and the units of the hidden layer.
pub const WIDTH: usize = 32;

/// The sums of features over the board are multiplied by this on their way to the hidden layer.
pub const SUM_SCALE: f32 = 0.125;

/// All weights come in rows.
pub type Row = [f32; WIDTH];

/// Where each part of the [`Weights`] starts, in rows.
pub mod layout {
    use super::{NEIGHBOUR_PATTERNS, Shape, WIDTH};

    const SHAPES: usize = Shape::ALL.len();

    /// A pattern's row is the sum of three. The first is for its own shape with the nearest points.
    pub const OWN_SHAPE: usize = 0;
    /// The second is for the opponent's shape with the nearest points.
    pub const OTHER_SHAPE: usize = OWN_SHAPE + SHAPES * NEIGHBOUR_PATTERNS;
    /// The third is for the pair of shapes.
    pub const BOTH_SHAPES: usize = OTHER_SHAPE + SHAPES * NEIGHBOUR_PATTERNS;
    /// Added to every point. It is never positive, so a point among blank lines has no features.
    pub const POINT_BIAS: usize = BOTH_SHAPES + SHAPES * SHAPES;
    /// A row for each summed feature: the mover's view, then the opponent's.
    pub const HIDDEN: usize = POINT_BIAS + 1;
    /// A row for each threat level.
    pub const HIDDEN_BIAS: usize = HIDDEN + 2 * WIDTH;
    /// The value head: from the hidden layer to the log odds of winning.
    pub const VALUE: usize = HIDDEN_BIAS + 4;
    /// The policy head: a row for each hidden unit, and a bias.
    pub const POLICY: usize = VALUE + 1;
    /// For the last move and the one before: what each distance class adds to a logit.
    pub const DISTANCE: usize = POLICY + WIDTH + 1;
    /// The number of rows.
    pub const END: usize = DISTANCE + 2;
}

/// One side's weights: its view of the board, and the layers that it uses when it is to move.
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
    pub fn hidden(&self, sums: &[Row; 2], threat_level: usize) -> Row {
        // Two running totals halve the chain of dependent additions.
        let mut totals = [self.0[layout::HIDDEN_BIAS + threat_level], [0.0; WIDTH]];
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

    /// The policy head's output, whose dot product with a point's features is that move's logit.
    #[inline(always)]
    pub fn policy(&self, hidden: &Row) -> Row {
        let mut policy = self.0[layout::POLICY + WIDTH];
        for (&unit, row) in hidden.iter().zip(&self.0[layout::POLICY..]) {
            add_scaled(&mut policy, unit, row);
        }
        policy
    }
}

/// For each pattern of a rule set but the blank one, its three rows in one colour's view.
pub fn pattern_rows(rules: RuleSet, color: Color) -> Vec<Option<[usize; 3]>> {
    let rows = |Description { shapes, neighbours }| {
        let [own, other] = [color, color.opponent()].map(|side| shapes[side.index()] as usize);
        let neighbours = usize::from(neighbours[color.index()]);
        [
            layout::OWN_SHAPE + own * NEIGHBOUR_PATTERNS + neighbours,
            layout::OTHER_SHAPE + other * NEIGHBOUR_PATTERNS + neighbours,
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
