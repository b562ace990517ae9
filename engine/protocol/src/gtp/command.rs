//! What a GTP controller says to the engine.

use std::time::Duration;

use heibai_rules::{Color, GameKind, Move, Variant};

use super::{Analysis, TimeSystem};
use crate::Error;
use crate::words::{Words, is_gap, one_line};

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
    let is_known =
        GameKind::ALL.iter().flat_map(|&game| Command::names(game)).any(|known| known == name)
            || FAMILIES.iter().any(|family| name.starts_with(family));
    is_known && (id.is_some() || name != "quit")
}

/// A command, named as in the protocol.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the protocol describes its commands")]
#[non_exhaustive]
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
    FixedHandicap(u32),
    PlaceFreeHandicap(u32),
    SetFreeHandicap(Vec<Move>),
    Play(Color, Move),
    GenMove(Color),
    /// `reg_genmove`: as `genmove`, but the move is not played.
    RegGenMove(Color),
    Undo,
    /// `time_settings`, or `kgs-time_settings` or `kata-time_settings`, which have more systems.
    TimeSettings(TimeSystem),
    /// `stones` is 0 in main time. After it, it is the moves left to make in `time`, or in Japanese
    /// byo-yomi the periods left.
    TimeLeft {
        color: Color,
        time: Duration,
        stones: u32,
    },
    FinalScore,
    FinalStatusList(Status),
    ShowBoard,
    /// Sets up the position before the move of this number, counted from 1, or else the last.
    LoadSgf {
        file: String,
        before_move: Option<usize>,
    },
    /// `kgs-rules`, with the rules' name.
    KgsRules(String),
    /// `lz-analyze` or `kata-analyze`.
    Analyze(Analysis),
    /// `lz-genmove_analyze` or `kata-genmove_analyze`.
    GenMoveAnalyze(Analysis),
    /// Quarry's `list_games`.
    ListGames,
    /// Quarry's `set_game`.
    SetGame(String),
    /// `gogui-analyze_commands`.
    AnalyzeCommands,
    /// One of GoGui's `gogui-rules_*`.
    Rules(RulesQuery),
    /// `kata-raw-nn`, with the number of a symmetry, or none for all.
    KataRawNn(Option<u8>),
    /// `kata-get-rules`.
    KataGetRules,
    /// `kata-set-rules`, with a name or a JSON object.
    KataSetRules(String),
}

/// What becomes of a stone at the end of a game of Go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named as in the protocol")]
pub enum Status {
    Alive,
    Dead,
    Seki,
}

impl Status {
    const ALL: &[Self] = &[Self::Alive, Self::Dead, Self::Seki];

    const fn name(self) -> &'static str {
        match self {
            Self::Alive => "alive",
            Self::Dead => "dead",
            Self::Seki => "seki",
        }
    }
}

/// What GoGui asks of an engine that referees a game for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named after its command")]
#[non_exhaustive]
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
const WITH_ARGUMENTS: [(&str, ReadArguments); 10] = [
    ("known_command", |words, _| Ok(Command::KnownCommand(words.required("name")?.to_owned()))),
    ("boardsize", |words, _| Ok(Command::BoardSize(words.number("size")?))),
    ("komi", |words, _| read_komi(words)),
    ("play", |words, variant| {
        Ok(Command::Play(read_color(words)?, variant.parse_move(words.required("move")?)?))
    }),
    ("genmove", |words, _| Ok(Command::GenMove(read_color(words)?))),
    ("reg_genmove", |words, _| Ok(Command::RegGenMove(read_color(words)?))),
    ("time_settings", |words, _| Ok(Command::TimeSettings(TimeSystem::read(words)?))),
    ("kgs-time_settings", |words, _| Ok(Command::TimeSettings(TimeSystem::read_kgs(words)?))),
    ("time_left", |words, _| {
        let (color, time) = (read_color(words)?, words.seconds("time")?);
        Ok(Command::TimeLeft { color, time, stones: words.number("number of stones")? })
    }),
    ("set_game", |words, _| Ok(Command::SetGame(words.rest().to_owned()))),
];

/// The commands that only Go has.
const OF_GO: [(&str, ReadArguments); 14] = [
    ("fixed_handicap", |words, _| Ok(Command::FixedHandicap(words.number("number of stones")?))),
    ("place_free_handicap", |words, _| {
        Ok(Command::PlaceFreeHandicap(words.number("number of stones")?))
    }),
    ("set_free_handicap", |words, variant| {
        Ok(Command::SetFreeHandicap(variant.parse_moves(words.rest())?))
    }),
    ("final_status_list", |words, _| {
        Ok(Command::FinalStatusList(words.one_of("status", Status::ALL, Status::name)?))
    }),
    ("loadsgf", |words, _| read_file(words)),
    ("kgs-rules", |words, _| Ok(Command::KgsRules(words.required("rules")?.to_owned()))),
    ("lz-analyze", |words, variant| Ok(Command::Analyze(Analysis::read(words, variant)?))),
    ("lz-genmove_analyze", |words, variant| {
        Ok(Command::GenMoveAnalyze(Analysis::read(words, variant)?))
    }),
    ("kata-analyze", |words, variant| Ok(Command::Analyze(Analysis::read_kata(words, variant)?))),
    ("kata-genmove_analyze", |words, variant| {
        Ok(Command::GenMoveAnalyze(Analysis::read_kata(words, variant)?))
    }),
    ("kata-raw-nn", |words, _| read_symmetry(words)),
    ("kata-get-rules", |_, _| Ok(Command::KataGetRules)),
    ("kata-set-rules", |words, _| match words.rest() {
        "" => Err(Error::Missing("rules")),
        rules => Ok(Command::KataSetRules(rules.to_owned())),
    }),
    ("kata-time_settings", |words, _| Ok(Command::TimeSettings(TimeSystem::read_kata(words)?))),
];

