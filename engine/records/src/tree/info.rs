//! The details of a game, which the root holds: who played, when, and who won.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use heibai_rules::{Color, Game, Outcome};

use super::{NodeId, Tree, points};

/// A detail of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Info {
    /// Black's name.
    Black,
    /// White's name.
    White,
    /// Black's rank or rating.
    BlackRank,
    /// White's rank or rating.
    WhiteRank,
    /// The result as the record words it. [`Tree::verdict`] reads it.
    Result,
    /// The date, usually as `2026-12-25`.
    Date,
    /// The tournament or match.
    Event,
    /// The round of that event.
    Round,
    /// The town or the server.
    Place,
    /// The game's title.
    Name,
}

impl Info {
    /// The name of a side's player.
    pub const fn player(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }

    pub(crate) const fn rank(color: Color) -> Self {
        match color {
            Color::Black => Self::BlackRank,
            Color::White => Self::WhiteRank,
        }
    }

    pub(crate) const fn property(self) -> &'static str {
        match self {
            Self::Black => "PB",
            Self::White => "PW",
            Self::BlackRank => "BR",
            Self::WhiteRank => "WR",
            Self::Result => "RE",
            Self::Date => "DT",
            Self::Event => "EV",
            Self::Round => "RO",
            Self::Place => "PC",
            Self::Name => "GN",
        }
    }
}

/// How a game ended. It displays as SGF words it: `B+2.5`, `W+R`, or `0` for a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// Neither side won.
    Draw,
    /// This side won.
    Win(Color, Margin),
}

/// What a game was won by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Margin {
    /// So many points or discs.
    Points(f32),
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser broke a rule, or left.
    Forfeit,
    /// Five in a row, or the record does not say.
    Unstated,
}

impl Verdict {
    /// The result on the board, once the game is over. In Go, mark the dead stones first.
    pub fn of(game: &Game) -> Option<Self> {
        let position = game.position();
        let Outcome::Win(winner) = position.outcome()? else { return Some(Self::Draw) };
        let loser_has = position.score(winner.opponent());
        let margin = match game.variant().game().has() {
            // Empty squares go to the winner.
            has if has.flips => Margin::Points(64.0 - 2.0 * loser_has),
            has if has.score => Margin::Points(position.score(winner) - loser_has),
            _ => Margin::Unstated,
        };
        Some(Self::Win(winner, margin))
    }

    /// The verdict when Black is ahead by so much.
    pub(crate) fn by_lead(lead: f32) -> Self {
        let winner = if lead > 0.0 { Color::Black } else { Color::White };
        if lead == 0.0 { Self::Draw } else { Self::Win(winner, Margin::Points(lead.abs())) }
    }

    fn read(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if matches!(text.as_str(), "0" | "d" | "draw" | "jigo") {
            return Some(Self::Draw);
        }
        let (winner, how) = text.split_once('+')?;
        let margin = match how.trim().chars().next() {
            Some('r') => Margin::Resignation,
            Some('t') => Margin::Time,
            Some('f') => Margin::Forfeit,
            _ => (how.trim().replace(',', ".").parse().ok())
                .filter(|points: &f32| points.is_finite())
                .map_or(Margin::Unstated, Margin::Points),
        };
        Some(Self::Win(points::read_color(winner)?, margin))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Win(winner, margin) = *self else { return write!(f, "0") };
        write!(f, "{}+", points::letter(winner))?;
        match margin {
            Margin::Points(points) => write!(f, "{}", (points * 100.0).round() / 100.0),
            Margin::Resignation => write!(f, "R"),
            Margin::Time => write!(f, "T"),
            Margin::Forfeit => write!(f, "F"),
            Margin::Unstated => Ok(()),
        }
    }
}

impl Tree {
    /// A detail of the game, unless it is absent or blank.
    pub fn info(&self, info: Info) -> Option<&str> {
        self[NodeId::ROOT].property(info.property()).map(str::trim).filter(|text| !text.is_empty())
    }

    /// Replaces a detail of the game. Empty text removes it.
    pub fn set_info(&mut self, info: Info, text: &str) {
        let value = Some(text).filter(|text| !text.is_empty());
        self.set_property(NodeId::ROOT, info.property(), value);
    }

    /// The result that the record states, if it states one that can be understood.
    pub fn verdict(&self) -> Option<Verdict> {
        self.info(Info::Result).and_then(Verdict::read)
    }

    /// Replaces the result.
    pub fn set_verdict(&mut self, verdict: Option<Verdict>) {
        self.set_info(Info::Result, &verdict.map(|known| known.to_string()).unwrap_or_default());
    }
}

/// A moment's date in UTC, as records write it: `2026-12-25`.
pub fn date_of(time: SystemTime) -> String {
    const END_OF_9999: Duration = Duration::from_secs(253_402_300_799);
    let time = time.clamp(UNIX_EPOCH, UNIX_EPOCH + END_OF_9999);
    humantime::format_rfc3339_seconds(time).to_string().chars().take_while(|&c| c != 'T').collect()
}
