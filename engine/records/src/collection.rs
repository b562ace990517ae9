//! The games of one file, indexed when it is opened and parsed one at a time.

use std::ops::Range;
use std::path::Path;

use heibai_rules::Variant;

use crate::encoding::{decode, unify_line_ends};
use crate::error::ParseError;
use crate::text::{name_of, normalize, read_bytes};
use crate::unchecked::Unchecked;
use crate::{Encoding, Error, ErrorKind, Format, Hints, Located, Place, Reason, Summary, Tree};
use crate::{brackets, ggf, limits, match_results, move_list, obf, psq, sgf, wthor};

/// A file of one or more games, in any format.
///
/// It keeps the text and where each game is, so its memory is about the file's size however many
/// games there are. A game that cannot be read does not stop the others.
#[derive(Debug)]
pub struct Collection {
    name: Option<String>,
    format: Format,
    hints: Hints,
    content: Content,
    entries: Vec<Entry>,
    guessed_encoding: Option<Encoding>,
}

#[derive(Debug)]
enum Content {
    Text(String),
    Wthor(wthor::Base),
}

/// Where a game is.
#[derive(Debug)]
struct Entry {
    range: Range<usize>,
    place: LineColumn,
}

#[derive(Clone, Copy, Debug)]
struct LineColumn {
    line: u32,
    column: u32,
}

impl LineColumn {
    fn after(self, text: &str) -> Self {
        let line = self.line + text.bytes().filter(|&byte| byte == b'\n').count() as u32;
        match text.rsplit_once('\n') {
            Some((_, last)) => Self { line, column: 1 + last.chars().count() as u32 },
            None => Self { line, column: self.column + text.chars().count() as u32 },
        }
    }
}

impl Collection {
    /// Opens a file of up to 64 MiB, or standard input for `-`. Its content tells its format.
    pub fn open(path: &Path, hints: &Hints) -> Result<Self, Error> {
        let bytes =
            read_bytes(path).map_err(|cause| refusal(None, ErrorKind::Unreadable, cause))?;
        Self::read(bytes, Some(path), hints)
    }

    /// Opens a file's content.
    pub fn from_bytes(bytes: Vec<u8>, hints: &Hints) -> Result<Self, Error> {
        Self::read(bytes, None, hints)
    }

    /// Opens text from the clipboard: a record, a position or a move list. Moves or a FEN that are
    /// not Reversi's are taken to be of the variant that is `open`.
    pub fn from_pasted(text: &str, open: Variant) -> Result<Self, Error> {
        let read = |hints| Self::from_bytes(text.into(), &hints);
        match read(Hints::default()) {
            Ok(found) if found.format != Format::MoveList || found.game(0).is_ok() => Ok(found),
            _ => read(open.into()),
        }
    }

    pub(crate) fn from_sgf(text: &str) -> Result<Self, Error> {
        if text.len() > limits::FILE.most {
            return Err(refusal(None, ErrorKind::Unreadable, Reason::FILE_TOO_LARGE));
        }
        if text.contains('\0') {
            return Err(refusal(None, ErrorKind::Unreadable, "it is not text"));
        }
        Self::of_text(unify_line_ends(text.to_owned()), Format::Sgf, None, &Hints::default())
    }

    /// How many games it has, those that cannot be read included. Never 0.
    #[allow(clippy::len_without_is_empty, reason = "it never is")]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The format that it was found to have.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The encoding in which it was read, if that is only a guess. [`Hints::encoding`] corrects it.
    pub fn guessed_encoding(&self) -> Option<Encoding> {
        self.guessed_encoding
    }

    /// Whether the file holds more than its games do: a heading, a remark, fields that are not
    /// read, or bytes that are no character. Writing the games over it would lose that.
    pub fn has_more_than_games(&self) -> bool {
        let Content::Text(text) = &self.content else { return true };
        let games = || self.entries.iter().map(|entry| &entry.range);
        let starts = games().map(|game| game.start).chain([text.len()]);
        let mut gaps = [0].into_iter().chain(games().map(|game| game.end)).zip(starts);
        let has_remark = |game: &str| match self.format {
            Format::Sgf | Format::Ggf => brackets::has_text_after(game, self.format == Format::Sgf),
            Format::MoveList => move_list::has_remark(game),
            Format::Obf | Format::Psq => false,
            Format::Match | Format::Wthor => true,
        };
        text.contains(char::REPLACEMENT_CHARACTER)
            || gaps.any(|(from, to)| !text[from..to].chars().all(brackets::is_filler))
            || games().any(|game| has_remark(&text[game.clone()]))
    }

    /// Reads a game, counted from 0, and checks its moves.
    pub fn game(&self, index: usize) -> Result<Tree, Error> {
        self.game_with_warnings(index).map(|(tree, _)| tree)
    }

    /// Reads a game with its warnings, such as a move against the ko rule, or unknown rules.
    pub fn game_with_warnings(&self, index: usize) -> Result<(Tree, Vec<Error>), Error> {
        let unchecked =
            self.unchecked(index)?.check().map_err(|error| self.locate(index, &error))?;
        let warnings = unchecked.warnings.iter().map(|error| self.locate(index, error)).collect();
        Ok((unchecked.tree, warnings))
    }

    /// A game's line in a list. It is quicker than [`Collection::game`], which may still refuse a
    /// move of that game.
    pub fn summary(&self, index: usize) -> Result<Summary, Error> {
        Ok(Summary::of(&self.unchecked(index)?.tree))
    }

