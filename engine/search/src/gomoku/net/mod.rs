//! A small network that estimates a position and rates its moves.
//!
//! Each side has a view of the board. In it, every line pattern has a row of [`WIDTH`] numbers. An
//! empty point's features are the sum of its four lines' rows, with negative numbers cut to zero.
//! Both views' features are summed over the board, move by move, and feed one hidden layer. That
//! gives the estimate, and a row whose product with a point's features is the promise of that move.

mod evaluator;
mod model;
mod weights;

pub use evaluator::{Evaluator, PROMISE_UNIT, Promise, danger, distance_class};
pub use model::{Model, ModelError, net_of};
pub use weights::{Row, SUM_SCALE, WIDTH, Weights, add_scaled, dot, layout, pattern_rows};
