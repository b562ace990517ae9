//! The system's clocks.

use std::time::SystemTime;

pub use std::thread::sleep;
pub use std::time::Instant;

/// The date and time of day. Durations are measured with [`Instant`].
pub fn wall_clock() -> SystemTime {
    SystemTime::now()
}
