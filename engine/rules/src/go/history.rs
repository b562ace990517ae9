//! The boards that a game has passed through, for the superko rule.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::{Color, Point};

/// A stone's share of a board's key, which is the exclusive or of them all.
pub const fn stone_key(point: Point, color: Color) -> u64 {
    // SplitMix64's finaliser.
    let number = ((point.row as u64) << 8 | (point.column as u64) << 1 | color as u64) + 1;
    let mut key = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

/// Board keys, latest first. The positions of a game share one list, so a clone costs nothing.
#[derive(Clone, Default)]
pub struct History(Option<Arc<Entry>>);

struct Entry {
    key: u64,
    earlier: History,
}

impl History {
    pub fn push(&mut self, key: u64) {
        self.0 = Some(Arc::new(Entry { key, earlier: Self(self.0.take()) }));
    }

    pub fn contains(&self, key: u64) -> bool {
        self.keys().any(|seen| seen == key)
    }

    fn keys(&self) -> impl Iterator<Item = u64> {
        std::iter::successors(self.0.as_ref(), |entry| entry.earlier.0.as_ref()).map(|it| it.key)
    }
}

/// The default would recurse once a move.
impl Drop for History {
    fn drop(&mut self) {
        let mut next = self.0.take();
        while let Some(mut entry) = next.and_then(Arc::into_inner) {
            next = entry.earlier.0.take();
        }
    }
}

impl PartialEq for History {
    fn eq(&self, other: &Self) -> bool {
        self.keys().eq(other.keys())
    }
}

impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.keys().next().hash(state);
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} boards", self.keys().count())
    }
}
