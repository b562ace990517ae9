//! Reads a person's text file, however their editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use crate::encoding::decode;
use crate::{Encoding, Reason, limits};

/// A file that could not be read. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
pub struct ReadError {
    name: String,
    cause: io::Error,
}

impl From<ReadError> for Reason {
    fn from(ReadError { name, cause }: ReadError) -> Self {
        Self::CannotRead { name, reason: Box::new((&cause).into()) }
    }
}

/// Reads a file of positions or moves, or standard input for `-`. The limit is 64 MiB.
///
/// A file that is not UTF-8 and has no byte-order mark is read in a guessed encoding. In the result
/// every line ends in `\n`, invisible marks are gone, and full-width letters and typographic spaces
/// and dashes are ASCII. That suits notation, and not prose that must be kept as it was written.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    read_text_as(path, None).map(|(text, _)| text)
}

/// As [`read_text`], in an encoding if one is given. It also returns the encoding that it guessed.
pub fn read_text_as(
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<(String, Option<Encoding>), ReadError> {
    read_verbatim(path, encoding).map(|(text, guess)| (normalize(&text), guess))
}

/// As [`read_text_as`], but with every character kept as it was written.
pub fn read_verbatim(
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<(String, Option<Encoding>), ReadError> {
    decode(read_bytes(path)?, encoding).ok_or_else(|| ReadError {
        name: name_of(path),
        cause: io::Error::other("it is not a text file"),
    })
}

/// Reads a file, or standard input for `-`, up to the limit.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    let bytes = if path == Path::new("-") {
        read_within_limit(io::stdin().lock(), 0)
    } else {
        read_file(path)
    };
    bytes.map_err(|cause| ReadError { name: name_of(path), cause })
}

pub(crate) fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    read_within_limit(file, length)
}

/// A pipe or a device has more than its stated length, and may have no end.
fn read_within_limit(source: impl Read, stated_length: usize) -> io::Result<Vec<u8>> {
    let check = |length| match length > limits::FILE.most {
        true => Err(io::Error::other(Reason::FILE_TOO_LARGE)),
        false => Ok(length),
    };
    let mut bytes = Vec::with_capacity(check(stated_length)?);
    check(source.take(limits::FILE.most as u64 + 1).read_to_end(&mut bytes)?)?;
    Ok(bytes)
}

/// Replaces full-width and typographic characters by ASCII, and drops invisible marks.
pub(crate) fn normalize(text: &str) -> String {
    text.chars().filter_map(plain).collect()
}

/// Each line without its end, and the offset at which it starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len() + 1);
        Some((start, line))
    })
}

/// The parts of a text that each run from a header line to the next.
pub(crate) fn sections(text: &str, is_header: fn(&str) -> bool) -> Vec<Range<usize>> {
    let headers = lines(text).filter(|(_, line)| is_header(line)).map(|(start, _)| start);
    let bounds: Vec<_> = headers.take(limits::GAMES.most + 1).chain([text.len()]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// A date that starts with its year, such as `2024.3.2` or `20240302`, as `2024-03-02`. It ends
/// where the text stops giving a valid month or day, and other text is returned as it is.
pub(crate) fn iso_date(text: &str) -> String {
    let numbers: Vec<_> = text
        .split(|c: char| !c.is_ascii_digit() && c != '?')
        .filter(|it| !it.is_empty())
        .take(3)
        .collect();
    let parts = match numbers[..] {
        [date, ..] if date.len() == 8 => vec![&date[..4], &date[4..6], &date[6..]],
        [year, ..] if year.len() == 4 => numbers,
        _ => return text.trim().to_owned(),
    };
    let valid =
        |(part, most): (&str, u16)| part.parse().ok().filter(|number| (1..=most).contains(number));
    let parts = parts.into_iter().zip([9999, 12, 31]).map_while(valid);
    parts.map(|number| format!("{number:02}")).collect::<Vec<_>>().join("-")
}

/// The character's ASCII equivalent, the character itself, or `None` for an invisible mark.
fn plain(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    const END_OF_DOS_FILE: char = '\u{1a}';
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | END_OF_DOS_FILE => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET),
        '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
        '、' => Some(','),
        '。' => Some('.'),
        other if other.is_whitespace() && !other.is_ascii() => Some(' '),
        other => Some(other),
    }
}
