//! The engines that answer the app's queries. The window never waits for one.

mod job;
mod mailbox;
pub mod networks;
mod pool;
mod probe;
mod process;
mod searches;
mod transcript;
mod transport;

pub use job::{EngineOptions, Query, QueryKind};
#[cfg(test)]
pub use job::{INSTANT_CEILING, Job};
pub use pool::{EngineSpec, Engines};
pub use probe::{Detected, Probe};
pub use process::ChildProcess;
pub use transcript::{Line, Transcript};
pub use transport::Event;
