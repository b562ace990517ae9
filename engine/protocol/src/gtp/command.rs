//! What a GTP controller says to the engine.

use std::time::Duration;

use heibai_rules::{Color, Move, Variant};

use crate::Error;
use crate::words::{Words, one_line};

/// A line from the controller, cleaned up and with its id split off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The number that the response must repeat.
    pub id: Option<u64>,
    /// The command and its arguments, for [`Command::parse`].
    pub text: String,
}

impl Request {
    /// Reads a line. One that holds only white space or a comment is `None`, and gets no response.
    pub fn parse(line: &str) -> Option<Self> {
        let code = line.split('#').next().unwrap_or_default();
        let code = code.replace(|c: char| c.is_control() && c != '\t', "");
        let mut words = Words::new(&code);
        let id = words.next_if(|word| word.parse().ok());
        let text = words.rest().to_owned();
        (id.is_some() || !text.is_empty()).then_some(Self { id, text })
    }
}

/// Whether a first line is GTP. A bare `quit` is in every dialect, and does not count.
pub(crate) fn is_request(line: &str) -> bool {
    const FAMILIES: [&str; 4] = ["gogui-", "kgs-", "lz-", "kata-"];
    let Some(Request { id, text }) = Request::parse(line) else { return false };
    let name = Words::new(&text).keyword();
    let is_known = Command::names().any(|known| known == name)
        || FAMILIES.iter().any(|family| name.starts_with(family));
    is_known && (id.is_some() || name != "quit")
}

/// A command, named as in the protocol.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the protocol describes its commands")]
pub enum Command {
    ProtocolVersion,
    Name,
    Version,
    KnownCommand(String),
    ListCommands,
    Quit,
    BoardSize(u32),
    ClearBoard,
    Komi(f32),
    Play(Color, Move),
    GenMove(Color),
    /// `reg_genmove`: as `genmove`, but the move is not played.
    RegGenMove(Color),
    Undo,
    /// After `main` has run out, each `period` is for `stones` moves. A period with no stones means
    /// that there is no time limit.
    TimeSettings {
        main: Duration,
        period: Duration,
        stones: u32,
    },
    /// `stones` is 0 in main time, and after it the moves left to make in `time`.
    TimeLeft {
        color: Color,
        time: Duration,
        stones: u32,
    },
    FinalScore,
    ShowBoard,
    /// Quarry's `list_games`.
    ListGames,
    /// Quarry's `set_game`.
    SetGame(String),
    /// `gogui-analyze_commands`.
    AnalyzeCommands,
    /// One of GoGui's `gogui-rules_*`.
    Rules(RulesQuery),
}

/// What GoGui asks of an engine that referees a game for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its command")]
pub enum RulesQuery {
    GameId,
    BoardSize,
    Board,
    LegalMoves,
    SideToMove,
    FinalResult,
}

/// The commands that take no argument.
const PLAIN: [(&str, Command); 17] = [
    ("protocol_version", Command::ProtocolVersion),
    ("name", Command::Name),
    ("version", Command::Version),
    ("list_commands", Command::ListCommands),
    ("quit", Command::Quit),
    ("clear_board", Command::ClearBoard),
    ("undo", Command::Undo),
    ("final_score", Command::FinalScore),
    ("showboard", Command::ShowBoard),
    ("list_games", Command::ListGames),
    ("gogui-analyze_commands", Command::AnalyzeCommands),
    ("gogui-rules_game_id", Command::Rules(RulesQuery::GameId)),
    ("gogui-rules_board_size", Command::Rules(RulesQuery::BoardSize)),
    ("gogui-rules_board", Command::Rules(RulesQuery::Board)),
    ("gogui-rules_legal_moves", Command::Rules(RulesQuery::LegalMoves)),
    ("gogui-rules_side_to_move", Command::Rules(RulesQuery::SideToMove)),
    ("gogui-rules_final_result", Command::Rules(RulesQuery::FinalResult)),
];

type ReadArguments = fn(&mut Words, Variant) -> Result<Command, Error>;

/// The other commands, each with the reader of its arguments.
const WITH_ARGUMENTS: [(&str, ReadArguments); 9] = [
    ("known_command", |words, _| Ok(Command::KnownCommand(words.required("name")?.to_owned()))),
    ("boardsize", |words, _| Ok(Command::BoardSize(words.number("size")?))),
    ("komi", |words, _| Ok(Command::Komi(words.number("komi")?))),
    ("play", |words, variant| {
        Ok(Command::Play(read_color(words)?, variant.parse_move(words.required("move")?)?))
    }),
    ("genmove", |words, _| Ok(Command::GenMove(read_color(words)?))),
    ("reg_genmove", |words, _| Ok(Command::RegGenMove(read_color(words)?))),
    ("time_settings", |words, _| {
        let (main, period) = (words.seconds("main time")?, words.seconds("byo-yomi time")?);
        Ok(Command::TimeSettings { main, period, stones: words.number("number of stones")? })
    }),
    ("time_left", |words, _| {
        let (color, time) = (read_color(words)?, words.seconds("time")?);
        Ok(Command::TimeLeft { color, time, stones: words.number("number of stones")? })
    }),
    ("set_game", |words, _| Ok(Command::SetGame(words.rest().to_owned()))),
];

impl Command {
    /// The name of every command.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PLAIN.into_iter().map(|(name, _)| name).chain(WITH_ARGUMENTS.map(|(name, _)| name))
    }

    /// Reads the text of a [`Request`], whose moves are those of `variant`.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, Error> {
        let mut words = Words::new(text);
        let name = words.keyword();
        let command = match WITH_ARGUMENTS.iter().find(|(known, _)| *known == name) {
            Some((_, read)) => read(&mut words, variant)?,
            None => (PLAIN.into_iter().find(|(known, _)| *known == name))
                .map(|(_, command)| command)
                .ok_or_else(|| Error::UnknownCommand(name.clone()))?,
        };
        words.finish()?;
        Ok(command)
    }

    /// The command as a line, with no id and no ending. Times are cut to whole seconds.
    pub fn to_line(&self, variant: Variant) -> String {
        match self {
            Self::KnownCommand(name) => format!("known_command {}", one_line(name)),
            Self::BoardSize(size) => format!("boardsize {size}"),
            Self::Komi(komi) => format!("komi {komi}"),
            Self::Play(color, played) => format!("play {color} {}", variant.move_name(*played)),
            Self::GenMove(color) => format!("genmove {color}"),
            Self::RegGenMove(color) => format!("reg_genmove {color}"),
            Self::TimeSettings { main, period, stones } => {
                format!("time_settings {} {} {stones}", main.as_secs(), period.as_secs())
            }
            Self::TimeLeft { color, time, stones } => {
                format!("time_left {color} {} {stones}", time.as_secs())
            }
            Self::SetGame(game) => format!("set_game {}", one_line(game)),
            plain => {
                let entry = PLAIN.into_iter().find(|(_, command)| command == plain);
                entry.map(|(name, _)| name).unwrap_or_default().to_owned()
            }
        }
    }
}

fn read_color(words: &mut Words) -> Result<Color, Error> {
    let word = words.required("colour")?;
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(Error::invalid("colour", word)),
    }
}
