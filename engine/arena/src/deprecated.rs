//! Released names that have been replaced.

/// The old name of [`EngineLimits`](crate::EngineLimits).
#[deprecated(note = "renamed to `EngineLimits`")]
pub type Allowance = crate::EngineLimits;
