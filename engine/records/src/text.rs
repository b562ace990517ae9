//! Reads a person's text file, however their editor saved it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const LIMIT_MIB: u64 = 64;
const LIMIT: u64 = LIMIT_MIB << 20;

/// A file that could not be read. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {name}: {cause}")]
pub struct ReadError {
    name: String,
    cause: io::Error,
}

/// Reads a file of positions or moves, or standard input for `-`. The limit is 64 MiB.
///
/// UTF-8, UTF-16 and legacy encodings are told apart by content. In the result every line ends in
/// `\n`, invisible marks are gone, and full-width letters and typographic spaces and dashes are
/// ASCII. That suits notation, and not prose that must be kept as it was written.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".to_owned(), read_within_limit(io::stdin().lock()))
    } else {
        (path.display().to_string(), read_file(path))
    };
    let text = bytes.and_then(|bytes| decode(&bytes));
    text.map(|text| normalize(&text)).map_err(|cause| ReadError { name, cause })
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > LIMIT { Err(too_large()) } else { read_within_limit(file) }
}

fn read_within_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = source.take(LIMIT + 1).read_to_end(&mut bytes)?;
    if length as u64 > LIMIT { Err(too_large()) } else { Ok(bytes) }
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {LIMIT_MIB} MiB"))
}

fn decode(bytes: &[u8]) -> io::Result<String> {
    // `decode` lets a byte-order mark overrule the guess.
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    let text = text.trim_end_matches('\0');
    if text.contains('\0') {
        return Err(io::Error::other("it is not a text file"));
    }
    Ok(text.to_owned())
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 1 << 16;
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    // Notation is ASCII, so in UTF-16 every other byte is zero.
    let zeros_from = |start| sample.iter().skip(start).step_by(2).filter(|&&b| b == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        (even, odd) if odd > 4 * even && odd > sample.len() / 8 => return UTF_16LE,
        (even, odd) if even > 4 * odd && even > sample.len() / 8 => return UTF_16BE,
        _ => {}
    }
    let Err(not_utf8) = str::from_utf8(bytes) else { return UTF_8 };
    // No-break spaces and dashes alone give the detector too little to go on.
    if bytes.iter().all(|byte| matches!(byte, 0..=0x7f | 0x96 | 0xa0)) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(&bytes[..bytes.len().min(not_utf8.valid_up_to() + SAMPLE)], false);
    detector.guess(None, false)
}

fn normalize(text: &str) -> String {
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// The character as a plain keyboard would have typed it, or `None` for an invisible mark.
fn plain(character: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    const END_OF_DOS_FILE: char = '\u{1a}';
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | END_OF_DOS_FILE => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET),
        '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
        '、' => Some(','),
        other if other.is_whitespace() && !other.is_ascii() => Some(' '),
        other => Some(other),
    }
}
