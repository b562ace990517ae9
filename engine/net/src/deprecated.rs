//! Released names that have been replaced.

/// The former name of [`LinkError`](crate::LinkError).
pub type Trouble = crate::LinkError;
