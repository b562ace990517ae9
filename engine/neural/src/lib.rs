//! Go networks in KataGo's format: the file, the input features and the forward pass.
//!
//! A [`Network`] holds the weights, and threads share it. A [`State`] is a position with the
//! history that the features need. Each thread turns states into [`Evaluation`]s with an
//! [`Inference`] of its own. The crate knows nothing of search. It serves Heibai's other crates,
//! so its hidden items may change in any release.

mod error;
mod evaluation;
mod forward;
mod input;
mod model;
mod network;
mod symmetry;

pub use error::NetworkError;
#[doc(hidden)]
pub use evaluation::{Evaluation, Inference};
#[doc(hidden)]
pub use input::{Features, LARGEST_SIZE, State};
pub use network::Network;
#[doc(hidden)]
pub use symmetry::Symmetry;
