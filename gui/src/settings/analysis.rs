//! How much work live analysis does, and the names of Go's networks.

use heibai_rules::GameKind;
use serde::{Deserialize, Serialize};

use crate::games::features;

/// The default of the engine's `Network` option. Other values are a published network's name, or a file.
pub const BUILTIN_NETWORK: &str = "builtin";
/// The value that asks for playouts.
pub const NO_NETWORK: &str = "none";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AnalysisOptions {
    /// `None` is the game's usual number.
    pub candidates: Option<u8>,
    /// For each position. `None` goes on until the board changes.
    pub seconds: Option<u16>,
    /// For reviews too.
    pub threads: u8,
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self { candidates: None, seconds: None, threads: 1 }
    }
}

impl AnalysisOptions {
    pub fn count(self, game: GameKind) -> usize {
        self.candidates.map_or(features(game).candidates, usize::from).max(1)
    }
}