    fn read(bytes: Vec<u8>, path: Option<&Path>, hints: &Hints) -> Result<Self, Error> {
        let name = path.map(name_of);
        if bytes.len() > limits::FILE.most {
            return Err(refusal(name.as_deref(), ErrorKind::Unreadable, Reason::FILE_TOO_LARGE));
        }
        if wthor::is_base(&bytes) {
            let base = wthor::Base::new(bytes, path.and_then(Path::parent))
                .map_err(|error| refusal(name.as_deref(), error.kind, error.cause))?;
            let games = base.split();
            return Self::new(name, Format::Wthor, hints, Content::Wthor(base), games);
        }
        let Some((text, guessed_encoding)) = decode(bytes, hints.encoding) else {
            return Err(refusal(name.as_deref(), ErrorKind::Unreadable, Reason::NotText));
        };
        let format = Format::of_text(&text);
        Ok(Self { guessed_encoding, ..Self::of_text(text, format, name, hints)? })
    }

    fn of_text(
        mut text: String,
        format: Format,
        name: Option<String>,
        hints: &Hints,
    ) -> Result<Self, Error> {
        if matches!(format, Format::MoveList | Format::Obf) && !text.is_ascii() {
            text = normalize(&text);
        }
        let games = match format {
            Format::Sgf | Format::Ggf => brackets::split(&text, format == Format::Sgf),
            Format::Obf => obf::split(&text),
            Format::Psq => psq::split(&text),
            Format::Match => match_results::split(&text),
            Format::MoveList | Format::Wthor => move_list::split(&text, hints),
        };
        let collection = Self::new(name, format, hints, Content::Text(text), games)?;
        collection.refuse_if_ambiguous()?;
        Ok(collection)
    }

    fn new(
        name: Option<String>,
        format: Format,
        hints: &Hints,
        content: Content,
        games: Vec<Range<usize>>,
    ) -> Result<Self, Error> {
        if games.is_empty() {
            let cause = match format {
                Format::Match => {
                    "no game found: a match's results have one JSON object a line".into()
                }
                _ => Reason::NoGame,
            };
            return Err(refusal(name.as_deref(), ErrorKind::Unreadable, cause));
        }
        if games.len() > limits::GAMES.most {
            return Err(refusal(name.as_deref(), ErrorKind::Unreadable, limits::GAMES));
        }
        let (mut place, mut counted) = (LineColumn { line: 1, column: 1 }, 0);
        let entry = |range: Range<usize>| {
            if let Content::Text(text) = &content {
                (place, counted) = (place.after(&text[counted..range.start]), range.start);
            }
            Entry { range, place }
        };
        let entries = games.into_iter().map(entry).collect();
        Ok(Self { name, format, hints: hints.clone(), content, entries, guessed_encoding: None })
    }

    /// A file of another game's move lists gets one error that asks for `--game`, not one for each
    /// line.
    fn refuse_if_ambiguous(&self) -> Result<(), Error> {
        const SAMPLE: usize = 20;
        if self.format != Format::MoveList {
            return Ok(());
        }
        let ambiguity =
            |index| self.unchecked(index).err().filter(|e| e.kind() == ErrorKind::Ambiguous);
        let errors: Option<Vec<_>> = (0..self.len().min(SAMPLE)).map(ambiguity).collect();
        errors.and_then(|errors| errors.into_iter().next()).map_or(Ok(()), Err)
    }

    fn unchecked(&self, index: usize) -> Result<Unchecked, Error> {
        let Some(Entry { range, .. }) = self.entries.get(index) else {
            let cause =
                format!("it has no game {}: the last is {}", index.saturating_add(1), self.len());
            return Err(refusal(self.name.as_deref(), ErrorKind::Unreadable, cause));
        };
        let unchecked = match &self.content {
            Content::Wthor(base) => base.read(range.clone()),
            Content::Text(text) => {
                let text = &text[range.clone()];
                match self.format {
                    Format::Sgf => sgf::read(text, &self.hints),
                    _ if text.len() > limits::PLAIN_GAME.most => {
                        Err(ParseError::damaged(0, limits::PLAIN_GAME))
                    }
                    Format::Ggf => ggf::read(text),
                    Format::Obf => obf::read(text),
                    Format::Psq => psq::read(text, &self.hints),
                    Format::Match => match_results::read(text, &self.hints),
                    Format::MoveList | Format::Wthor => move_list::read(text, &self.hints),
                }
            }
        };
        unchecked.map_err(|error| self.locate(index, &error))
    }

    fn locate(&self, index: usize, error: &ParseError) -> Error {
        let Entry { range, place } = &self.entries[index];
        let at = range.start + error.at;
        let place = match &self.content {
            Content::Text(text) => {
                let LineColumn { line, column } =
                    place.after(&text[range.start..text.floor_char_boundary(at)]);
                Place::Text { line, column }
            }
            Content::Wthor(_) => Place::Byte(at),
        };
        let (file, game) = (self.name.clone(), (self.len() > 1).then_some(index + 1));
        Error::new(
            error.kind,
            Located { file, game, place: Some(place), reason: error.cause.clone() },
        )
    }
}

fn refusal(file: Option<&str>, kind: ErrorKind, cause: impl Into<Reason>) -> Error {
    Error::new(
        kind,
        Located { file: file.map(str::to_owned), game: None, place: None, reason: cause.into() },
    )
}
