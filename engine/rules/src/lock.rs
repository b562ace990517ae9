//! The one way in which our crates lock a mutex.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Ignores poisoning, since clean-up such as killing an engine must go on after a panic elsewhere.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
