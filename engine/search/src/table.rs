//! The transposition table: 48 bits for each position, shared by threads without locks.
//!
//! A slot is two words, the record and the key's check XORed with it. A slot torn by two writers
//! fails the check, and so reads as a miss.

use std::hint::select_unpredictable;
use std::io;
use std::mem::take;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::memory::{self, CacheLine, CacheLines};

/// A record is a search's own data under the age of the search that wrote it. The smallest record
/// of a bucket is replaced first, so a game keeps the measure of an entry's worth in its top bits.
pub const DATA_BITS: u32 = 48;

/// Most nodes are leaves and leave no record, so this leaves the buckets mostly empty.
const NODES_IN_A_BUCKET: u64 = 16;
const FEWEST_BUCKETS: u64 = 1024;

/// The memory that code, weights, pattern tables and stacks need.
pub const RESERVE_MEGABYTES: usize = 24;
/// The least that `Hash` can be.
pub const SMALLEST_TABLE: usize = 1 << 20;

/// A table that cannot be had.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a table of {megabytes} MB: {cause}")]
pub struct HashError {
    megabytes: usize,
    cause: io::Error,
}

/// Two independent hashes of a position. As the check does not repeat the bucket's bits, a probe
/// mistakes one position for another about once in 2^62.
#[derive(Clone, Copy)]
pub struct Key {
    pub bucket: u64,
    pub check: u64,
}

pub struct Table {
    buckets: CacheLines,
    /// Short searches keep to the first buckets. Those stay in the cache, and the system need not
    /// supply the rest.
    in_use: usize,
    /// In this game. The part in use does not shrink after it, as any change loses every record.
    largest_search: u64,
    age: u16,
    /// Older records count as empty, so that a new game need not touch the memory.
    oldest_valid: u16,
    /// The bytes at the start that Go's tree has overwritten.
    borrowed: AtomicUsize,
}

