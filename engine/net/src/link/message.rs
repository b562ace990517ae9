//! The messages of the encrypted link: one JSON value in each frame.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::play::{Entry, LogDigest};
use crate::{LinkError, Terms};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Message {
    /// The guest's first message, which says how much of the log it has.
    Hello {
        known: Option<LogDigest>,
    },
    /// The host's answer. The entries that the guest lacks follow, up to `length`.
    Welcome {
        id: String,
        terms: Terms,
        length: usize,
    },
    /// From the guest, an act to be put in the log. From the host, the log's next entry.
    Entry(Entry),
    /// How many entries the guest has stored.
    Have(usize),
    /// How long the turn had lasted when the link was lost.
    #[serde(rename = "thought")]
    ThinkingTime {
        turn: u32,
        ms: u64,
    },
    Ping(u64),
    Pong(u64),
    /// The last message before the sender disconnects.
    Farewell(Farewell),
    /// A message of a later release, which is ignored.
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
    pub fn encode(&self) -> Result<Vec<u8>, LinkError> {
        serde_json::to_vec(self).map_err(|_| LinkError::Garbled)
    }

    /// Takes any bytes at all.
    pub fn decode(bytes: &[u8]) -> Result<Self, LinkError> {
        serde_json::from_slice(bytes)
            .or_else(|_| Self::of_unknown_kind(bytes).ok_or(LinkError::Garbled))
    }

    /// Serde knows an unknown kind only if it has no content, so this shows it the name alone.
    fn of_unknown_kind(bytes: &[u8]) -> Option<Self> {
        let mut object: BTreeMap<String, IgnoredAny> = serde_json::from_slice(bytes).ok()?;
        let (kind, _) = object.pop_first().filter(|_| object.is_empty())?;
        serde_json::from_value(kind.into()).ok()
    }
}

impl Farewell {
    /// What to tell the side that caused this error, if it should not simply try again.
    pub const fn after(error: &LinkError) -> Option<Self> {
        match error {
            LinkError::RecordsDiffer => Some(Self::RecordsDiffer),
            LinkError::BrokeRules(_) => Some(Self::Rejected),
            _ => None,
        }
    }
}

impl From<Farewell> for LinkError {
    fn from(farewell: Farewell) -> Self {
        match farewell {
            Farewell::SeatTaken => Self::SeatTaken,
            Farewell::RecordsDiffer => Self::RecordsDiffer,
            Farewell::Rejected => Self::Rejected,
            Farewell::Unknown => Self::Closed,
        }
    }
}
