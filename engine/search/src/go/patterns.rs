//! Local patterns as integer codes, and the tables that give symmetric patterns one index.

use std::sync::LazyLock;

use heibai_rules::Color;

use super::board::{Board, Cell};
use super::vertex::Vertex;

const LOW_BITS: u16 = 0x5555;
const SIDES: u16 = 0x0055;
const CORNERS: u16 = 0x5500;

/// The eight cells around a point, at two bits each: the neighbours, then the diagonals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern3x3(u16);

impl Pattern3x3 {
    pub const EDGES: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn toggle(&mut self, place: usize, change: u16) {
        self.0 ^= change << (2 * place);
    }

    /// The pattern with the mover as Black.
    #[inline(always)]
    pub fn seen_by(self, mover: Color) -> Self {
        let swapped = (self.0 & LOW_BITS) << 1 | self.0 >> 1 & LOW_BITS;
        if mover == Color::Black { self } else { Self(swapped) }
    }

    /// The low bit of each two-bit field that holds this cell.
    #[inline(always)]
    fn places_of(self, cell: Cell) -> u16 {
        let difference = self.0 ^ (LOW_BITS * cell as u16);
        !(difference | difference >> 1) & LOW_BITS
    }

    /// Bit `2 * direction` is set for each empty neighbour.
    #[inline(always)]
    pub fn empty_sides(self) -> u16 {
        self.places_of(Cell::Empty) & SIDES
    }

    #[inline(always)]
    pub fn has_two_empty_sides(self) -> bool {
        let empty = self.empty_sides();
        empty & empty.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn touches(self, color: Color) -> bool {
        self.places_of(color.into()) & SIDES != 0
    }

    /// Whether a side surrounds the point, and the opponent's diagonals do not make it a false eye.
    #[inline(always)]
    pub fn is_eye_of(self, color: Color) -> bool {
        let (edges, hostile) =
            (self.places_of(Cell::Edge), self.places_of(color.opponent().into()));
        let flaws = hostile & CORNERS | u16::from(edges != 0);
        ((self.places_of(color.into()) | edges) & SIDES == SIDES)
            & (flaws & flaws.wrapping_sub(1) == 0)
    }

    /// A quick test that most points outside a side's small eye spaces fail.
    #[inline(always)]
    pub fn may_be_in_a_small_eye(self, color: Color) -> bool {
        let (empty, three_corners) = (self.places_of(Cell::Empty), |bits: u16| {
            let rest = bits & bits.wrapping_sub(1);
            rest & rest.wrapping_sub(1) != 0
        });
        !self.touches(color.opponent()) & (empty & SIDES != 0) & !three_corners(empty & CORNERS)
    }

    /// 1 if only Black touches the point, -1 if only White does, and otherwise 0.
    #[inline(always)]
    pub fn owner(self) -> i32 {
        i32::from(self.touches(Color::Black)) - i32::from(self.touches(Color::White))
    }
}

/// The four neighbours at three bits each: empty, edge, or either side's chain with its liberties.
#[inline(always)]
fn liberty_pattern(board: &Board, vertex: Vertex) -> usize {
    const STATES: [[u8; 4]; 4] = [[0; 4], [0, 2, 3, 4], [0, 5, 6, 7], [1; 4]];
    let pattern = board.pattern(vertex).seen_by(board.turn.mover);
    let sides = board.grid.neighbours(vertex);
    (0..4).fold(0, |code, side| {
        let liberties = board.liberties(sides[side]).count().min(3) as usize;
        code | usize::from(STATES[usize::from(pattern.0 >> (2 * side) & 3)][liberties])
            << (3 * side)
    })
}

/// Six cells on one side of a point, as (along, outward): two rows of three.
pub const SIDE_2X3: [(i8, i8); 6] = [(-1, 1), (0, 1), (1, 1), (-1, 2), (0, 2), (1, 2)];
/// The other eight cells of the 3x3 square that has the point for a corner.
pub const QUADRANT: [(i8, i8); 8] =
    [(1, 0), (0, 1), (2, 0), (0, 2), (2, 1), (1, 2), (1, 1), (2, 2)];

/// The number of patterns of each kind, up to symmetry.
pub const PATTERNS_3X3: usize = 8740;
pub const LIBERTY_PATTERNS: usize = 666;
pub const SIDE_PATTERNS: usize = 2176;
pub const QUADRANTS: usize = 33_280;

/// Maps each pattern's code to its index, which symmetric patterns share.
pub struct PatternTables {
    patterns_3x3: Box<[u16; 1 << 16]>,
    liberty_patterns: Box<[u16; 1 << 12]>,
    pub sides: Box<[u16; 1 << 12]>,
    pub quadrants: Box<[u16; 1 << 16]>,
}

impl PatternTables {
    pub fn get() -> &'static Self {
        static TABLES: LazyLock<PatternTables> = LazyLock::new(|| PatternTables {
            patterns_3x3: index_table(2, &[[1, 2, 3, 0, 5, 6, 7, 4], [0, 3, 2, 1, 7, 6, 5, 4]]),
            liberty_patterns: index_table(3, &[[1, 2, 3, 0], [0, 3, 2, 1]]),
            sides: index_table(2, &[[2, 1, 0, 5, 4, 3]]),
            quadrants: index_table(2, &[[1, 0, 3, 2, 5, 4, 6, 7]]),
        });
        &TABLES
    }

    #[inline(always)]
    pub fn pattern(&self, board: &Board, vertex: Vertex) -> usize {
        self.patterns_3x3[usize::from(board.pattern(vertex).seen_by(board.turn.mover).0)].into()
    }

    #[inline(always)]
    pub fn liberty_pattern(&self, board: &Board, vertex: Vertex) -> usize {
        self.liberty_patterns[liberty_pattern(board, vertex) % (1 << 12)].into()
    }
}

/// Gives each code an index, shared by the codes that the permutations map onto each other.
fn index_table<const CELLS: usize, const CODES: usize>(
    bits: usize,
    permutations: &[[usize; CELLS]],
) -> Box<[u16; CODES]> {
    const UNSEEN: u16 = u16::MAX;
    let (mut numbers, mut next, mut pending) = (Box::new([UNSEEN; CODES]), 0, Vec::new());
    for first in 0..CODES {
        if numbers[first] != UNSEEN {
            continue;
        }
        pending.push(first);
        while let Some(code) = pending.pop() {
            if std::mem::replace(&mut numbers[code], next) == UNSEEN {
                let cell = |place: usize| (code >> (bits * place)) % (1 << bits);
                let image = |to: &[usize; CELLS]| {
                    (0..CELLS).map(|it| cell(it) << (bits * to[it])).sum::<usize>()
                };
                pending.extend(permutations.iter().map(image));
            }
        }
        next += 1;
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counts_are_those_of_the_tables() {
        let PatternTables { patterns_3x3, liberty_patterns, sides, quadrants } =
            PatternTables::get();
        let tables: [&[u16]; 4] = [&**patterns_3x3, &**liberty_patterns, &**sides, &**quadrants];
        let counts = tables.map(|table| usize::from(*table.iter().max().unwrap()) + 1);
        assert_eq!(counts, [PATTERNS_3X3, LIBERTY_PATTERNS, SIDE_PATTERNS, QUADRANTS]);
    }
}
