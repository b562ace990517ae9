//! Finds the end of a value, also where a server left a `]` in a name or a comment unescaped.

use crate::brackets::is_filler;

/// The properties that hold what people type.
const TEXTS: [&str; 18] = [
    "C", "GC", "N", "PB", "PW", "BR", "WR", "BT", "WT", "GN", "EV", "RO", "PC", "US", "SO", "AN",
    "CP", "ON",
];

/// The offset of the `]` that closes the value whose `[` is at `open`.
pub fn end(text: &str, open: usize) -> Option<usize> {
    let before = text[..open].trim_end_matches(' ');
    let is_text = || {
        TEXTS.contains(&&before[before.trim_end_matches(|c: char| c.is_ascii_uppercase()).len()..])
    };
    // The brackets that the value itself has opened, as in `Black [2k]`.
    let mut depth = 0_usize;
    let mut bytes = (open + 1..).zip(text.as_bytes()[open + 1..].iter().copied());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if bytes.next()?.1 == b']' => depth = depth.saturating_sub(1),
            b'[' => depth += 1,
            b']' if closes(&text[at + 1..], depth > 0) || !is_text() => return Some(at),
            b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Whether a `]` ends its value, by what follows it up to the next bracket. It does in all valid SGF.
fn closes(after: &str, has_open_bracket: bool) -> bool {
    let Some(next) = after.bytes().position(|byte| matches!(byte, b'[' | b']')) else {
        return true;
    };
    let gap = &after[..next];
    if after[next..].starts_with(']') {
        return !has_open_bracket && gap.trim_start().starts_with(')');
    }
    if !has_open_bracket {
        return true;
    }
    let named = gap.trim_end_matches(is_filler);
    let before_name = named.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let name = &named[before_name.len()..];
    let is_name = name.len() <= 2 && !name.contains(char::is_lowercase) || named.len() == gap.len();
    let only_structure = before_name
        .replace(r"\r", "")
        .replace(r"\n", "")
        .chars()
        .all(|c| is_filler(c) || ";()".contains(c));
    is_name && (only_structure || before_name.trim_end().ends_with(';'))
}
