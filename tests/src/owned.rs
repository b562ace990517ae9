//! Child processes that do not outlive a test or a benchmark.

use std::process::{Child, Command};

/// A process that ends with its owner.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        // Unlike `Child::kill`, this lets Xvfb remove its socket.
        if matches!(self.0.try_wait(), Ok(None)) {
            signal(self.0.id(), "TERM");
        }
        let _ = self.0.wait();
    }
}

/// Sends a process a signal, such as `TERM`.
pub fn signal(id: u32, name: &str) {
    // `kill` is always a shell built-in, but not always a program.
    let mut kill = Command::new("sh");
    kill.args(["-c", "kill -s \"$0\" \"$1\"", name, &id.to_string()]);
    assert!(kill.status().unwrap().success());
}
