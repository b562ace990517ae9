//! The file formats, and how each is known by its name or its content.

use std::fmt;
use std::path::Path;

use heibai_rules::GameKind;

use crate::go::{gib, ngf, ugf};
use crate::gomoku::{piskvork, rif, yixin};
use crate::reversi::{diagram, obf, quest};
use crate::text::normalize;
use crate::{brackets, match_results, pgn};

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
    /// Tygem's Go games. They are only read, as are all the formats below.
    Gib,
    /// WBaduk's Go games.
    Ngf,
    /// Pandanet's Go games, UGF and UGI.
    Ugf,
    /// Reversi or Gomoku moves after tags.
    Pgn,
    /// Othello Quest's JSON.
    OthelloQuest,
    /// RenjuNet's database.
    Rif,
    /// RenLib's libraries.
    RenLib,
    /// The binary Gomoku positions that Yixin opens.
    Pos,
    /// The Gomoku positions that Yixin saves.
    Sav,
    /// Piskvork's Gomoku games in Gomotur's format.
    Rec,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Sgf,
        Self::Ggf,
        Self::MoveList,
        Self::Obf,
        Self::Psq,
        Self::Wthor,
        Self::Match,
        Self::Gib,
        Self::Ngf,
        Self::Ugf,
        Self::Pgn,
        Self::OthelloQuest,
        Self::Rif,
        Self::RenLib,
        Self::Pos,
        Self::Sav,
        Self::Rec,
    ];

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
            Self::Gib => "gib",
            Self::Ngf => "ngf",
            Self::Ugf => "ugf",
            Self::Pgn => "pgn",
            Self::OthelloQuest => "json",
            Self::Rif => "rif",
            Self::RenLib => "lib",
            Self::Pos => "pos",
            Self::Sav => "sav",
            Self::Rec => "rec",
        }
    }

    /// The format with this extension, in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let extension = if extension.eq_ignore_ascii_case("ugi") { "ugf" } else { extension };
        Self::ALL.iter().copied().find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// The format that a file of this name should have.
    pub fn from_path(path: &Path) -> Option<Self> {
        Self::from_extension(path.extension()?.to_str()?)
    }

    /// Whether it can hold this game at all.
    pub fn holds(self, game: GameKind) -> bool {
        match self {
            Self::Sgf | Self::MoveList | Self::Match | Self::Pgn => true,
            Self::Ggf | Self::Obf | Self::Wthor | Self::OthelloQuest => game == GameKind::Reversi,
            Self::Psq | Self::Rif | Self::RenLib | Self::Pos | Self::Sav | Self::Rec => {
                game == GameKind::Gomoku
            }
            Self::Gib | Self::Ngf | Self::Ugf => game == GameKind::Go,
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
        type Test = fn(&str) -> bool;
        let by_a_line: [(Test, _); 6] = [
            (piskvork::is_header, Self::Psq),
            (gib::is_header, Self::Gib),
            (ugf::is_header, Self::Ugf),
            (ngf::is_move, Self::Ngf),
            (rif::is_database, Self::Rif),
            (pgn::is_tag, Self::Pgn),
        ];
        let is_json = match_results::is_json(&before_game) || lines().any(match_results::is_line);
        if quest::is_record(&before_game) || is_json && quest::is_record(&head(text)) {
            Self::OthelloQuest
        } else if is_json {
            Self::Match
        } else if let Some(&(_, format)) = by_a_line.iter().find(|(fits, _)| lines().any(fits)) {
            format
        } else if let Some(start) = game {
            if is_ggf(&head(&text[start..])) { Self::Ggf } else { Self::Sgf }
        } else if before_game.lines().any(obf::is_board)
            || obf::is_board(&before_game)
            || diagram::is_diagram(&before_game)
        {
            Self::Obf
        } else if yixin::is_sav(&before_game) {
            Self::Sav
        } else if piskvork::is_rec(&before_game) {
            Self::Rec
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
            Self::Gib => "GIB",
            Self::Ngf => "NGF",
            Self::Ugf => "UGF",
            Self::Pgn => "PGN",
            Self::OthelloQuest => "Othello Quest's JSON",
            Self::Rif => "RIF",
            Self::RenLib => "a RenLib library",
            Self::Pos => "POS",
            Self::Sav => "SAV",
            Self::Rec => "REC",
        })
    }
}
