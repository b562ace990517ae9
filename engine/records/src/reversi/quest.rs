//! Othello Quest's JSON: `{"players":[…],"position":{"moves":[{"m":"f5"},…,{"s":"LOSE:RESIGN"}]}}`.

use std::ops::Range;

use heibai_rules::{Color, Game, Variant};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::brackets::is_filler;
use crate::error::ParseError;
use crate::move_list::play_named;
use crate::text::iso_date;
use crate::unchecked::Unchecked;
use crate::{Info, Margin, Reason, Tree, Verdict, limits};

#[derive(Deserialize)]
struct Record {
    /// The same site has other games, such as `go9` and `shogi`.
    gtype: Option<String>,
    created: Option<String>,
    /// Black, then White.
    #[serde(default)]
    players: Vec<Player>,
    position: Play,
}

#[derive(Deserialize)]
struct Player {
    id: Option<String>,
    name: Option<String>,
    #[serde(rename = "oldR")]
    rating: Option<Value>,
}

#[derive(Deserialize)]
struct Play {
    size: Option<Value>,
    #[serde(rename = "startPos")]
    start: Option<String>,
    moves: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    /// A square, or `-` for a pass.
    #[serde(rename = "m")]
    played: Option<String>,
    #[serde(rename = "s")]
    status: Option<String>,
}

/// Whether JSON is of this site, and not a match's results.
pub fn is_record(json: &str) -> bool {
    json.contains("\"position\"") && json.contains("\"moves\"") && !json.contains("\"version\"")
}

/// The objects of a file, alone, in a list, or one after another.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let (mut games, mut end) = (Vec::new(), 0);
    while let Some(gap) = text[end..].find('{').filter(|_| games.len() <= limits::GAMES.most) {
        let start = end + gap;
        let mut values =
            serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
        end =
            if let Some(Ok(_)) = values.next() { start + values.byte_offset() } else { text.len() };
        games.push(start..end);
    }
    games
}

/// A number may also be written as text.
fn number(value: Option<Value>) -> Option<f64> {
    let value = value?;
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

pub fn read(text: &str) -> Result<Unchecked, ParseError> {
    let record: Record = serde_json::from_str(text.trim_end_matches(is_filler))
        .map_err(|error| ParseError::of_json(text, &error))?;
    let kind = record.gtype.unwrap_or_default().trim().to_lowercase();
    if !kind.is_empty() && !kind.starts_with("reversi") && !kind.starts_with("othello") {
        return Err(ParseError::unsupported(
            0,
            format!("this Quest game is {kind:.24}, not Reversi"),
        ));
    }
    let Play { size, start, moves } = record.position;
    if let Some(size) = number(size).filter(|&size| size != 8.0) {
        return Err(ParseError::unsupported(0, Reason::UnsupportedBoard(format!("{size}x{size}"))));
    }
    let mut game = Game::new(Variant::default());
    if let Some(start) = start.filter(|start| !start.trim().is_empty()) {
        let unknown = |_| {
            ParseError::unsupported(0, format!("the start '{start:.24}' is not a list of moves"))
        };
        crate::move_list::play_on(&mut game, &start, 0).map_err(unknown)?;
    }
    for name in moves.iter().filter_map(|turn| turn.played.as_deref()) {
        let played = play_named(&mut game, if name == "-" { "pass" } else { name }, 0);
        played.map_err(|error| error.after(Tree::from_game(&game)))?;
    }
    let mut tree = Tree::from_game(&game);
    for (color, Player { id, name, rating }) in Color::BOTH.into_iter().zip(record.players) {
        tree.set_info(Info::player(color), &name.or(id).unwrap_or_default());
        tree.set_info(
            Info::rank(color),
            &number(rating).map(|it| format!("{it:.0}")).unwrap_or_default(),
        );
    }
    tree.set_info(Info::Date, &iso_date(&record.created.unwrap_or_default()));
    // A loss is that of the side to move.
    let loss = moves.iter().rev().find_map(|turn| turn.status.as_ref()?.strip_prefix("LOSE:"));
    let margin = loss.map(|cause| match cause {
        "RESIGN" => Margin::Resignation,
        "TIMEUP" => Margin::Time,
        _ => Margin::Forfeit,
    });
    let winner = game.position().to_move().opponent();
    tree.set_verdict(Verdict::of(&game).or(margin.map(|margin| Verdict::Win(winner, margin))));
    Ok(tree.into())
}
