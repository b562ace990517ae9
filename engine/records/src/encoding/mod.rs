//! Turns a file's bytes into text, whatever it was saved as and whatever it claims to be.

mod names;

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How many bytes a guess looks at.
const SAMPLE: usize = 1 << 16;
/// With so many bytes outside ASCII, the detector is surer than a declaration.
const CONVINCING: usize = 200;

/// The text, with every line ending in `\n`. `None` if the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Option<String> {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let mut text = match marked.filter(|&marked| marked != UTF_8).or_else(|| unmarked_utf16(&bytes))
    {
        Some(utf16) => utf16.decode(&bytes).0.into_owned(),
        None => match String::from_utf8(bytes) {
            Ok(text) if marked.is_some() || !is_utf8_by_chance(&text) => text,
            Ok(text) => decode_legacy(text.as_bytes()),
            Err(not_utf8) => decode_legacy(not_utf8.as_bytes()),
        },
    };
    text.truncate(text.trim_end_matches('\0').len());
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    (!text.contains('\0')).then(|| unify_line_ends(text))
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

/// Notation is ASCII, so in UTF-16 every other byte is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let zeros_from = |start| sample.iter().skip(start).step_by(2).filter(|&&b| b == 0).count();
    match (zeros_from(0), zeros_from(1)) {
        (even, odd) if odd > 4 * even && odd > sample.len() / 8 => Some(UTF_16LE),
        (even, odd) if even > 4 * odd && even > sample.len() / 8 => Some(UTF_16BE),
        _ => None,
    }
}

/// A short name in a declared double-byte encoding can be valid UTF-8 too, but then only of two-byte
/// characters, and not of the accented letters that UTF-8 mostly uses those for.
fn is_utf8_by_chance(text: &str) -> bool {
    let is_odd = |character| ('\u{180}'..'\u{800}').contains(&character);
    !text.is_ascii()
        && text.chars().all(|character| character < '\u{800}')
        && text.chars().any(is_odd)
        && declarations(text.as_bytes()).next().is_some_and(|(_, found)| is_east_asian(found))
}

/// Games that were joined into one file keep their own encodings.
fn decode_legacy(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    let (mut start, mut searched, mut declared) = (0, 0, None);
    for (at, encoding) in declarations(bytes) {
        if declared.is_some_and(|before| before != encoding)
            && let Some(root) = last_root(&bytes[searched..at])
        {
            text += &decode_part(&bytes[start..searched + root], declared);
            (start, declared) = (searched + root, None);
        }
        (searched, declared) = (at, declared.or(Some(encoding)));
    }
    text + &decode_part(&bytes[start..], declared)
}

fn last_root(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len())
        .rfind(|&at| bytes[at] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";"))
}

/// Each of SGF's `CA` properties that names a known encoding, with its offset.
fn declarations(bytes: &[u8]) -> impl Iterator<Item = (usize, &'static Encoding)> {
    const LONGEST_LABEL: usize = 24;
    let starts = bytes.windows(3).enumerate().filter(|(_, window)| window == b"CA[");
    starts.filter_map(|(at, _)| {
        let label = bytes[at + 3..].iter().take(LONGEST_LABEL).take_while(|&&byte| byte != b']');
        let encoding = match label.map(u8::to_ascii_lowercase).collect::<Vec<_>>().as_slice() {
            b"cp932" | b"shiftjis" => SHIFT_JIS,
            b"cp936" => GBK,
            b"cp949" | b"euckr" => EUC_KR,
            b"cp950" | b"big-5" => BIG5,
            label => Encoding::for_label_no_replacement(label)?,
        };
        // Text in which the declaration could be found is not UTF-16.
        Some((at, encoding.output_encoding()))
    })
}

fn decode_part(bytes: &[u8], declared: Option<&'static Encoding>) -> String {
    let encoding = choose(bytes, declared);
    encoding.decode_with_bom_removal(&without_trail_escapes(bytes, encoding)).0.into_owned()
}

fn choose(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    let is_clean = |encoding: &'static Encoding| {
        !encoding.decode_without_bom_handling(&without_trail_escapes(bytes, encoding)).1
    };
    if is_nearly_utf8(bytes) {
        return UTF_8;
    }
    // No-break spaces and dashes alone give the detector too little to go on.
    if bytes.iter().all(|byte| matches!(byte, 0..=0x7f | 0x96 | 0xa0)) && declared.is_none() {
        return WINDOWS_1252;
    }
    let sample = telling_sample(bytes);
    let mut detector = EncodingDetector::new();
    detector.feed(&sample, false);
    let detected = detector.guess(None, false);
    let high = sample.iter().filter(|byte| !byte.is_ascii()).count();
    let of_names = (high < CONVINCING).then(|| names::better_guess(&sample, detected)).flatten();
    let detected = of_names.unwrap_or(detected);
    let Some(declared) = declared.filter(|&declared| is_clean(declared)) else { return detected };
    let paired =
        sample.windows(2).filter(|pair| !pair[0].is_ascii() && !pair[1].is_ascii()).count();
    // Latin-1 is SGF's default, which programs declare over any bytes at all.
    let is_overruled = if declared.is_single_byte() {
        declared == WINDOWS_1252 && (3 * paired >= high || of_names.is_some())
    } else {
        high >= CONVINCING
    };
    if is_overruled && is_east_asian(detected) && is_clean(detected) { detected } else { declared }
}

/// The words that have bytes outside ASCII. A record is mostly moves, which tell nothing.
fn telling_sample(bytes: &[u8]) -> Vec<u8> {
    let words = bytes.split_inclusive(|byte| b"\n; ".contains(byte));
    words.filter(|word| !word.is_ascii()).flatten().copied().take(SAMPLE).collect()
}

/// Servers cut names short in the middle of a character.
fn is_nearly_utf8(bytes: &[u8]) -> bool {
    let (mut wide, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().bytes().filter(|&byte| byte >= 0xe0).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    wide > 2 * broken
}

fn is_east_asian(encoding: &'static Encoding) -> bool {
    [GBK, GB18030, BIG5, SHIFT_JIS, EUC_JP, EUC_KR].contains(&encoding)
}

/// A character's second byte may equal `\` or `]`. Decoding before parsing copes with that, unless
/// the writer knew only bytes and escaped those too. If every such byte is escaped, this undoes it.
fn without_trail_escapes<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, [u8]> {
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
