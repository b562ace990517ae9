//! The JSON Lines that `heibai-engine match --out` writes, a game a line.

#![allow(missing_docs, reason = "docs/matches.md describes the fields")]

mod record;
mod tree;

use std::ops::Range;

use serde::Deserialize;

pub use self::record::{Fingerprint, GameRecord, Reason, Thinking, VERSION, Winner};
use crate::error::ParseError;
use crate::text::lines;
use crate::unchecked::Unchecked;
use crate::{Hints, limits};

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

pub(crate) fn is_line(line: &str) -> bool {
    let fields = line.trim_start().strip_prefix('{');
    fields.is_some_and(|fields| fields.trim_start().starts_with('"'))
}

/// Whether text starts as JSON does. The moves in an indented list must not pass for a typed one.
pub(crate) fn is_json(text: &str) -> bool {
    is_line(text.trim_start().trim_start_matches('['))
}

pub(crate) fn split(text: &str) -> Vec<Range<usize>> {
    let games = lines(text).skip_while(|(_, line)| !is_line(line));
    let games = games.filter(|(_, line)| line.contains(|c: char| c.is_alphanumeric() || c == '{'));
    games.map(|(start, line)| start..start + line.len()).take(limits::GAMES.most + 1).collect()
}

pub(crate) fn read(text: &str, hints: &Hints) -> Result<Unchecked, ParseError> {
    let json = text.trim_matches(crate::brackets::is_filler);
    let bad_json = |error| ParseError::of_json(json, &error);
    match serde_json::from_str::<Versioned>(json).map_err(bad_json)?.version {
        Some(..=VERSION) => {}
        Some(version) => {
            let cause = format!("the line has version {version}, and this program reads {VERSION}");
            return Err(ParseError::unsupported(0, cause));
        }
        None => return Err(ParseError::damaged(0, "not a match's game: it has no version")),
    }
    let record: GameRecord = serde_json::from_str(json).map_err(bad_json)?;
    Ok(record.tree_with(hints)?.into())
}
