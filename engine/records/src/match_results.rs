//! The JSON Lines that `heibai-engine match --out` writes, a game a line.

use std::ops::Range;

use heibai_rules::{Color, Game, GameKind, Komi, Position};
use serde::Deserialize;

use crate::error::ParseError;
use crate::move_list::play_named;
use crate::text::lines;
use crate::unchecked::Unchecked;
use crate::{Hints, Info, Margin, NodeId, Tree, Verdict, limits};

/// The newest version of a line that this reader knows.
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

/// The fields that a record has a use for.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Line {
    game: String,
    size: Option<u8>,
    rules: Option<String>,
    komi: Option<f32>,
    handicap: u8,
    index: Option<u64>,
    black: String,
    white: String,
    fen: Option<String>,
    moves: Vec<String>,
    result: String,
    reason: String,
    detail: Option<String>,
    score: Option<[f32; 2]>,
}

pub fn is_line(line: &str) -> bool {
    let fields = line.trim_start().strip_prefix('{');
    fields.is_some_and(|fields| fields.trim_start().starts_with('"'))
}

/// Whether text starts as JSON does. The moves in an indented list must not pass for a typed one.
pub fn is_json(text: &str) -> bool {
    is_line(text.trim_start().trim_start_matches('['))
}

pub fn split(text: &str) -> Vec<Range<usize>> {
    let games = lines(text).skip_while(|(_, line)| !is_line(line));
    let games = games.filter(|(_, line)| line.contains(|c: char| c.is_alphanumeric() || c == '{'));
    games.map(|(start, line)| start..start + line.len()).take(limits::GAMES.most + 1).collect()
}

pub fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let json = text.trim_matches(crate::brackets::is_filler);
    let bad_json = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        ParseError::damaged(error.column().saturating_sub(1), format!("bad JSON: {cause:.200}"))
    };
    match serde_json::from_str::<Versioned>(json).map_err(bad_json)?.version {
        Some(..=VERSION) => {}
        Some(version) => {
            let cause = format!("the line has version {version}, and this program reads {VERSION}");
            return Err(ParseError::unsupported(0, cause));
        }
        None => return Err(ParseError::damaged(0, "not a match's game: it has no version")),
    }
    let line: Line = serde_json::from_str(json).map_err(bad_json)?;
    let mut game = line.start(hints).map_err(|cause| ParseError::of_rules(0, cause))?;
    line.moves.iter().try_for_each(|name| play_named(&mut game, name, 0))?;
    let mut tree = Tree::from_game(&game);
    tree.set_info(Info::Black, &line.black);
    tree.set_info(Info::White, &line.white);
    tree.set_info(Info::Round, &line.index.map(|index| index.to_string()).unwrap_or_default());
    tree.set_verdict(line.verdict(&game));
    tree.set_comment(tree.end_of(NodeId::ROOT), line.detail.as_deref().unwrap_or_default());
    Ok(tree.into())
}

impl Line {
    fn start(&self, hints: &Hints) -> Result<Game, heibai_rules::Error> {
        let game = self.game.parse()?;
        let size = self.size.or_else(|| Hints::size_of_fen(game, self.fen.as_ref()?));
        let mut variant = hints.variant(game, size)?;
        if let Some(rules) = &self.rules {
            variant = variant.with_rules(rules)?;
        }
        if let Some(komi) = self.komi.and_then(Komi::from_points) {
            variant = variant.with_komi(komi)?;
        }
        let variant = variant.with_handicap(self.handicap)?;
        Ok(Game::from_position(match &self.fen {
            Some(fen) => Position::from_fen(variant, fen)?,
            None => Position::start(variant),
        }))
    }

    fn verdict(&self, game: &Game) -> Option<Verdict> {
        let winner = match self.result.as_str() {
            "black" => Color::Black,
            "white" => Color::White,
            other => return (other == "draw").then_some(Verdict::Draw),
        };
        // Only the line knows which Go stones were dead.
        let counted = match game.variant().game() {
            GameKind::Go => self.score.map(|[black, white]| Verdict::by_lead(black - white)),
            _ => Verdict::of(game),
        };
        let margin = match (self.reason.as_str(), counted) {
            ("resign", _) => Margin::Resignation,
            ("time", _) => Margin::Time,
            ("illegal" | "crash", _) => Margin::Forfeit,
            (_, Some(Verdict::Win(leader, margin))) if leader == winner => margin,
            _ => Margin::Unstated,
        };
        Some(Verdict::Win(winner, margin))
    }
}
