//! The layout of the weights. A move's logit is the sum of its features' weights.

use std::ops::Range;

use super::patterns::{LIBERTY_PATTERNS, PATTERNS_3X3, QUADRANTS, SIDE_PATTERNS};
use super::replies::ReplyFeature;

/// The index of a weight.
pub type Feature = u32;

/// Features of one kind, which have consecutive weights.
#[derive(Clone, Copy)]
pub struct FeatureGroup {
    start: usize,
    end: usize,
}

impl FeatureGroup {
    const fn then(self, size: usize) -> Self {
        Self { start: self.end, end: self.end + size }
    }

    /// The feature at this offset in the group.
    #[inline(always)]
    pub const fn at(self, number: usize) -> Feature {
        debug_assert!(self.start + number < self.end);
        (self.start + number) as Feature
    }

    /// The indices of all its weights.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

/// Stages of the game, by how full the board is.
pub const STAGES: usize = 4;
/// Buckets of the distance from the edge. The last takes all greater distances.
pub const LINES: usize = 6;
/// Buckets of the distance to the nearest stone. The last takes all greater distances.
pub const STONE_DISTANCES: usize = 6;
/// Buckets of the distance to a recent move. The last takes all greater distances.
pub const DISTANCES: usize = 18;
/// Ownership buckets, from surely the opponent's to surely the mover's.
pub const OWNERSHIP_BUCKETS: usize = 9;

/// Playout, local reply: the 3x3 pattern.
pub const REPLY_3X3: FeatureGroup = FeatureGroup { start: 0, end: PATTERNS_3X3 };
/// Playout, local reply: the liberties of the adjacent chains.
pub const REPLY_LIBERTIES: FeatureGroup = REPLY_3X3.then(LIBERTY_PATTERNS);
/// Playout, local reply: each `ReplyFeature`.
pub const REPLY_TACTIC: FeatureGroup = REPLY_LIBERTIES.then(ReplyFeature::COUNT);
/// Playout: the choice of tenuki over every local reply, by stage.
pub const TENUKI: FeatureGroup = REPLY_TACTIC.then(STAGES);
/// Playout, tenuki: the 3x3 pattern.
pub const TENUKI_3X3: FeatureGroup = TENUKI.then(PATTERNS_3X3);

/// Prior: the 3x3 pattern.
pub const PATTERN_3X3: FeatureGroup = TENUKI_3X3.then(PATTERNS_3X3);
/// Prior: the liberties of the adjacent chains.
pub const LIBERTIES: FeatureGroup = PATTERN_3X3.then(LIBERTY_PATTERNS);
/// Prior: the six cells on each side.
pub const SIDE_2X3: FeatureGroup = LIBERTIES.then(SIDE_PATTERNS);
/// Prior: the eight cells toward each corner.
pub const QUADRANT: FeatureGroup = SIDE_2X3.then(QUADRANTS);
/// Prior: each `ReplyFeature`.
pub const REPLY: FeatureGroup = QUADRANT.then(ReplyFeature::COUNT);
/// Prior: each `Tactic`, by the size of the chain that it affects.
pub const TACTIC: FeatureGroup = REPLY.then(8 * 3);
/// Prior: the move's `Safety`.
pub const SAFETY: FeatureGroup = TACTIC.then(4);
/// Prior: the distance to each of the last two moves.
pub const DISTANCE: FeatureGroup = SAFETY.then(2 * DISTANCES);
/// Prior: the line, with the distance to each side's nearest stone.
pub const LINE_AND_DISTANCES: FeatureGroup =
    DISTANCE.then(LINES * STONE_DISTANCES * STONE_DISTANCES);
/// Prior: the distances to the two nearest edges, in an empty area of a large board.
pub const EMPTY_AREA: FeatureGroup = LINE_AND_DISTANCES.then(LINES * LINES);
/// Prior: the point's ownership, by stage.
pub const OWNERSHIP: FeatureGroup = EMPTY_AREA.then(STAGES * OWNERSHIP_BUCKETS);
/// Prior: the ownership of each side's weakest stone in the 3x3 pattern.
pub const NEIGHBOUR_OWNERSHIP: FeatureGroup =
    OWNERSHIP.then((OWNERSHIP_BUCKETS + 1) * (OWNERSHIP_BUCKETS + 1));
/// Prior: a pass, after a stone and after a pass.
pub const PASS: FeatureGroup = NEIGHBOUR_OWNERSHIP.then(2);

/// The number of weights.
pub const FEATURES: usize = PASS.end;
