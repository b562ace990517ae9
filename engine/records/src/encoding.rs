//! Turns a file's bytes into text, by its byte-order mark, by its declaration, or else by a guess.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use chardetng::EncodingDetector;
use encoding_rs::{BIG5, EUC_KR, GB18030, GBK, SHIFT_JIS, UTF_8};

use crate::{Error, ErrorKind, Located};

/// A guess looks at this many bytes, from the first that is not ASCII.
const SAMPLE: usize = 1 << 18;

/// A character encoding. It parses from its usual names, such as `GBK`, `Big5` or `Shift_JIS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::for_label(name.as_bytes()).ok_or_else(|| {
            let known = "UTF-8, GBK, Big5, Shift_JIS, EUC-KR or windows-1252";
            let reason = format!("expected an encoding such as {known}").into();
            Error::new(
                ErrorKind::Unsupported,
                Located { file: None, game: None, place: None, reason },
            )
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.name())
    }
}

impl Encoding {
    pub(crate) const UTF_8: Self = Self(UTF_8);

    /// The labels of the WHATWG standard, and some more that records use.
    fn for_label(label: &[u8]) -> Option<Self> {
        Some(Self(match label.to_ascii_lowercase().as_slice() {
            b"cp932" | b"shiftjis" => SHIFT_JIS,
            b"cp936" => GBK,
            b"cp949" | b"euckr" => EUC_KR,
            b"cp950" | b"big-5" => BIG5,
            label => encoding_rs::Encoding::for_label_no_replacement(label)?,
        }))
    }

    pub(crate) fn guess(bytes: &[u8]) -> Self {
        let end = bytes.len().min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE);
        let mut detector = EncodingDetector::new();
        detector.feed(&bytes[..end], false);
        Self(detector.guess(None, false))
    }

    pub(crate) fn text(self, bytes: &[u8]) -> String {
        self.0.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// The text, and whether the bytes were valid. A byte-order mark overrules the encoding.
    fn decode(self, bytes: &[u8]) -> (String, bool) {
        let bytes = without_trail_escapes(bytes, self.0);
        let (text, _, has_errors) = self.0.decode(&bytes);
        // Servers shorten a name by bytes, which can cut its last character before the `]`.
        let is_cut_only = || text.split('\u{fffd}').skip(1).all(|rest| rest.starts_with(']'));
        let is_valid = !has_errors || self.0 == UTF_8 && is_cut_only();
        (text.into_owned(), is_valid)
    }
}

/// The text with every line ending in `\n`, and the encoding if that was guessed. `None` if the
/// bytes are not text.
pub fn decode(bytes: Vec<u8>, named: Option<Encoding>) -> Option<(String, Option<Encoding>)> {
    let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| Encoding(encoding));
    let (mut text, guess) = match marked.or(named) {
        Some(encoding) => (encoding.decode(&bytes).0, None),
        // A program that converts a file to UTF-8 seldom updates its `CA`.
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(not_utf8) => decode_as_declared(not_utf8.as_bytes()),
        },
    };
    text.truncate(text.trim_end_matches('\0').len());
    (!text.contains('\0')).then(|| (unify_line_ends(text), guess))
}

/// Ends every line with `\n`, in place of `\r\n`, `\n\r` or `\r`.
pub fn unify_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut unified = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(end) = rest.bytes().position(|byte| matches!(byte, b'\r' | b'\n')) {
        unified.push_str(&rest[..end]);
        unified.push('\n');
        let is_pair = rest[end..].starts_with("\r\n") || rest[end..].starts_with("\n\r");
        rest = &rest[end + 1 + usize::from(is_pair)..];
    }
    unified + rest
}

/// Games that were joined into one file keep their own encodings. A part with no declaration, or
/// with one that its bytes do not fit, is guessed.
fn decode_as_declared(bytes: &[u8]) -> (String, Option<Encoding>) {
    let (mut text, mut guess) = (String::with_capacity(bytes.len()), None);
    let mut add = |part: &[u8], declared: Option<Encoding>| {
        text += &match declared.map(|encoding| encoding.decode(part)) {
            Some((decoded, true)) => decoded,
            _ => guess.get_or_insert_with(|| Encoding::guess(part)).decode(part).0,
        };
    };
    let (mut start, mut searched, mut declared) = (0, 0, None);
    for (at, encoding) in declarations(bytes) {
        if declared.is_some_and(|before| before != encoding)
            && let Some(root) = last_root(&bytes[searched..at])
        {
            add(&bytes[start..searched + root], declared);
            (start, declared) = (searched + root, None);
        }
        (searched, declared) = (at, declared.or(Some(encoding)));
    }
    add(&bytes[start..], declared);
    (text, guess)
}

fn last_root(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len())
        .rfind(|&at| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";"))
}

/// Each declaration of a known encoding, with its offset: SGF's `CA`, UGF's `Lang`, or XML's own.
fn declarations(bytes: &[u8]) -> impl Iterator<Item = (usize, Encoding)> {
    const LONGEST_LABEL: usize = 24;
    const STARTS: [&[u8]; 3] = [b"CA[", b"\nLang=", b" encoding=\""];
    (0..bytes.len()).filter_map(|at| {
        let rest = STARTS.iter().find_map(|start| bytes[at..].strip_prefix(*start))?;
        let length = rest.iter().take(LONGEST_LABEL).position(|byte| b"]\r\n\"".contains(byte))?;
        // Text in which the declaration could be found is not UTF-16.
        Some((at, Encoding(Encoding::for_label(&rest[..length])?.0.output_encoding())))
    })
}

/// A character's second byte may equal `\` or `]`. Decoding before parsing copes with that, unless
/// the writer knew only bytes and escaped those too. If every such byte is escaped, this undoes it.
fn without_trail_escapes<'a>(
    bytes: &'a [u8],
    encoding: &'static encoding_rs::Encoding,
) -> Cow<'a, [u8]> {
    let is_lead =
        |byte: u8| byte > 0x80 && !(encoding == SHIFT_JIS && (0xa0..0xe0).contains(&byte));
    if ![GBK, GB18030, BIG5, SHIFT_JIS].contains(&encoding) {
        return bytes.into();
    }
    let mut plain = Vec::with_capacity(bytes.len());
    let mut rest = bytes;
    loop {
        rest = match *rest {
            [lead, b'\\', escaped @ (b'\\' | b']'), ref after @ ..]
                if is_lead(lead) && (escaped == b'\\' || !follows_value(after)) =>
            {
                plain.extend([lead, escaped]);
                after
            }
            [lead, b'\\' | b']', ..] if is_lead(lead) => return bytes.into(),
            [lead, trail, ref after @ ..] if is_lead(lead) => {
                plain.extend([lead, trail]);
                after
            }
            [single, ref after @ ..] => {
                plain.push(single);
                after
            }
            [] => return plain.into(),
        };
    }
}

/// Whether SGF's structure goes on here, as it would after a value's closing bracket.
fn follows_value(after: &[u8]) -> bool {
    let next = after.trim_ascii_start().iter().find(|byte| !byte.is_ascii_alphabetic());
    next.is_none_or(|byte| b";()[".contains(byte))
}
