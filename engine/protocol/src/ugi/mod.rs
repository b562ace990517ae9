//! The native protocol, a superset of the Universal Game Interface. `protocol.md` is its manual.

mod command;
mod reply;

pub use command::{Command, Query, Verb};
pub use reply::{OptionKind, Reply};
