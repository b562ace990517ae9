//! What the engine says to a frontend.

use heibai_rules::Variant;

use crate::words::{Words, one_line};
use crate::{Choice, Error, Info, Score};

/// A line from the engine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reply {
    /// `id name`.
    Name(String),
    /// `id author`.
    Author(String),
    /// `option`: one that the engine has.
    Option {
        /// What `setoption` calls it.
        name: String,
        /// Its type, default and range.
        kind: OptionKind,
    },
    /// `ugiok`.
    UgiOk,
    /// `readyok`.
    ReadyOk,
    /// `info`, about a search.
    Info(Info),
    /// `info string`: free text.
    Note(String),
    /// `info string error:`, with the cause.
    Error(String),
    /// `bestmove`.
    BestMove(Choice),
    /// `response`, to a query.
    Response(String),
    /// `nodes`, the answer to `perft`.
    Nodes(u64),
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the fields are named as in the protocol")]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check { default: bool },
    /// A whole number.
    Spin { default: i64, min: i64, max: i64 },
    /// One of some words.
    Combo { default: String, choices: Vec<String> },
    /// Any text. Another engine's option of a type not listed here reads as this too.
    Text { default: String },
}

impl Reply {
    /// Reads a line. One that is no reply, such as a banner, is `None`. Only a `bestmove` with no
    /// readable move is an error: of other lines, what can be read is kept.
    pub fn parse(line: &str, variant: Variant) -> Result<Option<Self>, Error> {
        let mut words = Words::new(line);
        Ok(Some(match words.keyword().as_str() {
            "id" if words.accept("name") => Self::Name(words.rest().to_owned()),
            "id" if words.accept("author") => Self::Author(words.rest().to_owned()),
            "option" if words.accept("name") => {
                let name = words.until("type").to_owned();
                Self::Option { name, kind: read_option_kind(words) }
            }
            "ugiok" => Self::UgiOk,
            "readyok" => Self::ReadyOk,
            "info" if words.accept("string") => {
                let wrap = if words.accept("error:") { Self::Error } else { Self::Note };
                wrap(words.rest().to_owned())
            }
            "info" => Self::Info(read_info(words, variant)),
            "bestmove" => Self::BestMove(Choice::parse(words.required("move")?, variant)?),
            "response" => Self::Response(words.rest().to_owned()),
            "nodes" => return Ok(words.number("node count").ok().map(Self::Nodes)),
            _ => return Ok(None),
        }))
    }

    /// The reply as a line, without its ending.
    pub fn to_line(&self, variant: Variant) -> String {
        match self {
            Self::Name(name) => format!("id name {}", one_line(name)),
            Self::Author(author) => format!("id author {}", one_line(author)),
            Self::Option { name, kind } => {
                one_line(&format!("option name {name} type {}", write_option_kind(kind)))
            }
            Self::UgiOk => "ugiok".to_owned(),
            Self::ReadyOk => "readyok".to_owned(),
            Self::Info(info) => write_info(info, variant),
            Self::Note(text) => format!("info string {}", one_line(text)),
            Self::Error(cause) => format!("info string error: {}", one_line(cause)),
            Self::BestMove(choice) => format!("bestmove {}", choice.name(variant)),
            Self::Response(text) if text.is_empty() => "response".to_owned(),
            Self::Response(text) => format!("response {}", one_line(text)),
            Self::Nodes(count) => format!("nodes {count}"),
        }
    }
}

fn read_option_kind(mut words: Words) -> OptionKind {
    let kind = words.keyword();
    let number_after = |keyword| {
        let mut words = words.clone();
        words.until(keyword);
        words.number("number").ok()
    };
    if kind == "spin"
        && let [Some(default), Some(min), Some(max)] = ["default", "min", "max"].map(number_after)
    {
        return OptionKind::Spin { default, min, max };
    }
    words.accept("default");
    match kind.as_str() {
        "check" => OptionKind::Check { default: words.accept("true") },
        "combo" => {
            let mut next = || Some(words.until("var").to_owned()).filter(|text| !text.is_empty());
            let default = next().unwrap_or_default();
            OptionKind::Combo { default, choices: std::iter::from_fn(next).collect() }
        }
        _ => OptionKind::Text { default: words.rest().to_owned() },
    }
}

fn write_option_kind(kind: &OptionKind) -> String {
    match kind {
        OptionKind::Check { default } => format!("check default {default}"),
        OptionKind::Spin { default, min, max } => {
            format!("spin default {default} min {min} max {max}")
        }
        OptionKind::Combo { default, choices } => {
            format!("combo default {default} var {}", choices.join(" var "))
        }
        OptionKind::Text { default } => format!("string default {default}"),
    }
}

fn read_info(mut words: Words, variant: Variant) -> Info {
    let mut info = Info::default();
    loop {
        match words.keyword().as_str() {
            "" | "string" => return info,
            "depth" => info.depth = words.number("depth").ok(),
            "multipv" => info.rank = words.number("rank").ok(),
            "cp" => info.score = words.number("score").ok().map(Score::Centi),
            "mate" => info.score = words.number("score").ok().map(Score::Mate),
            "exact" => info.exact = true,
            "winrate" => info.win_rate = words.share(1.0),
            "visits" => info.visits = words.number("visits").ok(),
            "prior" => info.prior = words.share(1.0),
            "nodes" => info.nodes = words.number("node count").ok(),
            "nps" => info.speed = words.number("speed").ok(),
            "time" => info.elapsed = words.millis("time").ok(),
            "pv" => info.line = words.moves(variant),
            _ => {}
        }
    }
}

fn write_info(info: &Info, variant: Variant) -> String {
    let parts = [
        Some("info".to_owned()),
        info.depth.map(|depth| format!("depth {depth}")),
        info.rank.map(|rank| format!("multipv {rank}")),
        info.score.map(|score| match score {
            Score::Centi(centi) => format!("score cp {centi}"),
            Score::Mate(plies) => format!("score mate {plies}"),
        }),
        info.exact.then(|| "exact".to_owned()),
        info.win_rate.map(|rate| format!("winrate {rate:.3}")),
        info.visits.map(|visits| format!("visits {visits}")),
        info.prior.map(|prior| format!("prior {prior:.3}")),
        info.nodes.map(|nodes| format!("nodes {nodes}")),
        info.speed.map(|speed| format!("nps {speed}")),
        info.elapsed.map(|time| format!("time {}", time.as_millis())),
        (!info.line.is_empty()).then(|| format!("pv {}", variant.move_list(&info.line))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
