//! What is known of one empty point.

use heibai_rules::Color;
use heibai_rules::gomoku::Direction;

use super::patterns::{Pattern, PatternId, Patterns};
use super::shape::{Force, Shape};

/// It stays as it was while a stone covers the point.
///
/// Its parts are packed into whole words. As arrays, they were written in pieces and read back at
/// once, and the stalls took a fifth of the search's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Spot {
    /// By direction.
    patterns: u64,
    /// By colour and direction.
    shapes: u32,
    pub forces: [Force; 2],
}

impl Spot {
    #[inline(always)]
    pub fn with_line(self, direction: Direction, pattern: Pattern, tables: &Patterns) -> Self {
        let (slot, nibble) = (direction as u32 * PatternId::BITS, direction as u32 * Shape::BITS);
        let both =
            |[black, white]: [Shape; 2]| (black as u32 | (white as u32) << u16::BITS) << nibble;
        let shapes = self.shapes & !both([Shape::Five; 2]) | both(pattern.shapes);
        Self {
            patterns: self.patterns & !(u64::from(PatternId::MAX) << slot)
                | u64::from(pattern.id) << slot,
            shapes,
            forces: [tables.force(0, shapes as u16), tables.force(1, (shapes >> u16::BITS) as u16)],
        }
    }

    /// The four lines' patterns, starting with this direction's.
    #[inline(always)]
    pub fn patterns_from(self, first: Direction) -> [PatternId; 4] {
        let bits = self.patterns.rotate_right(first as u32 * PatternId::BITS);
        [bits as u16, (bits >> 16) as u16, (bits >> 32) as u16, (bits >> 48) as u16]
    }

    #[inline(always)]
    pub fn patterns(self) -> [PatternId; 4] {
        self.patterns_from(Direction::Across)
    }

    /// By direction.
    #[inline(always)]
    pub fn shapes(self, color: Color) -> [Shape; 4] {
        Shape::unpack((self.shapes >> (color.index() as u32 * u16::BITS)) as u16)
    }
}
