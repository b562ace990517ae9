//! The file formats, and how each is known by its name or its content.

use std::fmt;
use std::path::Path;

use heibai_rules::GameKind;

use crate::text::normalize;
use crate::{brackets, match_results, obf, psq};

/// A way of keeping games in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The Smart Game Format, which holds everything that a tree does.
    Sgf,
    /// The Generic Game Format of Othello servers.
    Ggf,
    /// Plain moves, such as a Reversi transcript.
    MoveList,
    /// Reversi positions.
    Obf,
    /// Piskvork's Gomoku games.
    Psq,
    /// The French Othello federation's base. It is only read.
    Wthor,
    /// A match's JSON Lines. They are only read.
    Match,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Sgf, Self::Ggf, Self::MoveList, Self::Obf, Self::Psq, Self::Wthor, Self::Match];

    /// The formats that can be written.
    pub const WRITABLE: &[Self] = &[Self::Sgf, Self::Ggf, Self::MoveList, Self::Obf, Self::Psq];

    /// The usual extension of its files, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Ggf => "ggf",
            Self::MoveList => "txt",
            Self::Obf => "obf",
            Self::Psq => "psq",
            Self::Wthor => "wtb",
            Self::Match => "jsonl",
        }
    }

    /// The format with this extension, in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// The format that a file of this name should have.
    pub fn from_path(path: &Path) -> Option<Self> {
        Self::from_extension(path.extension()?.to_str()?)
    }

    /// Whether it can hold this game at all.
    pub fn holds(self, game: GameKind) -> bool {
        match self {
            Self::Sgf | Self::MoveList | Self::Match => true,
            Self::Ggf | Self::Obf | Self::Wthor => game == GameKind::Reversi,
            Self::Psq => game == GameKind::Gomoku,
        }
    }

    /// The format of some text. What is nothing else may be a move list.
    pub(crate) fn of_text(text: &str) -> Self {
        /// So many lines may stand before the first game of a format that goes by lines.
        const HEADING: usize = 50;
        const SAMPLE: usize = 1 << 16;
        let head = |text: &str| text[..text.floor_char_boundary(SAMPLE)].to_owned();
        let game = brackets::first_game(text);
        // A name in a match's line may look like the start of SGF, but only after the line's own.
        let before_game = normalize(&head(&text[..game.unwrap_or(text.len())]));
        let lines = || before_game.lines().take(HEADING);
        if match_results::is_json(&before_game) || lines().any(match_results::is_line) {
            Self::Match
        } else if lines().any(psq::is_header) {
            Self::Psq
        } else if let Some(start) = game {
            if is_ggf(&head(&text[start..])) { Self::Ggf } else { Self::Sgf }
        } else if before_game.lines().any(obf::is_board) || obf::is_board(&before_game) {
            Self::Obf
        } else {
            Self::MoveList
        }
    }
}

/// GGF names its game where SGF numbers it, and has all its moves in one node.
fn is_ggf(game: &str) -> bool {
    let game = game.to_ascii_uppercase();
    let mut properties = game.split(']').filter_map(|property| property.split_once('['));
    let mut is_ggf = false;
    for (index, (name, value)) in properties.by_ref().enumerate() {
        if index > 0 && name.contains([';', '(']) {
            return is_ggf && name.contains(')');
        }
        match name.trim_matches(|c: char| !c.is_ascii_alphabetic()) {
            "GM" if value.trim().starts_with(|c: char| c.is_ascii_digit()) => return false,
            "GM" => is_ggf = !value.trim().is_empty(),
            "BO" if value.trim().starts_with(|c: char| c.is_ascii_digit()) => return true,
            _ => {}
        }
    }
    is_ggf
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sgf => "SGF",
            Self::Ggf => "GGF",
            Self::MoveList => "a move list",
            Self::Obf => "OBF",
            Self::Psq => "PSQ",
            Self::Wthor => "WTHOR",
            Self::Match => "a match's results file",
        })
    }
}
