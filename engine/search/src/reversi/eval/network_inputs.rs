//! What the network reads from a position.
//!
//! Each of its patterns lies on the board in four rotations, which share one table. A pattern is
//! either a line or corner of discs, or a block of the squares where one side can move.

use heibai_rules::reversi::{Board, Square, Symmetry};

use super::Node;
use super::patterns::square_of;
use crate::reversi::score::{DISC, Score};

/// The quarter turns of the board, in order.
pub const TURNS: [Symmetry; ROTATIONS] =
    [Symmetry::ALL[0], Symmetry::ALL[5], Symmetry::ALL[3], Symmetry::ALL[6]];

/// How many instances each pattern has.
pub const ROTATIONS: usize = 4;

/// Their codes are in balanced ternary, like those of the linear patterns.
const DISC_PATTERNS: [&str; 8] = [
    "d1 e1 c1 f1 b1 g1 a1 h1",
    "d2 e2 c2 f2 a2 h2 b2 g2",
    "d3 e3 c3 f3 b3 g3 a3 h3",
    "d4 e4 c4 f4 b4 g4 a4 h4",
    "c2 b3 c1 a3 b1 a2 b2 a1",
    "d4 e5 c3 f6 b2 g7 a1",
    "e4 d3 f5 c2 g6 b1 h7",
    "e3 f4 d2 g5 c1 h6",
];

/// How many codes of discs the network reads.
pub const CODES: usize = ROTATIONS * DISC_PATTERNS.len();

/// Each side's moves fill two blocks of 4 by 2 in each quadrant.
const MOVE_PATTERNS: usize = 4;

/// How many rows one rotation selects.
pub const PATTERNS: usize = DISC_PATTERNS.len() + MOVE_PATTERNS;

/// For each pattern, the row that code 0 selects, and last the number of rows.
const ORIGINS: [usize; PATTERNS + 1] = {
    let (mut origins, mut rows, mut pattern) = ([0; PATTERNS + 1], 0, 0);
    while pattern < PATTERNS {
        let of_discs = pattern < DISC_PATTERNS.len();
        let codes = if of_discs { 3usize.pow(length(pattern) as u32) } else { 256 };
        origins[pattern] = if of_discs { rows + codes / 2 } else { rows };
        rows += codes;
        pattern += 1;
    }
    origins[PATTERNS] = rows;
    origins
};

/// How many rows all patterns have.
pub const ROWS: usize = ORIGINS[PATTERNS];

const fn length(pattern: usize) -> usize {
    DISC_PATTERNS[pattern].len().div_ceil(3)
}

/// The square whose digit is worth 3 to the power `place` in one of the [`CODES`].
pub const fn square_in_code(code: usize, place: usize) -> Option<Square> {
    let (turn, pattern) = (TURNS[code / DISC_PATTERNS.len()], code % DISC_PATTERNS.len());
    if place < length(pattern) {
        Some(turn.square(square_of(DISC_PATTERNS[pattern], place)))
    } else {
        None
    }
}

/// For each row of the board and its squares, the same squares with a byte for each block.
static IN_BLOCKS: [[u64; 256]; 8] = {
    let (mut table, mut bit) = ([[0; 256]; 8], 0);
    while bit < 64 {
        let unturned = Square::first_of(1 << (bit % 16 / 4 * 8 + bit % 4));
        let square = TURNS[bit / 16].square(unturned).index();
        let mut squares = 0;
        while squares < 256 {
            table[square / 8][squares] |= (squares as u64 >> (square % 8) & 1) << bit;
            squares += 1;
        }
        bit += 1;
    }
    table
};

/// The counts of empty squares, the two mobilities, and the linear score in steps of two discs.
const CONTEXT_VALUES: [usize; 4] = [64, 24, 24, 61];

/// How many vectors the inputs that belong to no rotation choose among.
pub const CONTEXTS: usize =
    CONTEXT_VALUES[0] + CONTEXT_VALUES[1] + CONTEXT_VALUES[2] + CONTEXT_VALUES[3];

/// The later layers have weights for each eight counts of empty squares, even and odd.
pub const HEADS: usize = 16;

/// The weights that a position selects.
pub struct Inputs {
    /// For each rotation, a row of each pattern's table.
    pub rows: [[usize; PATTERNS]; ROTATIONS],
    /// Each is below [`CONTEXTS`].
    pub contexts: [usize; 4],
    /// Below [`HEADS`].
    pub head: usize,
}

impl Inputs {
    /// The inputs of a board whose linear patterns give this score.
    #[inline(always)]
    pub fn of(board: Board, linear: Score) -> Self {
        Self::new(&Node::new(board), [board.moves(), board.pass().moves()], linear)
    }

    #[inline(always)]
    pub(crate) fn new(node: &Node, moves: [u64; 2], linear: Score) -> Self {
        let blocks = [in_blocks(moves[0]), in_blocks(moves[1])];
        let mut rows = [[0; PATTERNS]; ROTATIONS];
        for (rotation, codes) in node.features.network().as_chunks::<8>().0.iter().enumerate() {
            for (pattern, &code) in codes.iter().enumerate() {
                rows[rotation][pattern] = ORIGINS[pattern].wrapping_add_signed(code.into());
            }
            for block in 0..MOVE_PATTERNS {
                let pattern = DISC_PATTERNS.len() + block;
                let squares = blocks[block / 2][2 * rotation + block % 2];
                rows[rotation][pattern] = ORIGINS[pattern] + usize::from(squares);
            }
        }
        let empties = (node.board.empty_count() as usize).min(63);
        let lead = ((linear + 61 * DISC).max(0) / (2 * DISC)) as usize;
        let mobility = |side: usize| moves[side].count_ones() as usize;
        let (mut contexts, mut first) = ([empties, mobility(0), mobility(1), lead], 0);
        for (context, values) in contexts.iter_mut().zip(CONTEXT_VALUES) {
            *context = first + (*context).min(values - 1);
            first += values;
        }
        Self { rows, contexts, head: empties / 8 * 2 + empties % 2 }
    }
}

#[inline(always)]
fn in_blocks(squares: u64) -> [u8; 8] {
    let mut blocks = 0;
    for (table, row) in IN_BLOCKS.iter().zip(squares.to_le_bytes()) {
        blocks |= table[usize::from(row)];
    }
    blocks.to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::openings::random_play;

    #[test]
    fn a_quarter_turn_passes_each_rotations_rows_to_the_next() {
        let (board, _) = random_play(30, &mut fastrand::Rng::with_seed(1)).unwrap();
        let mut rows = Inputs::of(board, 0).rows;
        assert_ne!(rows[0], rows[1]);
        rows.rotate_right(1);
        assert_eq!(Inputs::of(TURNS[1].board(board), 0).rows, rows);
    }

    #[test]
    fn every_square_is_in_one_block() {
        let places = (0..64).map(|square| u64::from_le_bytes(in_blocks(1 << square)));
        assert_eq!(places.sum::<u64>(), u64::MAX);
    }
}
