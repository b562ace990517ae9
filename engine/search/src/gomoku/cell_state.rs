//! The patterns, shapes and threats of one empty point.

use heibai_rules::Color;
use heibai_rules::gomoku::Direction;

use super::patterns::{Pattern, PatternId, Patterns};
use super::shape::{Shape, Threat};

/// The state does not change while a stone covers the point.
///
/// Its parts are packed into whole words. Arrays would be written in pieces and read back at once,
/// and the store-forwarding stalls cost a fifth of the search's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct CellState {
    /// By direction.
    patterns: u64,
    /// By colour and direction.
    shapes: u32,
    pub threats: [Threat; 2],
}

impl CellState {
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
            threats: [
                tables.threat(0, shapes as u16),
                tables.threat(1, (shapes >> u16::BITS) as u16),
            ],
        }
    }

    #[inline(always)]
    pub fn pattern(self, direction: Direction) -> PatternId {
        (self.patterns >> (direction as u32 * PatternId::BITS)) as PatternId
    }

    /// By direction.
    #[inline(always)]
    pub fn shapes(self, color: Color) -> [Shape; 4] {
        Shape::unpack((self.shapes >> (color.index() as u32 * u16::BITS)) as u16)
    }
}
