//! One side's weights, and the arithmetic that playing and training share.

use arrayvec::ArrayVec;
use heibai_rules::{Color, RuleSet};

use super::knights::{CLASSES, KNIGHT_CLASSES};
use crate::gomoku::patterns::{Description, EXACT_PATTERNS, NEIGHBOUR_PATTERNS, Patterns};
use crate::gomoku::shape::Shape;

/// The features of a point in one view.
pub const WIDTH: usize = 48;

/// The units of the hidden layer.
pub const HIDDEN: usize = 32;

/// The sums of features over the board are multiplied by this on their way to the hidden layer.
pub const SUM_SCALE: f32 = 0.0625;

/// The hidden layer has a bias for each six stones on the board, up to so many.
pub const STONE_CLASSES: usize = 16;

/// All weights come in rows. A row with a weight for each hidden unit leaves the rest unused.
pub type Row = [f32; WIDTH];

/// The outputs of the hidden layer.
pub type Hidden = [f32; HIDDEN];

/// Where each part of the [`Weights`] starts, in rows.
pub mod layout {
    use super::{EXACT_PATTERNS, HIDDEN, KNIGHT_CLASSES, NEIGHBOUR_PATTERNS, STONE_CLASSES, Shape};

    const SHAPES: usize = Shape::ALL.len();

    /// A line's row is the sum of four, so that a rare line learns from common ones that are like
    /// it. The first is for its own shape with the nearest points.
    pub const OWN_SHAPE: usize = 0;
    /// The second is for the opponent's shape with the nearest points.
    pub const OTHER_SHAPE: usize = OWN_SHAPE + SHAPES * NEIGHBOUR_PATTERNS;
    /// The third is for the pair of shapes.
    pub const BOTH_SHAPES: usize = OTHER_SHAPE + SHAPES * NEIGHBOUR_PATTERNS;
    /// The fourth is for the stones themselves.
    pub const EXACT: usize = BOTH_SHAPES + SHAPES * SHAPES;
    /// A row for each class of the points a knight's move away.
    pub const KNIGHTS: usize = EXACT + EXACT_PATTERNS;
    /// Added to every point. It is never positive, so a point with blank patterns has no features.
    pub const POINT_BIAS: usize = KNIGHTS + KNIGHT_CLASSES;
    /// Two rows for each hidden unit: for the mover's view, and for the opponent's.
    pub const HIDDEN_LAYER: usize = POINT_BIAS + 1;
    /// The hidden layer's biases, by the opponent's strongest threat.
    pub const THREAT_BIAS: usize = HIDDEN_LAYER + 2 * HIDDEN;
    /// Its biases by the number of stones.
    pub const STONES_BIAS: usize = THREAT_BIAS + 4;
    /// Its biases for small and for large boards.
    pub const SIZE_BIAS: usize = STONES_BIAS + STONE_CLASSES;
    /// The value head's own layer: a row for each hidden unit, and a bias.
    pub const VALUE_LAYER: usize = SIZE_BIAS + 2;
    /// To the log odds of winning: from the hidden layer, and from the value head's layer.
    pub const VALUE: usize = VALUE_LAYER + HIDDEN + 1;
    /// The policy head: two rows for each hidden unit, and two for a bias.
    pub const POLICY: usize = VALUE + 2;
    /// For the last move and the one before: what each distance class adds to a logit.
    pub const DISTANCE: usize = POLICY + 2 * (HIDDEN + 1);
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

    /// What a pattern adds to its point, given its [`pattern_rows`].
    #[inline(always)]
    pub fn pattern_row(&self, parts: &[usize]) -> Row {
        let mut row = [0.0; WIDTH];
        for &part in parts {
            add_scaled(&mut row, 1.0, &self.0[part]);
        }
        row
    }

    /// The sum of these rows of biases.
    #[inline(always)]
    pub fn hidden_bias(&self, [a, b, c]: [usize; 3]) -> Hidden {
        let (mut bias, [a, b, c]) = ([0.0; HIDDEN], [&self.0[a], &self.0[b], &self.0[c]]);
        for i in 0..HIDDEN {
            bias[i] = a[i] + b[i] + c[i];
        }
        bias
    }

    /// The outputs of the value head's own layer.
    #[inline(always)]
    pub fn value_layer(&self, hidden: &Hidden) -> Row {
        let mut layer = self.0[layout::VALUE_LAYER + HIDDEN];
        for (&unit, row) in hidden.iter().zip(&self.0[layout::VALUE_LAYER..]) {
            add_scaled(&mut layer, unit, row);
        }
        for unit in &mut layer {
            *unit = relu(*unit);
        }
        layer
    }

    /// The logarithm of the mover's odds of winning.
    #[inline(always)]
    pub fn value(&self, hidden: &Hidden, value_layer: &Row) -> f32 {
        dot(hidden, &self.0[layout::VALUE]) + dot(value_layer, &self.0[layout::VALUE + 1])
    }

    /// The policy head's output, for the mover's view and the opponent's.
    #[inline(always)]
    pub fn policy(&self, hidden: &Hidden) -> [Row; 2] {
        let rows = &self.0[layout::POLICY..layout::DISTANCE].as_chunks::<2>().0[..=HIDDEN];
        let mut policy = rows[HIDDEN];
        for (&unit, rows) in hidden.iter().zip(rows) {
            add_scaled(&mut policy[0], unit, &rows[0]);
            add_scaled(&mut policy[1], unit, &rows[1]);
        }
        policy
    }
}

/// The rows that add up to each pattern's in one colour's view: first the rule set's line patterns,
/// and then the classes of the points a knight's move away. A blank pattern has none.
pub fn pattern_rows(rules: RuleSet, color: Color) -> Vec<ArrayVec<usize, 4>> {
    let of_line = |Description { shapes, neighbours, exact }| {
        let [own, other] = [color, color.opponent()].map(|side| shapes[side.index()] as usize);
        let neighbours = usize::from(neighbours[color.index()]);
        ArrayVec::from([
            layout::OWN_SHAPE + own * NEIGHBOUR_PATTERNS + neighbours,
            layout::OTHER_SHAPE + other * NEIGHBOUR_PATTERNS + neighbours,
            layout::BOTH_SHAPES + own * Shape::ALL.len() + other,
            layout::EXACT + usize::from(exact[color.index()]),
        ])
    };
    let of_knights = |(class, &swapped): (usize, &u16)| {
        let seen = if color == Color::Black { class } else { swapped.into() };
        (class > 0).then_some(layout::KNIGHTS + seen).into_iter().collect()
    };
    let lines = Patterns::of(rules).descriptions.iter();
    let lines = lines.map(|description| description.map(of_line).unwrap_or_default());
    lines.chain(CLASSES.swapped.iter().enumerate().map(of_knights)).collect()
}

/// Unlike `max`, this is one instruction, as it need not handle NaN.
#[inline(always)]
pub fn relu(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { 0.0 }
}

/// Adds a multiple of a vector to as much of a row as it is long.
#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut Row, factor: f32, added: &[f32; N]) {
    let (mut sums, added) = (*sum, *added);
    for i in 0..N {
        sums[i] += factor * added[i];
    }
    *sum = sums;
}

/// The order of the additions is fixed, so that every code path rounds alike.
#[inline(always)]
pub fn dot<const N: usize>(left: &[f32; N], right: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for i in 0..8 {
            lanes[i] += left[i] * right[i];
        }
    }
    lanes.iter().sum()
}
