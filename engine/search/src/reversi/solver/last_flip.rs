//! Counts the discs that the last move flips. On a full board, one side's discs determine that.

use heibai_rules::reversi::Square;

use super::FIRST_COLUMN;

/// By the move's place in a line of eight, and by the player's discs in that line.
static FLIPS_IN_LINE: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u32 % 256);
        let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
        let upward = if above == 0 { 0 } else { above.trailing_zeros() };
        let downward = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][own as usize] = (upward + downward) as u8;
        index += 1;
    }
    table
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (from, to) = (pair / 64, pair % 64);
        table[from][0] |= ((from % 8 + to / 8 == to % 8 + from / 8) as u64) << to;
        table[from][1] |= ((from % 8 + from / 8 == to % 8 + to / 8) as u64) << to;
        pair += 1;
    }
    table
};

/// The discs that the owner of `own` flips by playing the only empty square.
#[inline(always)]
pub fn last_flip_count(own: u64, last: Square) -> i32 {
    let (row, column) = (last.index() / 8, last.index() % 8);
    let [falling, rising] = DIAGONALS[last.index()];
    // A multiplication gathers a line's eight squares in the top byte.
    let gather = |line: u64, factor: u64| (line.wrapping_mul(factor) >> 56) as usize;
    let by_column = &FLIPS_IN_LINE[column];
    let flips = by_column[usize::from((own >> (8 * row)) as u8)]
        + by_column[gather(own & falling, FIRST_COLUMN)]
        + by_column[gather(own & rising, FIRST_COLUMN)]
        + FLIPS_IN_LINE[row][gather(own >> column & FIRST_COLUMN, 0x0102_0408_1020_4080)];
    flips.into()
}
