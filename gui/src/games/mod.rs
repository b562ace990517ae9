//! How the games differ in the window.

mod features;
mod numbers;
pub mod openings;
mod orientation;

pub use features::{PainterKind, Valuation, features, has_variants};
pub use numbers::{is_numbered, move_number};
pub use orientation::Orientation;
