//! What the engine says to an NBoard frontend. Values are discs in the text and hundredths here.

use std::fmt;
use std::time::Duration;

use heibai_records::ggf;
use heibai_rules::{GameKind, Move, Variant};

use crate::Error;
use crate::words::{Words, one_line};

/// A line from the engine. It displays as that line, without the ending.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// `===`, the answer to `go`.
    Move {
        /// The engine's choice.
        played: Move,
        /// Its value for the mover.
        centi: Option<i32>,
        /// How long the engine thought.
        elapsed: Option<Duration>,
    },
    /// `search` or `book`: the value of one move.
    Evaluation(Evaluation),
    /// `analysis`: the value of one position of the game.
    Analysis {
        /// Moves from the start to the position, passes included.
        plies: usize,
        /// The position's value.
        centi: i32,
    },
    /// `nodestats`: nodes and time since the search began.
    NodeStats(u64, Duration),
    /// `pong`.
    Pong(i64),
    /// `learned`.
    Learned,
    /// `status`: text for the frontend to show.
    Status(String),
    /// `set myname`.
    Name(String),
}

/// The value of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// The move, then the expected line.
    pub line: Vec<Move>,
    /// Its value for the mover.
    pub centi: i32,
    /// How far the engine looked.
    pub depth: Depth,
}

/// How far a search looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Depth {
    /// This many plies.
    Plies(u32),
    /// To the end, selectively or only for the winner: `93%`, `100%W`.
    Endgame,
    /// To the end, with the exact score: `100%`.
    Exact,
}

impl Reply {
    /// Reads a line. One that is unknown or unreadable is `None`, but for a `===` with no readable
    /// move, which is an error.
    pub fn parse(line: &str) -> Result<Option<Self>, Error> {
        let mut words = Words::new(line);
        Ok(match words.keyword().as_str() {
            "===" => Some(read_move(words.rest())?),
            "search" | "book" => read_evaluation(words).map(Self::Evaluation),
            "analysis" => (words.number("plies").ok().zip(words.next().and_then(read_discs)))
                .map(|(plies, centi)| Self::Analysis { plies, centi }),
            "nodestats" => (words.number("node count").ok())
                .map(|nodes| Self::NodeStats(nodes, words.seconds("time").unwrap_or_default())),
            "pong" => words.number("ping number").ok().map(Self::Pong),
            "learned" => Some(Self::Learned),
            "status" => Some(Self::Status(words.rest().to_owned())),
            "set" if words.accept("myname") => Some(Self::Name(words.rest().to_owned())),
            _ => None,
        })
    }
}

/// The fields are apart by slashes, or by spaces as Edax writes them.
fn read_move(text: &str) -> Result<Reply, Error> {
    let fields: Vec<&str> = if text.contains('/') {
        text.split('/').take(3).map(str::trim).collect()
    } else {
        text.split_whitespace().take(3).collect()
    };
    let (played, _) = ggf::read_move(fields.first().ok_or(Error::Missing("move"))?)?;
    let centi = fields.get(1).and_then(|field| read_discs(field));
    let elapsed = fields.get(2).and_then(|field| Words::new(field).seconds("time").ok());
    Ok(Reply::Move { played, centi, elapsed })
}

fn read_evaluation(mut words: Words) -> Option<Evaluation> {
    let line = Variant::new(GameKind::Reversi).parse_moves(&words.next()?.replace('-', ""));
    let line = line.ok().filter(|line| !line.is_empty())?;
    let centi = read_discs(words.next()?)?;
    let _games_in_book = words.next()?;
    let depth = words.next()?;
    let digits = depth.bytes().take_while(u8::is_ascii_digit).count();
    let depth = match depth.split_at(digits) {
        ("100", "%") => Depth::Exact,
        (_, suffix) if suffix.starts_with('%') => Depth::Endgame,
        (plies, _) => Depth::Plies(plies.parse().ok()?),
    };
    Some(Evaluation { line, centi, depth })
}

/// Of a pair of values for the two ways of counting a draw, reads the first.
fn read_discs(text: &str) -> Option<i32> {
    let discs: f64 = text.split(',').next()?.parse().ok()?;
    discs.is_finite().then(|| (discs * 100.0).round() as i32)
}

fn discs(centi: i32) -> String {
    format!("{:.2}", f64::from(centi) / 100.0)
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { played, centi, elapsed } => {
                let value = centi.map(discs).unwrap_or_default();
                let time = elapsed.map(seconds).unwrap_or_default();
                let fields = format!("{}/{value}/{time}", ggf::move_name(*played));
                write!(f, "=== {}", fields.trim_end_matches('/'))
            }
            Self::Evaluation(Evaluation { line, centi, depth }) => {
                let line: String = line.iter().copied().map(ggf::move_name).collect();
                write!(f, "search {line} {} 0 ", discs(*centi))?;
                match depth {
                    Depth::Plies(plies) => write!(f, "{plies}"),
                    Depth::Endgame => write!(f, "100%W"),
                    Depth::Exact => write!(f, "100%"),
                }
            }
            Self::Analysis { plies, centi } => write!(f, "analysis {plies} {}", discs(*centi)),
            Self::NodeStats(nodes, time) => write!(f, "nodestats {nodes} {}", seconds(*time)),
            Self::Pong(number) => write!(f, "pong {number}"),
            Self::Learned => write!(f, "learned"),
            Self::Status(text) if text.is_empty() => write!(f, "status"),
            Self::Status(text) => write!(f, "status {}", one_line(text)),
            Self::Name(name) => write!(f, "set myname {}", one_line(name)),
        }
    }
}
