//! The solver's move ordering. It has learned which move proves a cut in the fewest nodes, and is
//! small enough to stay in the cache.
//!
//! A move's priority is a sum of weights, less a cost for each reply. So with no weights, the order
//! is fastest first. The file is [`MAGIC`] and then the weights as `i8`.

use heibai_rules::reversi::{Board, Square};

use super::node::{neighbours, quadrant_of};
use crate::reversi::CORNERS;
use crate::reversi::eval::ModelError;
use crate::reversi::eval::network_inputs::TURNS;
use crate::reversi::eval::patterns::square_of;

/// The last byte is the format's version.
const MAGIC: &[u8] = b"heibai reversi policy\n\x01";

/// An edge, a corner, and a diagonal less one square.
const PATTERNS: [&str; 3] =
    ["d1 e1 c1 f1 b1 g1 a1 h1", "c2 b3 c1 a3 b1 a2 b2 a1", "e5 c3 f6 b2 g7 a1 h8"];

/// Each pattern in four rotations, but the diagonal in two.
const INSTANCES: usize = 10;

/// By pattern: the bits of a code, and the first of its weights.
const BITS: [usize; 3] = [13, 13, 12];
const FIRST_WEIGHT: [usize; 3] = [0, 3usize.pow(8), 2 * 3usize.pow(8)];

/// The lowest bit of each instance's code. None crosses the middle of the 128 bits.
const SHIFTS: [usize; INSTANCES] = [0, 13, 26, 39, 64, 77, 90, 103, 52, 116];

/// Where the weights for the number of replies start, and those for the square and its surroundings.
const BY_REPLIES: usize = FIRST_WEIGHT[2] + 3usize.pow(7);
const BY_SQUARE: usize = BY_REPLIES + 32;

/// The kinds of square that the board's symmetries leave.
const KINDS: usize = 10;

/// The empty neighbours that a square can have, with the parity of its quadrant and of the board.
const PER_KIND: usize = 9 * 4;

/// How many weights there are.
pub const POLICY_WEIGHTS: usize = BY_SQUARE + KINDS * PER_KIND;

/// What each reply costs, which is the unit of a priority.
pub const REPLY_COST: i32 = 16;

/// A ternary code for each instance. A digit is 0 for the opponent, 1 if empty and 2 for the mover.
#[derive(Clone, Copy)]
pub struct Codes(u128);

/// A digit of 1 for some squares of a row. Eight look-ups cost less than a loop over the squares,
/// whose length cannot be predicted.
static DIGITS: [[u128; 256]; 8] = {
    let (mut table, mut index) = ([[0; 256]; 8], 0);
    while index < INSTANCES * 8 * 256 {
        let (instance, place, squares) = (index / (8 * 256), index / 256 % 8, index % 256);
        let pattern = PATTERNS[instance / 4];
        if 3 * place < pattern.len() {
            let square = TURNS[instance % 4].square(square_of(pattern, place)).index();
            let digit = (squares as u128 >> (square % 8) & 1) * 3u128.pow(place as u32);
            table[square / 8][squares] += digit << SHIFTS[instance];
        }
        index += 1;
    }
    table
};

/// For each square, its neighbours and its first weight.
static SURROUNDINGS: [(u64, u16); 64] = {
    let (mut table, mut square) = ([(0, 0); 64], 0);
    while square < 64 {
        let from_edge = [0, 1, 2, 3, 3, 2, 1, 0];
        let (column, row) = (from_edge[square % 8], from_edge[square / 8]);
        let (near, far) = if column < row { (column, row) } else { (row, column) };
        let kind = far * (far + 1) / 2 + near;
        table[square] = (neighbours(1 << square), (BY_SQUARE + kind * PER_KIND) as u16);
        square += 1;
    }
    table
};

impl Codes {
    #[inline(always)]
    pub fn of(board: Board) -> Self {
        Self(2 * digits(board.mover) + digits(board.empties()))
    }
}

