//! The Go Text Protocol, version 2, with the extensions that Othello frontends use.

mod command;
mod response;

pub(crate) use command::is_request;
pub use command::{Command, Request, RulesQuery};
use heibai_rules::GameKind;
pub use response::{Response, ResponseReader};

/// A game's name among GTP programs, if they play it.
pub const fn game_name(game: GameKind) -> Option<&'static str> {
    match game {
        GameKind::Reversi => Some("Othello"),
        GameKind::Gomoku => None,
        GameKind::Go => Some("Go"),
    }
}
