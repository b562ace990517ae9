//! The Go Text Protocol, version 2, with the extensions that Go and Othello frontends use.

mod analysis;
mod command;
mod response;
mod time;

pub(crate) use analysis::Analyzer;
pub use analysis::{Analysis, Restriction, write_analysis};
#[doc(hidden)]
pub use command::color_named;
pub(crate) use command::is_request;
pub use command::{Command, Request, RulesQuery, Status};
use heibai_rules::{AnyGame, GameKind};
pub(crate) use response::read_first_line;
pub use response::{Response, ResponseReader};
pub use time::TimeSystem;

/// A game's name among GTP programs, if they play it.
pub const fn game_name(game: GameKind) -> Option<&'static str> {
    match game.exhaustive() {
        AnyGame::Reversi => Some("Othello"),
        AnyGame::Go => Some("Go"),
        AnyGame::Gomoku => None,
    }
}

/// A list of moves as Go's frontends expect it: the points in capitals.
pub fn capitals(moves: &str) -> String {
    moves.to_uppercase().replace("PASS", "pass")
}
