//! Where each kind of feature has its weights. A move's worth is the sum of its features' weights.

use std::ops::Range;

use super::motives::Motive;
use super::shapes::{CROSSES, FLANKS, QUADRANTS, RINGS};

/// The index of a weight.
pub type Feature = u32;

/// Features of one kind, which have consecutive weights.
#[derive(Clone, Copy)]
pub struct Family {
    start: usize,
    end: usize,
}

impl Family {
    const fn then(self, size: usize) -> Self {
        Self { start: self.end, end: self.end + size }
    }

    /// The family's feature with this number.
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

/// Stages of a game, by how full the board is.
pub const STAGES: usize = 4;
/// Distances from the edge, the last for all beyond.
pub const LINES: usize = 6;
/// Distances to the nearest stone, the last for all beyond.
pub const GAPS: usize = 6;
/// Distances to a recent move, the last for all beyond.
pub const DISTANCES: usize = 18;
/// Steps from surely the opponent's to surely the mover's.
pub const HOLDS: usize = 9;

/// A playout's local reply: its 3x3 shape.
pub const REPLY_RING: Family = Family { start: 0, end: RINGS };
/// A playout's local reply: the liberties of the chains beside it.
pub const REPLY_CROSS: Family = REPLY_RING.then(CROSSES);
/// A playout's local reply: each reason for it.
pub const REPLY_MOTIVE: Family = REPLY_CROSS.then(Motive::COUNT);
/// A playout's choice to play elsewhere, by stage.
pub const ELSEWHERE: Family = REPLY_MOTIVE.then(STAGES);
/// A playout's move elsewhere: its 3x3 shape.
pub const FAR_RING: Family = ELSEWHERE.then(RINGS);

/// The tree's move: its 3x3 shape.
pub const RING: Family = FAR_RING.then(RINGS);
/// The tree's move: the liberties of the chains beside it.
pub const CROSS: Family = RING.then(CROSSES);
/// The tree's move: the six cells on each side.
pub const FLANK: Family = CROSS.then(FLANKS);
/// The tree's move: the eight cells toward each corner.
pub const QUADRANT: Family = FLANK.then(QUADRANTS);
/// The tree's move: each reason for it as a reply.
pub const MOTIVE: Family = QUADRANT.then(Motive::COUNT);
/// The tree's move: what it does to a chain that is short of liberties, by the chain's size.
pub const FIGHT: Family = MOTIVE.then(8 * 3);
/// The tree's move: its safety.
pub const SAFETY: Family = FIGHT.then(4);
/// The tree's move: its distance to each of the last two moves.
pub const DISTANCE: Family = SAFETY.then(2 * DISTANCES);
/// The tree's move: its line, and its gaps to each side's nearest stone.
pub const SPACING: Family = DISTANCE.then(LINES * GAPS * GAPS);
/// The tree's move: its two lines, where no stone is near on a large board.
pub const OPEN_GROUND: Family = SPACING.then(LINES * LINES);
/// The tree's move: who holds the point, by stage.
pub const HOLD: Family = OPEN_GROUND.then(STAGES * HOLDS);
/// The tree's move: who holds the weakest stone of each side in its 3x3 shape.
pub const NEAR_HOLD: Family = HOLD.then((HOLDS + 1) * (HOLDS + 1));
/// The tree's pass, after a stone and after a pass.
pub const PASS: Family = NEAR_HOLD.then(2);

/// The number of weights.
pub const FEATURES: usize = PASS.end;
