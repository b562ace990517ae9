//! The engines that answer the app's queries. The window never waits for one.

mod job;
mod mailbox;
mod pool;
mod process;
mod searches;
mod transcript;
mod transport;

#[cfg(test)]
pub use job::{INSTANT_CEILING, Job};
pub use job::{Query, QueryKind};
pub use pool::{EngineSpec, Engines};
pub use process::ChildProcess;
pub use transcript::{Line, Transcript};
pub use transport::Event;
