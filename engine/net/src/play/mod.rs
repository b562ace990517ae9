//! The shared game, with no sockets and no time of its own.
//!
//! Whatever either player does is an [`Entry`] in one log, which the host puts in order. Each side
//! works out the [`Table`] from that log by its own rules, so neither takes the other's word.

mod act;
mod ledger;
mod round;
mod table;
mod terms;

pub use act::{Act, Entry, LONGEST_CHAT, Offer, Refusal, Role, plain_text};
pub use ledger::{Bookmark, Ledger, StoredLedger};
pub use round::{Ending, Phase, Round};
pub use table::Table;
pub use terms::Terms;