/// GoGui has Go's rules itself, and would give them up for those of an engine that offers any.
fn plain(game: GameKind) -> impl Iterator<Item = (&'static str, Command)> {
    let is_offered =
        move |command: &_| game != GameKind::Go || !matches!(command, Command::Rules(_));
    PLAIN.into_iter().filter(move |(_, command)| is_offered(command))
}

fn with_arguments(game: GameKind) -> impl Iterator<Item = (&'static str, ReadArguments)> {
    WITH_ARGUMENTS.into_iter().chain(OF_GO.into_iter().filter(move |_| game == GameKind::Go))
}

impl Command {
    /// The name of every command that there is in this game.
    pub fn names(game: GameKind) -> impl Iterator<Item = &'static str> {
        plain(game).map(|(name, _)| name).chain(with_arguments(game).map(|(name, _)| name))
    }

    /// Reads the text of a [`Request`], whose commands and moves are those of `variant`.
    pub fn parse(text: &str, variant: Variant) -> Result<Self, Error> {
        let mut words = Words::new(text);
        let name = words.keyword();
        let command = match with_arguments(variant.game()).find(|(known, _)| *known == name) {
            Some((_, read)) => read(&mut words, variant)?,
            None => (plain(variant.game()).find(|(known, _)| *known == name))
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
            Self::TimeSettings(system) => system.to_line(),
            Self::TimeLeft { color, time, stones } => {
                format!("time_left {color} {} {stones}", time.as_secs())
            }
            Self::SetGame(game) => format!("set_game {}", one_line(game)),
            Self::FixedHandicap(stones) => format!("fixed_handicap {stones}"),
            Self::PlaceFreeHandicap(stones) => format!("place_free_handicap {stones}"),
            Self::SetFreeHandicap(stones) => {
                format!("set_free_handicap {}", variant.move_list(stones))
            }
            Self::FinalStatusList(status) => format!("final_status_list {}", status.name()),
            Self::LoadSgf { file, before_move: None } => format!("loadsgf {}", one_line(file)),
            Self::LoadSgf { file, before_move: Some(number) } => {
                format!("loadsgf {} {number}", one_line(file))
            }
            Self::KgsRules(rules) => format!("kgs-rules {}", one_line(rules)),
            Self::Analyze(analysis) => analysis.to_line(analysis.analyzer().analyze(), variant),
            Self::GenMoveAnalyze(analysis) => {
                analysis.to_line(analysis.analyzer().generate(), variant)
            }
            Self::KataRawNn(None) => "kata-raw-nn all".to_owned(),
            Self::KataRawNn(Some(symmetry)) => format!("kata-raw-nn {symmetry}"),
            Self::KataGetRules => "kata-get-rules".to_owned(),
            Self::KataSetRules(rules) => format!("kata-set-rules {}", one_line(rules)),
            plain => {
                let entry = PLAIN.into_iter().find(|(_, command)| command == plain);
                entry.map(|(name, _)| name).unwrap_or_default().to_owned()
            }
        }
    }
}

fn read_komi(words: &mut Words) -> Result<Command, Error> {
    let word = words.required("komi")?;
    let points = word.parse().ok().filter(|points: &f32| !points.is_nan());
    points.map(Command::Komi).ok_or_else(|| Error::invalid("komi", word))
}

fn read_symmetry(words: &mut Words) -> Result<Command, Error> {
    let word = words.required("symmetry")?;
    let symmetry = word.parse().ok().filter(|&number| number < 8);
    let is_valid = symmetry.is_some() || word.eq_ignore_ascii_case("all");
    is_valid.then_some(Command::KataRawNn(symmetry)).ok_or_else(|| Error::invalid("symmetry", word))
}

/// The protocol has no spaces in a file's name. They are taken all the same.
fn read_file(words: &mut Words) -> Result<Command, Error> {
    let text = words.rest();
    let numbered = text.rsplit_once(is_gap).and_then(|(file, number)| {
        Some((file.trim_end_matches(is_gap), Some(number.parse().ok()?)))
    });
    match numbered.unwrap_or((text, None)) {
        ("", _) => Err(Error::Missing("file name")),
        (file, before_move) => Ok(Command::LoadSgf { file: file.to_owned(), before_move }),
    }
}

pub(super) fn read_color(words: &mut Words) -> Result<Color, Error> {
    let word = words.required("colour")?;
    color_named(word).ok_or_else(|| Error::invalid("colour", word))
}

/// The colour that GTP's name for it stands for, in any letter case.
pub fn color_named(word: &str) -> Option<Color> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Some(Color::Black),
        "w" | "white" => Some(Color::White),
        _ => None,
    }
}
