//! The learned evaluation. Its linear part is a sum of weights, one for the discs on each of 64
//! pattern instances. A small network corrects that sum.

mod features;
mod inference;
mod model;
pub mod network;
pub mod network_inputs;
pub mod patterns;
mod phase;

pub use features::{Features, Node};
pub use model::{Model, ModelError};
pub use phase::{MOBILITIES, PHASES, PhaseWeights, phase_of};