impl Table {
    pub fn with_megabytes(megabytes: usize) -> Result<Self, HashError> {
        let bytes = megabytes.checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory.into());
        bytes.and_then(Self::with_bytes).map_err(|cause| HashError { megabytes, cause })
    }

    /// The largest table up to `bytes` that the system grants, and that leaves room to search.
    pub fn at_most(bytes: usize) -> Self {
        let with_room = |_room: CacheLines| {
            let halves = std::iter::successors(Some(bytes), |size| Some(size / 2));
            halves
                .take_while(|&size| size > SMALLEST_TABLE)
                .find_map(|size| Self::with_bytes(size).ok())
        };
        let table = CacheLines::zeroed(RESERVE_MEGABYTES << 20).ok().and_then(with_room);
        table.or_else(|| Self::with_bytes(bytes.min(SMALLEST_TABLE)).ok()).expect("out of memory")
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.buckets.lines())
    }

    fn with_bytes(bytes: usize) -> io::Result<Self> {
        let buckets = CacheLines::zeroed(bytes)?;
        Ok(Self {
            in_use: buckets.lines().len(),
            buckets,
            largest_search: 0,
            age: 1,
            oldest_valid: 1,
            borrowed: AtomicUsize::new(0),
        })
    }

    /// Makes room for a search of up to `nodes`, and marks older records as the first to go.
    pub fn start_search(&mut self, nodes: u64) {
        let borrowed = take(self.borrowed.get_mut()).div_ceil(size_of::<AtomicU64>());
        self.borrow_words()[..borrowed].iter().for_each(|word| word.store(0, Relaxed));
        self.largest_search = self.largest_search.max(nodes);
        let wanted =
            (self.largest_search / NODES_IN_A_BUCKET).next_power_of_two().max(FEWEST_BUCKETS);
        self.in_use = wanted.min(self.buckets.lines().len() as u64) as usize;
        if self.age == u16::MAX {
            self.wipe();
        }
        self.age += 1;
    }

    /// From here on the table behaves exactly as a new one.
    pub fn forget(&mut self) {
        // Wiping early keeps the ages from running out in the middle of a game.
        if self.age > u16::MAX / 2 {
            self.wipe();
        }
        self.age += 1;
        self.oldest_valid = self.age;
        (self.in_use, self.largest_search) = (self.buckets.lines().len(), 0);
    }

    /// The memory, for a search that keeps a tree in it. That search must note how far it writes.
    pub fn borrow_words(&self) -> &[AtomicU64] {
        self.buckets.lines().as_flattened()
    }

    /// These bytes are cleared before the table next holds records.
    pub fn note_borrowed(&self, bytes: usize) {
        self.borrowed.fetch_max(bytes, Relaxed);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        memory::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<u64> {
        // Which slot holds a position cannot be predicted, so all are read without a branch.
        let mut found = 0;
        for [record, check] in self.slots(key) {
            let record = record.load(Relaxed);
            let matches = record ^ check.load(Relaxed) == key.check;
            found = found.max(select_unpredictable(matches, record, 0));
        }
        self.data_of(found)
    }

    /// Replaces a position's data, if it has any, by what `update` makes of it.
    #[inline(always)]
    pub fn update(&self, key: Key, update: impl FnOnce(Option<u64>) -> u64) {
        let slots = self.slots(key);
        // A slot's rank is its record, or zero if it holds this position, over its index.
        let (mut lowest_rank, mut found) = (u64::MAX, 0);
        for (index, [record, check]) in (0..).zip(slots) {
            let record = record.load(Relaxed);
            let matches =
                record ^ check.load(Relaxed) == key.check && self.data_of(record).is_some();
            found = select_unpredictable(matches, record, found);
            lowest_rank =
                lowest_rank.min(select_unpredictable(matches, 0, (record | 7) - 3) | index);
        }
        let new = u64::from(self.age) << DATA_BITS | update(self.data_of(found));
        let [record, check] = &slots[lowest_rank as usize % 4];
        record.store(new, Relaxed);
        check.store(new ^ key.check, Relaxed);
    }

    #[inline(always)]
    fn data_of(&self, record: u64) -> Option<u64> {
        (record >> DATA_BITS >= self.oldest_valid.into()).then_some(record & ((1 << DATA_BITS) - 1))
    }

    #[inline(always)]
    fn slots(&self, key: Key) -> &[[AtomicU64; 2]] {
        self.bucket(key).as_chunks().0
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &CacheLine {
        &self.buckets.lines()[((u128::from(key.bucket) * self.in_use as u128) >> 64) as usize]
    }

    fn wipe(&mut self) {
        self.borrow_words().iter().for_each(|word| word.store(0, Relaxed));
        (self.age, self.oldest_valid) = (1, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(check: u64) -> Key {
        Key { bucket: 0, check }
    }

    #[test]
    fn a_full_bucket_gives_up_its_oldest_then_its_least_valuable_record() {
        let mut table = Table::at_most(64);
        table.update(key(1), |_| 99);
        table.start_search(1);
        for (check, data) in [(2, 20), (3, 10), (4, 30), (5, 40), (6, 50)] {
            table.update(key(check), |_| data);
        }
        let kept = [1, 2, 3, 4, 5, 6].map(|check| table.get(key(check)));
        assert_eq!(kept, [None, Some(20), None, Some(30), Some(40), Some(50)]);
    }

    #[test]
    fn nothing_survives_a_new_game_however_many_there_are() {
        let mut table = Table::at_most(64);
        for game in 0..100_000 {
            assert_eq!(table.get(key(game % 3)), None);
            table.start_search(1);
            table.update(key(game % 3), |_| game);
            assert_eq!(table.get(key(game % 3)), Some(game));
            table.forget();
        }
    }

    #[test]
    fn an_impossible_size_is_refused_by_name() {
        let error = Table::with_megabytes(usize::MAX).err().unwrap().to_string();
        assert!(error.starts_with(&format!("cannot allocate a table of {} MB", usize::MAX)));
    }
}
