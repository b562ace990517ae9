//! What an NBoard frontend says to the engine.

use std::fmt;
use std::time::Duration;

use heibai_records::ggf::{self, Record};
use heibai_rules::Move;

use crate::Error;
use crate::words::Words;

/// A line from the frontend. It displays as that line, without the ending.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `nboard`, with the protocol's version.
    Hello(u32),
    /// `set depth`: plies to look ahead in the midgame.
    SetDepth(u32),
    /// `set game`: the position is the one at the end of this game.
    SetGame(Record),
    /// `move`: a move to play, and the time that it took.
    Move(Move, Duration),
    /// `hint`: asks for the values of this many best moves.
    Hint(usize),
    /// `go`: asks for a move, which the engine does not play.
    Go,
    /// `ping`: ends any search, and asks for a `pong` with this number.
    Ping(i64),
    /// `learn`.
    Learn,
    /// `analyze`: asks for the value of every position of the game.
    Analyze,
    /// `quit`.
    Quit,
}

impl Command {
    /// Reads a line. One that is no known command is `None`.
    pub fn parse(line: &str) -> Result<Option<Self>, Error> {
        let mut words = Words::new(line);
        Ok(Some(match words.keyword().as_str() {
            "nboard" => Self::Hello(words.number("version")?),
            "set" if words.accept("depth") => Self::SetDepth(words.number("depth")?),
            "set" if words.accept("game") => Self::SetGame(words.rest().parse()?),
            "move" => {
                let (played, spent) = ggf::read_move(words.required("move")?)?;
                Self::Move(played, spent)
            }
            "hint" => Self::Hint(words.number("number of moves")?),
            "go" => Self::Go,
            "ping" => Self::Ping(words.number("ping number")?),
            "learn" => Self::Learn,
            "analyze" => Self::Analyze,
            "quit" => Self::Quit,
            // Version 1 sends a move bare.
            other => return Ok(ggf::read_move(other).ok().map(|(m, spent)| Self::Move(m, spent))),
        }))
    }

    /// Whether a line, readable or not, means to change the position.
    pub fn changes_position(line: &str) -> bool {
        let mut words = Words::new(line);
        let first = words.keyword();
        first == "move"
            || (first == "set" && words.accept("game"))
            || ggf::read_move(&first).is_ok()
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello(version) => write!(f, "nboard {version}"),
            Self::SetDepth(depth) => write!(f, "set depth {depth}"),
            Self::SetGame(record) => write!(f, "set game {record}"),
            Self::Move(played, Duration::ZERO) => write!(f, "move {}", ggf::move_name(*played)),
            Self::Move(played, spent) => {
                write!(f, "move {}//{:.3}", ggf::move_name(*played), spent.as_secs_f64())
            }
            Self::Hint(count) => write!(f, "hint {count}"),
            Self::Go => write!(f, "go"),
            Self::Ping(number) => write!(f, "ping {number}"),
            Self::Learn => write!(f, "learn"),
            Self::Analyze => write!(f, "analyze"),
            Self::Quit => write!(f, "quit"),
        }
    }
}