#[inline(always)]
fn digits(squares: u64) -> u128 {
    let mut sum = 0;
    for (table, row) in DIGITS.iter().zip(squares.to_le_bytes()) {
        sum += table[usize::from(row)];
    }
    sum
}

/// What the policy reads from a move.
pub struct PolicyInputs {
    codes: Codes,
    by_square: u16,
    /// With corners counted twice.
    pub replies: u32,
}

impl PolicyInputs {
    /// The inputs of a legal move.
    pub fn of(board: Board, square: Square) -> Self {
        let child = board.play(square);
        Self::new(Codes::of(board), square, board.opponent ^ child.mover, child, child.moves())
    }

    /// `codes` are the parent's, and `replies` are the moves of the `child` that the move leads to.
    #[inline(always)]
    pub(crate) fn new(
        codes: Codes,
        square: Square,
        flips: u64,
        child: Board,
        replies: u64,
    ) -> Self {
        let placed = DIGITS[square.index() / 8][1 << (square.index() % 8)];
        let (neighbours, first) = SURROUNDINGS[square.index()];
        let count = |squares: u64| (child.empties() & squares).count_ones() as u16;
        let parities = count(quadrant_of(square)) % 2 * 2 + count(u64::MAX) % 2;
        Self {
            codes: Codes(codes.0 + 2 * digits(flips) + placed),
            by_square: first + count(neighbours) * 4 + parities,
            replies: weighted_mobility(replies),
        }
    }

    /// The weights that the move selects.
    #[inline(always)]
    pub fn weights(&self) -> [usize; INSTANCES + 2] {
        let mut weights = [usize::from(self.by_square); INSTANCES + 2];
        for (instance, weight) in weights[..INSTANCES].iter_mut().enumerate() {
            let code = (self.codes.0 >> SHIFTS[instance]) as usize % (1 << BITS[instance / 4]);
            *weight = FIRST_WEIGHT[instance / 4] + code;
        }
        weights[INSTANCES] = BY_REPLIES + self.replies as usize % 32;
        weights
    }
}

/// The number of moves, with corners counted twice.
#[inline(always)]
pub fn weighted_mobility(moves: u64) -> u32 {
    moves.count_ones() + (moves & CORNERS).count_ones()
}

/// The weights, padded so that any `u16` is a valid index.
pub struct Policy(Box<[i8; 1 << 16]>);

impl Policy {
    /// A policy with these weights, and zero for the rest.
    pub fn new(weights: impl IntoIterator<Item = i8>) -> Self {
        let mut all: Box<[i8; 1 << 16]> =
            vec![0; 1 << 16].try_into().expect("the length is the array's");
        all.iter_mut().zip(weights).for_each(|(place, weight)| *place = weight);
        Self(all)
    }

    pub(crate) fn from_bytes(file: &[u8]) -> Result<Self, ModelError> {
        let weights = file.strip_prefix(MAGIC).filter(|weights| weights.len() == POLICY_WEIGHTS);
        Ok(Self::new(weights.ok_or(ModelError)?.iter().map(|byte| byte.cast_signed())))
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.0[..POLICY_WEIGHTS].iter().map(|weight| weight.cast_unsigned());
        MAGIC.iter().copied().chain(weights).collect()
    }

    /// Higher is searched earlier.
    #[inline(always)]
    pub fn priority(&self, inputs: &PolicyInputs) -> i32 {
        let mut sum = -REPLY_COST * inputs.replies as i32;
        for weight in inputs.weights() {
            sum += i32::from(self.0[weight]);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::reversi::Squares;

    use super::*;
    use crate::reversi::openings::random_play;

    #[test]
    fn updated_codes_equal_fresh_ones_and_select_weights_that_exist() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (board, _) in (30..58).filter_map(|plies| random_play(plies, &mut rng)) {
            for square in Squares(board.moves()) {
                let inputs = PolicyInputs::of(board, square);
                assert_eq!(inputs.codes.0, Codes::of(board.play(square).pass()).0);
                assert!(inputs.weights().iter().all(|&weight| weight < POLICY_WEIGHTS));
            }
        }
    }
}
