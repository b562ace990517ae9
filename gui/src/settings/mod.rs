//! What the person chooses: the players, the board, the language and the display.

mod analysis;
mod appearance;
pub mod by_name;
mod changes;
mod language;
pub mod level;
mod setup;
mod values;

pub use analysis::{AnalysisOptions, BUILTIN_NETWORK, NO_NETWORK};
pub use appearance::{BoardSet, PaneLayout, Placement, Theme};
pub use changes::Changes;
pub use heibai_engine::{Level, Style};
pub use language::Language;
pub use setup::{Computer, External, HumanSide, Mode, SearchLimit, Setup, UNNAMED_PERSON};
pub use values::{Display, Settings};
