//! A network with a value head and a policy head.
//!
//! An empty point has five patterns: its four lines, and the eight points a knight's move away.
//! Each side has a view of the board, in which every pattern has a row of [`WIDTH`] weights. A
//! point's features are the ReLU of the sum of its patterns' rows. The features of both views,
//! summed over the board, feed a hidden layer. From that layer the value head gives the evaluation,
//! and the policy head gives rows whose dot product with a point's features is that move's logit.

mod accumulator;
mod distance;
mod evaluator;
mod knights;
mod model;
mod weights;

pub use distance::distance_class;
pub use evaluator::{Evaluator, LOGIT_UNIT, Logit, contexts};
pub use knights::knight_patterns;
pub use model::{Model, ModelError, net_of};
pub use weights::{
    HIDDEN, Hidden, Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout, pattern_rows, relu,
};
