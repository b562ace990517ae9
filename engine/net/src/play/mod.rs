//! The shared game, with no sockets and no timers.
//!
//! Whatever either player does is an [`Entry`] in one log, which the host puts in order. Each side
//! replays that log by its own rules to get the [`Table`], so neither has to trust the other.

mod act;
mod log;
mod round;
mod table;
mod terms;

pub use act::{Act, Entry, LONGEST_CHAT, Offer, Refusal, Role, plain_text};
pub use log::{GameLog, LogDigest, StoredLog};
pub use round::{Ending, Phase, Round};
pub use table::Table;
pub use terms::Terms;
