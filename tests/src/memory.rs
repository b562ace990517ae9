//! What a process holds, from Linux's `/proc`. Elsewhere there is no answer.

use std::fs;

/// The memory that the process has now, in KiB.
pub fn resident_kib(process: u32) -> Option<u64> {
    status(process, "VmRSS:")
}

/// The most memory that the process has had, in KiB.
pub fn peak_kib(process: u32) -> Option<u64> {
    status(process, "VmHWM:")
}

fn status(process: u32, field: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok())
}
