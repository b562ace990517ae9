//! What the two sides say once the link is encrypted: one JSON value a frame.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::play::{Bookmark, Entry};
use crate::{Terms, Trouble};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Message {
    /// The guest's first: how much it remembers.
    Hello {
        known: Option<Bookmark>,
    },
    /// The host's answer. The entries that the guest lacks follow, up to `length`.
    Welcome {
        id: String,
        terms: Terms,
        length: usize,
    },
    /// From the guest, an act to be put in the log. From the host, the log's next entry.
    Entry(Entry),
    /// How many entries the guest has kept.
    Have(usize),
    /// How long the turn had lasted when the link was lost.
    Thought {
        turn: u32,
        ms: u64,
    },
    Ping(u64),
    Pong(u64),
    /// The last before the sender hangs up.
    Farewell(Farewell),
    /// A later release's, which is passed over.
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Farewell {
    SeatTaken,
    RecordsDiffer,
    Rejected,
    /// A later release's reason.
    #[serde(other)]
    Unknown,
}

impl Message {
    pub fn encode(&self) -> Result<Vec<u8>, Trouble> {
        serde_json::to_vec(self).map_err(|_| Trouble::Garbled)
    }

    /// Takes any bytes at all.
    pub fn decode(bytes: &[u8]) -> Result<Self, Trouble> {
        serde_json::from_slice(bytes)
            .or_else(|_| Self::of_unknown_kind(bytes).ok_or(Trouble::Garbled))
    }

    /// Serde knows an unknown kind only if it has no content, so this shows it the name alone.
    fn of_unknown_kind(bytes: &[u8]) -> Option<Self> {
        let mut object: BTreeMap<String, IgnoredAny> = serde_json::from_slice(bytes).ok()?;
        let (kind, _) = object.pop_first().filter(|_| object.is_empty())?;
        serde_json::from_value(kind.into()).ok()
    }
}

impl Farewell {
    /// What to tell the side that caused this trouble, if it should not simply try again.
    pub const fn after(trouble: &Trouble) -> Option<Self> {
        match trouble {
            Trouble::RecordsDiffer => Some(Self::RecordsDiffer),
            Trouble::BrokeRules(_) => Some(Self::Rejected),
            _ => None,
        }
    }
}

impl From<Farewell> for Trouble {
    fn from(farewell: Farewell) -> Self {
        match farewell {
            Farewell::SeatTaken => Self::SeatTaken,
            Farewell::RecordsDiffer => Self::RecordsDiffer,
            Farewell::Rejected => Self::Rejected,
            Farewell::Unknown => Self::Closed,
        }
    }
}
