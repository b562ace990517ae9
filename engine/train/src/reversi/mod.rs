//! Training for Reversi.

pub mod book;
mod errors;
mod fit;
pub mod network;
pub mod openings;
pub mod policy;
pub mod positions;
pub mod rounds;
mod self_play;
mod test_match;

use heibai_rules::CodePath;
use heibai_search::reversi_training::{Model, ModelSearcher};

/// A table this small stays in the cache, and is enough for the short searches of training.
fn quick_searcher(model: &Model) -> ModelSearcher<'_> {
    ModelSearcher::new(model, 2 << 20, CodePath::detect())
}
