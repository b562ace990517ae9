//! The invitation that a host sends to a friend, and how it is found in pasted text.

mod address;
mod code;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub use address::Address;
pub use code::Code;
pub(crate) use code::random_text;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
const QUOTES: [char; 9] = ['"', '\'', '`', '“', '”', '‘', '’', '「', '」'];
/// Words that people put before a code.
const LABELS: [&str; 7] = ["--code", "code", "邀请码", "邀請碼", "口令", "密码", "密碼"];

/// Why an address, a code or an invitation could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum InvitationError {
    #[error("expected an address such as 192.168.1.5:7361, [fd00::5]:7361 or example.org:7361")]
    NoAddress,
    #[error("the port must be a number up to 65535")]
    BadPort,
    #[error("the code is missing")]
    NoCode,
    #[error("a code is one line of at most 256 bytes")]
    BadCode,
}

/// An address and a code. As text it is one word: `192.168.1.5:7361#k7qm-2xfd-9wpa`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// Where the host listens.
    pub address: Address,
    /// What lets the guest in.
    pub code: Code,
}

impl Invitation {
    /// Finds the address in pasted text, and the code if it is there. Words around them, quotes,
    /// line breaks and full-width characters do no harm.
    pub fn find(text: &str) -> Result<(Address, Option<Code>), InvitationError> {
        let is_part = |c| {
            let c = narrow_char(c);
            c.is_ascii_alphanumeric() || ".。:[]%-_".contains(c)
        };
        let mut end = 0;
        let mut words = Vec::new();
        for piece in text.split_inclusive(|c| !is_part(c)) {
            let word = piece.trim_end_matches(|c| !is_part(c));
            words.extend((!word.is_empty()).then(|| (narrow(word), &text[end + word.len()..])));
            end += piece.len();
        }
        // The word before the code's mark outranks any other with a dot, such as `e.g.`.
        let has_mark = |rest: &str| rest.starts_with(['#', '＃']);
        words.sort_by_key(|(_, rest)| !has_mark(rest));
        let mut fault = InvitationError::NoAddress;
        for (word, rest) in &words {
            let word = word.trim_matches(['.', '。']);
            let word = word.strip_prefix(':').filter(|w| !w.starts_with(':')).unwrap_or(word);
            // A plain word is a host name only when nothing else can be meant.
            let stands_out = word.trim_end_matches(':').contains(['.', ':'])
                || has_mark(rest)
                || words.len() == 1;
            match word.parse::<Address>() {
                Ok(address) if stands_out && !word.bytes().all(|byte| byte.is_ascii_digit()) => {
                    return Ok((address, code_in(rest)?));
                }
                Err(InvitationError::BadPort) if stands_out => fault = InvitationError::BadPort,
                _ => {}
            }
        }
        Err(fault)
    }
}

/// The code in the text that follows an address.
fn code_in(rest: &str) -> Result<Option<Code>, InvitationError> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "%-_".contains(c);
    let narrowed = narrow(rest);
    if let Some(marked) = narrowed.trim_start().strip_prefix('#') {
        let word = marked.trim_start().split(|c| !is_part(c)).next().unwrap_or_default();
        return percent_decode_str(word).decode_utf8_lossy().parse().map(Some);
    }
    if let Some(random) = narrowed.split(|c| !is_part(c)).find_map(Code::retyped) {
        return Ok(Some(random));
    }
    let is_gap = |c: char| c.is_whitespace() || ",:=/，：".contains(c) || QUOTES.contains(&c);
    let rest = rest.trim_start_matches(is_gap);
    let after_label = LABELS.iter().find_map(|label| {
        let (head, tail) = rest.split_at_checked(label.len())?;
        (head.eq_ignore_ascii_case(label) && tail.starts_with(is_gap)).then_some(tail)
    });
    let line = after_label.unwrap_or(rest).trim_start_matches(is_gap).lines().next();
    line.map(|line| line.trim_end().trim_end_matches(QUOTES).parse()).transpose()
}

/// Turns the full-width forms that a Chinese keyboard types into ASCII.
fn narrow_char(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => c,
    }
}

fn narrow(text: &str) -> String {
    text.chars().map(narrow_char).collect()
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#{}", self.address, utf8_percent_encode(self.code.as_str(), ESCAPED))
    }
}

impl FromStr for Invitation {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, InvitationError> {
        let (address, code) = Self::find(text)?;
        Ok(Self { address, code: code.ok_or(InvitationError::NoCode)? })
    }
}
