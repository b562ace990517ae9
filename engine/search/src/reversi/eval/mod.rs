//! The learned evaluation: a sum of weights, one for the discs on each of 64 pattern instances.

mod features;
mod model;
pub mod patterns;
mod phase;

pub use features::{Features, Node};
pub use model::{Model, ModelError};
pub use phase::{MOBILITIES, PHASES, PhaseWeights, phase_of};
