//! Training for Reversi.

pub mod book;
mod duel;
mod errors;
mod fit;
pub mod positions;
pub mod rounds;
mod self_play;

use heibai_rules::CodePath;
use heibai_search::reversi_training::{Analyst, Model};

/// A table this small stays in the cache, and is enough for the short searches of training.
fn quick_analyst(model: &Model) -> Analyst<'_> {
    Analyst::new(model, 2 << 20, CodePath::detect())
}
