//! A small network with a value head and a policy head.
//!
//! Each side has a view of the board, in which every line pattern has a row of [`WIDTH`] weights.
//! An empty point's features are the ReLU of the sum of its four lines' rows. An accumulator sums
//! both views' features over the board, and feeds one hidden layer. From that layer the value head
//! gives the evaluation, and the policy head gives a row whose dot product with a point's features
//! is that move's logit.

mod evaluator;
mod model;
mod weights;

pub use evaluator::{Evaluator, LOGIT_UNIT, Logit, distance_class, threat_level};
pub use model::{Model, ModelError, net_of};
pub use weights::{Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout, pattern_rows};
