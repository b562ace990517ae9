//! The size of the search's table: what `Hash` asks for, within any limit on the whole process.

use std::hint::black_box;

use anyhow::{Context, Result};
use heibai_search::RESERVE_MEGABYTES;

use super::Session;

pub const DEFAULT_HASH_MEGABYTES: usize = 64;

#[derive(Clone, Copy)]
pub struct Memory {
    hash: usize,
    limit: usize,
}

impl Default for Memory {
    fn default() -> Self {
        Self { hash: DEFAULT_HASH_MEGABYTES, limit: usize::MAX }
    }
}

impl Memory {
    fn table(self) -> usize {
        self.hash.min(self.limit.saturating_sub(RESERVE_MEGABYTES)).max(1)
    }
}

impl Session {
    pub(super) fn set_hash(&mut self, hash: usize) -> Result<()> {
        self.resize_table(Memory { hash, ..self.memory })
    }

    /// Keeps the whole process within so many bytes, as far as the table can give way.
    pub fn limit_memory(&mut self, bytes: Option<u64>) -> Result<()> {
        let limit = bytes.and_then(|bytes| (bytes >> 20).try_into().ok()).unwrap_or(usize::MAX);
        let memory = Memory { limit, ..self.memory };
        if memory.table() != self.memory.table() {
            return self.resize_table(memory);
        }
        self.memory = memory;
        Ok(())
    }

    /// A refusal changes nothing.
    fn resize_table(&mut self, memory: Memory) -> Result<()> {
        let megabytes = memory.table();
        // The reserve is held while the table grows, so that a table that only just fits is
        // refused, and does not leave the next search to run out of memory.
        let mut reserve = Vec::<u8>::new();
        if megabytes > self.memory.table() {
            let held = reserve.try_reserve_exact(RESERVE_MEGABYTES << 20);
            held.with_context(|| format!("cannot allocate a table of {megabytes} MB"))?;
        } else {
            // There may be no room for the old table and the new one together.
            self.searcher.set_hash(1)?;
        }
        self.searcher.set_hash(megabytes)?;
        drop(black_box(reserve));
        self.memory = memory;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_shrinks_the_table_and_never_grows_it() {
        let table = |hash, limit| Memory { hash, limit }.table();
        assert_eq!(
            [table(64, 350), table(1024, 350), table(64, 70), table(64, 0)],
            [64, 326, 46, 1]
        );
    }
}
