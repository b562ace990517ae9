//! The secret that lets a guest in.

use std::str::FromStr;
use std::{fmt, io};

use super::{InvitationError, narrow};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const GROUPS: usize = 3;
const GROUP: usize = 4;
const LONGEST: usize = 256;

/// A random code such as `k7qm-2xfd-9wpa`, or any text that the host chose.
///
/// A chosen code must match exactly. A random one reads the same in either case, with spaces for
/// its dashes, and with `o` for `0` or `l` for `1`.
#[derive(Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// Draws 60 bits from the system.
    pub fn random() -> io::Result<Self> {
        let letters = random_text(GROUPS * GROUP)?;
        let groups: Vec<_> = (0..GROUPS).map(|group| &letters[group * GROUP..][..GROUP]).collect();
        Ok(Self(groups.join("-")))
    }

    /// Reads a code that has the shape of a random one.
    pub(super) fn retyped(text: &str) -> Option<Self> {
        let text = narrow(text).to_lowercase().replace('o', "0").replace(['i', 'l'], "1");
        let groups: Vec<_> = text.split([' ', '-', '‑', '–', '—']).collect();
        let is_group = |group: &&str| {
            group.len() == GROUP && group.bytes().all(|letter| ALPHABET.contains(&letter))
        };
        (groups.len() == GROUPS && groups.iter().all(is_group)).then(|| Self(groups.join("-")))
    }

    /// The code itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Five random bits a letter.
pub(crate) fn random_text(letters: usize) -> io::Result<String> {
    let mut bytes = vec![0; letters];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect())
}

impl FromStr for Code {
    type Err = InvitationError;

    fn from_str(text: &str) -> Result<Self, InvitationError> {
        match text.trim() {
            "" => Err(InvitationError::NoCode),
            text if text.len() > LONGEST || text.contains(char::is_control) => {
                Err(InvitationError::BadCode)
            }
            text => Ok(Self::retyped(text).unwrap_or_else(|| Self(text.to_owned()))),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Keeps the secret out of logs.
impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("Code(..)")
    }
}
