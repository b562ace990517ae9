//! How the games differ in the window.

mod features;
pub mod openings;

pub use features::{PainterKind, Valuation, features, has_variants};
