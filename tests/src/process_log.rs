//! Keeps track of mock engines: how many were started, and whether any is still running.

use std::fs::{self, File};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// The file that mock engines append to when they are given `--process-log`.
pub struct ProcessLog(TempDir);

impl Default for ProcessLog {
    fn default() -> Self {
        Self(TempDir::new().expect("a temporary folder"))
    }
}

impl ProcessLog {
    /// The value for `--process-log`.
    pub fn path(&self) -> PathBuf {
        self.0.path().join("processes")
    }

    /// How many engines have started so far.
    pub fn starts(&self) -> usize {
        fs::read_to_string(self.path()).unwrap_or_default().lines().count()
    }

    /// Panics unless some engine started, and all of them end soon.
    #[track_caller]
    pub fn assert_all_gone(&self) {
        let lock = File::open(self.path().with_extension("lock")).expect("an engine has started");
        wait_until("every engine has ended", || lock.try_lock().is_ok());
    }
}

/// Waits for something that another process does, and panics if it takes far too long.
#[track_caller]
pub fn wait_until(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < crate::TIMEOUT, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
