//! What the window tells the person, as cases that [`crate::texts`] puts into words.

mod cause;
mod notice;

pub use cause::Cause;
pub use notice::{Fault, Notice, StoredData, Toast};
