//! NBoard 2, the protocol of the Othello frontend of that name. Both sides ignore unknown lines.

mod command;
mod reply;

pub use command::Command;
pub use reply::{Depth, Evaluation, Reply};
