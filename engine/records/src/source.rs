//! A file's content in its format: how that is recognised, where its games are, and how each is read.

use std::ops::Range;
use std::path::Path;

use crate::encoding::decode;
use crate::error::ParseError;
use crate::go::{gib, ngf, ugf};
use crate::gomoku::{piskvork, renlib, rif, yixin};
use crate::reversi::{diagram, obf, quest, wthor};
use crate::text::normalize;
use crate::unchecked::Unchecked;
use crate::{Encoding, ErrorKind, Format, Hints, Reason};
use crate::{brackets, ggf, limits, match_results, move_list, pgn, sgf, unsupported};

#[derive(Debug)]
pub enum Source {
    Text(Format, String),
    /// Reversi boards in rows, which count as OBF.
    Diagrams(String),
    Rif(String, rif::Tables),
    Wthor(wthor::Base),
    RenLib(renlib::Library),
    Pos(Vec<u8>),
}

/// A source, and where each of its games is.
pub struct Indexed {
    pub source: Source,
    pub games: Vec<Range<usize>>,
    pub guessed_encoding: Option<Encoding>,
}

impl Indexed {
    /// The name helps only with the binary formats that have no signature.
    pub fn new(bytes: Vec<u8>, path: Option<&Path>, hints: &Hints) -> Result<Self, ParseError> {
        let unreadable =
            |cause| ParseError { kind: ErrorKind::Unreadable, ..ParseError::damaged(0, cause) };
        let (named_as, whole) = (path.and_then(Format::from_path), whole(bytes.len()));
        let (source, games, guessed_encoding) =
            if yixin::is_pos(&bytes, named_as == Some(Format::Pos)) {
                (Source::Pos(bytes), whole, None)
            } else if let Some(refusal) = unsupported::by_signature(&bytes) {
                return Err(unreadable(refusal));
            } else if renlib::is_library(&bytes, named_as == Some(Format::RenLib)) {
                let (library, guess) = renlib::Library::new(bytes, hints.encoding);
                (Source::RenLib(library), whole, guess)
            } else if wthor::is_base(&bytes) {
                let base = wthor::Base::new(bytes, path.and_then(Path::parent))?;
                let games = base.split();
                (Source::Wthor(base), games, None)
            } else {
                let (text, guessed_encoding) =
                    decode(bytes, hints.encoding).ok_or(unreadable(Reason::NotText))?;
                return Ok(Self {
                    guessed_encoding,
                    ..Self::of_text(Format::of_text(&text), text, hints)
                });
            };
        Ok(Self { source, games, guessed_encoding })
    }

    pub fn of_text(format: Format, mut text: String, hints: &Hints) -> Self {
        if matches!(format, Format::MoveList | Format::Obf) && !text.is_ascii() {
            text = normalize(&text);
        }
        let indexed = |games, source| Self { source, games, guessed_encoding: None };
        let games = match format {
            Format::Rif => {
                let (tables, games) = rif::index(&text);
                return indexed(games, Source::Rif(text, tables));
            }
            Format::Obf if diagram::is_diagram(&text) => {
                return indexed(diagram::split(&text), Source::Diagrams(text));
            }
            Format::Obf => obf::split(&text),
            Format::Sgf | Format::Ggf => brackets::split(&text, format == Format::Sgf),
            Format::Psq => piskvork::split(&text),
            Format::Match => match_results::split(&text),
            Format::Gib => gib::split(&text),
            Format::Ugf => ugf::split(&text),
            Format::Pgn => pgn::split(&text),
            Format::OthelloQuest => quest::split(&text),
            Format::Ngf | Format::Rec | Format::Sav => whole(text.len()),
            _ => move_list::split(&text, hints),
        };
        indexed(games, Source::Text(format, text))
    }
}

fn whole(length: usize) -> Vec<Range<usize>> {
    std::iter::once(0..length).collect()
}

impl Source {
    pub fn format(&self) -> Format {
        match self {
            &Self::Text(format, _) => format,
            Self::Diagrams(_) => Format::Obf,
            Self::Rif(..) => Format::Rif,
            Self::Wthor(_) => Format::Wthor,
            Self::RenLib(_) => Format::RenLib,
            Self::Pos(_) => Format::Pos,
        }
    }

    /// `None` for a binary format.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(_, text) | Self::Diagrams(text) | Self::Rif(text, _) => Some(text),
            Self::Wthor(_) | Self::RenLib(_) | Self::Pos(_) => None,
        }
    }

    pub fn read(&self, range: Range<usize>, hints: &Hints) -> Result<Unchecked, ParseError> {
        if !matches!(self.format(), Format::Sgf | Format::RenLib) {
            limits::PLAIN_GAME.check(range.len(), 0)?;
        }
        let text = self.text().map_or("", |text| &text[range.clone()]);
        match self {
            Self::Wthor(base) => base.read(range),
            Self::RenLib(library) => library.read(hints),
            Self::Pos(bytes) => yixin::read_pos(bytes, hints),
            Self::Rif(_, tables) => tables.read(text, hints),
            Self::Diagrams(_) => diagram::read(text),
            Self::Text(format, _) => match format {
                Format::Sgf => sgf::read(text, hints),
                Format::Ggf => ggf::read(text),
                Format::Obf => obf::read(text),
                Format::Psq => piskvork::read_psq(text, hints),
                Format::Rec => piskvork::read_rec(text, hints),
                Format::Sav => yixin::read_sav(text, hints),
                Format::Match => match_results::read(text, hints),
                Format::Gib => gib::read(text, hints),
                Format::Ngf => ngf::read(text, hints),
                Format::Ugf => ugf::read(text, hints),
                Format::Pgn => pgn::read(text, hints),
                Format::OthelloQuest => quest::read(text),
                _ => move_list::read(text, hints),
            },
        }
    }
}
