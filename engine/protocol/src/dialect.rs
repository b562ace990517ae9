//! The protocols that an engine may speak.

use std::fmt;
use std::str::FromStr;

use crate::words::Words;
use crate::{Error, gtp};

/// A text protocol between a frontend and an engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    /// The native protocol, a superset of the Universal Game Interface.
    #[default]
    Ugi,
    /// NBoard 2, for Reversi.
    NBoard,
    /// The Go Text Protocol, version 2.
    Gtp,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::Ugi, Self::NBoard, Self::Gtp];

    /// The name used in flags and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ugi => "ugi",
            Self::NBoard => "nboard",
            Self::Gtp => "gtp",
        }
    }

    /// The dialect of a frontend that opens with this line. A blank line or a `#` comment does not
    /// tell.
    pub fn detect(line: &str) -> Option<Self> {
        let first = Words::new(line).next().filter(|word| !word.starts_with('#'))?;
        Some(if first.eq_ignore_ascii_case("nboard") {
            Self::NBoard
        } else if gtp::is_request(line) {
            Self::Gtp
        } else {
            Self::Ugi
        })
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Dialect {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut words = Words::new(name);
        let dialect = words.one_of("protocol", Self::ALL, Self::name)?;
        words.finish().map(|()| dialect)
    }
}
