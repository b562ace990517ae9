//! One side's copy of the log. It only ever grows, so nobody can rewrite what was played.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Act, Entry, Refusal, Role, Table, Terms};
use crate::LinkError;

/// The part of the log's state that is stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredLog {
    /// Random, and known only to the two players.
    pub id: String,
    pub terms: Terms,
    /// Whether a guest has ever been connected.
    pub has_begun: bool,
    #[serde(rename = "log")]
    pub entries: Vec<Entry>,
    /// A guest's acts that have not yet come back from the host.
    pub pending: VecDeque<Entry>,
    /// How many entries a guest accepted unchecked as its own, when it joined with no stored game.
    pub trusted: usize,
    /// How many entries a host knows that its guest has.
    pub delivered: usize,
    /// How long this turn has lasted with the link up.
    #[serde(rename = "thought")]
    pub thinking_time: Duration,
}

/// The length and the hash of a guest's log, which the host can check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogDigest {
    pub id: String,
    pub length: usize,
    pub digest: String,
}

#[derive(Clone, Debug)]
pub struct GameLog {
    role: Role,
    pub stored: StoredLog,
    /// The table that the log gives.
    confirmed: Table,
    /// The same after the pending acts, so that a guest sees its own move at once.
    expected: Option<Table>,
}

impl GameLog {
    pub fn new(role: Role, id: String, terms: Terms, trusted: usize) -> Self {
        let stored = StoredLog {
            id,
            terms,
            has_begun: role == Role::Guest,
            entries: Vec::new(),
            pending: VecDeque::new(),
            trusted,
            delivered: 0,
            thinking_time: Duration::ZERO,
        };
        Self { role, stored, confirmed: Table::new(terms), expected: None }
    }

    /// Plays a stored log again.
    pub fn replay(role: Role, stored: StoredLog) -> Result<Self, Refusal> {
        let mut confirmed = Table::new(stored.terms);
        for entry in &stored.entries {
            confirmed.apply(entry)?;
        }
        let mut log = Self { role, stored, confirmed, expected: None };
        log.expect_pending();
        Ok(log)
    }

    pub fn table(&self) -> &Table {
        self.expected.as_ref().unwrap_or(&self.confirmed)
    }

    pub fn len(&self) -> usize {
        self.stored.entries.len()
    }

    pub fn thinking_ms(&self) -> u64 {
        u64::try_from(self.stored.thinking_time.as_millis()).unwrap_or(u64::MAX)
    }

    /// Whether the other side may lack an act of ours.
    pub fn has_undelivered(&self) -> bool {
        match self.role {
            Role::Host => self.stored.delivered < self.len(),
            Role::Guest => !self.stored.pending.is_empty(),
        }
    }

    /// The digest of the first `length` entries, if there are that many.
    pub fn digest_of(&self, length: usize) -> Option<LogDigest> {
        let text = serde_json::to_vec(self.stored.entries.get(..length)?).ok()?;
        let digest = format!("{:x}", Sha256::digest(text));
        Some(LogDigest { id: self.stored.id.clone(), length, digest })
    }

    /// Does an act of this side's player, who had seen `seen` entries.
    pub fn act(&mut self, act: Act, seen: usize) -> Result<Entry, Refusal> {
        let entry =
            Entry { by: self.role, seen: seen.min(self.len()), ms: self.thinking_ms(), act };
        let mut next = self.table().clone();
        if !next.apply(&entry)? {
            return Err(Refusal::Crossed);
        }
        let turn = self.table().turn();
        match self.role {
            Role::Host => {
                self.stored.entries.push(entry.clone());
                self.confirmed = next;
            }
            Role::Guest => {
                self.stored.pending.push_back(entry.clone());
                self.expected = Some(next);
            }
        }
        self.restart_timer_after(turn);
        Ok(entry)
    }

    /// Checks an entry from the other side, and adds it to the log.
    pub fn receive(&mut self, entry: Entry) -> Result<(), LinkError> {
        let is_ours = entry.by == self.role && self.len() >= self.stored.trusted;
        if is_ours && self.stored.pending.front() != Some(&entry) {
            return Err(LinkError::RecordsDiffer);
        }
        let turn = self.table().turn();
        self.confirmed.apply(&entry).map_err(LinkError::BrokeRules)?;
        self.stored.entries.push(entry);
        if is_ours {
            self.stored.pending.pop_front();
        }
        self.expect_pending();
        self.restart_timer_after(turn);
        Ok(())
    }

    fn expect_pending(&mut self) {
        self.expected = (!self.stored.pending.is_empty()).then(|| {
            let mut table = self.confirmed.clone();
            // One that is refused here will be refused by the host too.
            self.stored.pending.iter().for_each(|entry| _ = table.apply(entry));
            table
        });
    }

    fn restart_timer_after(&mut self, turn: (u32, usize)) {
        if self.table().turn() != turn {
            self.stored.thinking_time = Duration::ZERO;
        }
    }
}
