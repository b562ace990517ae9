//! The size of the search's table: what `Hash` asks for, within any limit on the whole process.

use anyhow::Result;

use super::Session;

pub const DEFAULT_HASH_MEGABYTES: usize = 64;
/// Room for all but the table: code, weights, pattern tables and stacks.
const RESERVE_MEGABYTES: usize = 24;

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
        let memory = Memory { hash, ..self.memory };
        self.searcher.set_hash(memory.table())?;
        self.memory = memory;
        Ok(())
    }

    /// Keeps the whole process within so many bytes, as far as the table can give way.
    pub fn limit_memory(&mut self, bytes: Option<u64>) -> Result<()> {
        let limit = bytes.and_then(|bytes| (bytes >> 20).try_into().ok()).unwrap_or(usize::MAX);
        let before = self.memory.table();
        self.memory.limit = limit;
        if self.memory.table() == before { Ok(()) } else { self.set_hash(self.memory.hash) }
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
