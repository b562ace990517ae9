//! The Go Text Protocol, version 2, with the extensions that Othello frontends use.

mod command;
mod response;

pub(crate) use command::is_request;
pub use command::{Command, Request, RulesQuery};
pub use response::{Response, ResponseReader};
