//! Numbers that are never used twice.

use std::sync::atomic::{AtomicU64, Ordering};

/// Names one request, so that the answer to an earlier request is never taken for its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(u64);

/// Names one state of a game or a record. Views and the autosave compare it to notice a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl RequestId {
    pub fn new() -> Self {
        Self(next())
    }
}

impl Revision {
    pub fn new() -> Self {
        Self(next())
    }
}

fn next() -> u64 {
    static ISSUED: AtomicU64 = AtomicU64::new(0);
    ISSUED.fetch_add(1, Ordering::Relaxed)
}
