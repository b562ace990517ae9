//! Released names that have been replaced.

/// The former name of [`LinkError`](crate::LinkError).
#[deprecated(note = "renamed to `LinkError`")]
pub type Trouble = crate::LinkError;
