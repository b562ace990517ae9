//! One side's copy of the log. It only ever grows, so nobody can rewrite what was played.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Act, Entry, Refusal, Role, Table, Terms};
use crate::Trouble;

/// The part of a ledger that outlasts the program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredLedger {
    /// Random, and known only to the two players.
    pub id: String,
    pub terms: Terms,
    /// Whether a guest has ever been connected.
    pub has_begun: bool,
    pub log: Vec<Entry>,
    /// A guest's acts that have not yet come back from the host.
    pub pending: VecDeque<Entry>,
    /// How many entries a guest took on trust, when it joined with no memory of the game.
    pub trusted: usize,
    /// How many entries a host knows that its guest has.
    pub delivered: usize,
    /// How long this turn has lasted with the link up.
    pub thought: Duration,
}

/// How far a guest has read, in a form that the host can check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub id: String,
    pub length: usize,
    pub digest: String,
}

#[derive(Clone, Debug)]
pub struct Ledger {
    role: Role,
    pub stored: StoredLedger,
    /// The table that the log gives.
    settled: Table,
    /// The same after the pending acts, so that a guest sees its own move at once.
    expected: Option<Table>,
}

impl Ledger {
    pub fn new(role: Role, id: String, terms: Terms, trusted: usize) -> Self {
        let stored = StoredLedger {
            id,
            terms,
            has_begun: role == Role::Guest,
            log: Vec::new(),
            pending: VecDeque::new(),
            trusted,
            delivered: 0,
            thought: Duration::ZERO,
        };
        Self { role, stored, settled: Table::new(terms), expected: None }
    }

    /// Plays a stored log again.
    pub fn replay(role: Role, stored: StoredLedger) -> Result<Self, Refusal> {
        let mut settled = Table::new(stored.terms);
        for entry in &stored.log {
            settled.apply(entry)?;
        }
        let mut ledger = Self { role, stored, settled, expected: None };
        ledger.expect_pending();
        Ok(ledger)
    }

    pub fn table(&self) -> &Table {
        self.expected.as_ref().unwrap_or(&self.settled)
    }

    pub fn len(&self) -> usize {
        self.stored.log.len()
    }

    pub fn thought_ms(&self) -> u64 {
        u64::try_from(self.stored.thought.as_millis()).unwrap_or(u64::MAX)
    }

    /// Whether the other side may lack an act of ours.
    pub fn has_news(&self) -> bool {
        match self.role {
            Role::Host => self.stored.delivered < self.len(),
            Role::Guest => !self.stored.pending.is_empty(),
        }
    }

    /// The bookmark of someone who has read so many entries, if there are so many.
    pub fn bookmark(&self, length: usize) -> Option<Bookmark> {
        let text = serde_json::to_vec(self.stored.log.get(..length)?).ok()?;
        let digest = format!("{:x}", Sha256::digest(text));
        Some(Bookmark { id: self.stored.id.clone(), length, digest })
    }

    /// Does an act of this side's player, who had seen so many entries.
    pub fn act(&mut self, act: Act, seen: usize) -> Result<Entry, Refusal> {
        let entry = Entry { by: self.role, seen: seen.min(self.len()), ms: self.thought_ms(), act };
        let mut next = self.table().clone();
        if !next.apply(&entry)? {
            return Err(Refusal::Crossed);
        }
        let turn = self.table().turn();
        match self.role {
            Role::Host => {
                self.stored.log.push(entry.clone());
                self.settled = next;
            }
            Role::Guest => {
                self.stored.pending.push_back(entry.clone());
                self.expected = Some(next);
            }
        }
        self.restart_thought_after(turn);
        Ok(entry)
    }

    /// Checks an entry from the other side, and adds it to the log.
    pub fn receive(&mut self, entry: Entry) -> Result<(), Trouble> {
        let is_ours = entry.by == self.role && self.len() >= self.stored.trusted;
        if is_ours && self.stored.pending.front() != Some(&entry) {
            return Err(Trouble::RecordsDiffer);
        }
        let turn = self.table().turn();
        self.settled.apply(&entry).map_err(Trouble::BrokeRules)?;
        self.stored.log.push(entry);
        if is_ours {
            self.stored.pending.pop_front();
        }
        self.expect_pending();
        self.restart_thought_after(turn);
        Ok(())
    }

    fn expect_pending(&mut self) {
        self.expected = (!self.stored.pending.is_empty()).then(|| {
            let mut table = self.settled.clone();
            // One that is refused here will be refused by the host too.
            self.stored.pending.iter().for_each(|entry| _ = table.apply(entry));
            table
        });
    }

    fn restart_thought_after(&mut self, turn: (u32, usize)) {
        if self.table().turn() != turn {
            self.stored.thought = Duration::ZERO;
        }
    }
}
