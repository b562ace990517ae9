//! What the end-to-end tests share: the built programs, and a way to talk to them.

#![forbid(unsafe_code)]

mod conversation;
mod gtp;
mod median;
mod memory;
mod owned;
mod process_log;
mod programs;
mod soak;

pub use conversation::{Conversation, Finished, TIMEOUT, matches, run};
pub use gtp::{RAW_NN_TOLERANCES, largest_difference};
pub use median::median;
pub use memory::{peak_kib, resident_kib};
pub use owned::{Owned, signal};
pub use process_log::{ProcessLog, wait_until};
pub use programs::{B6C96, engine, peer, program, repository, shared_data};
pub use soak::{Soak, Tally};
