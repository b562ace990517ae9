//! Near the end: the move that leaves the fewest replies goes first.

use heibai_rules::reversi::{Board, Kernel, Square};

use super::last::{LAST_EMPTIES, odd_quadrants};
use super::stability;
use crate::reversi::candidates::{Best, Candidates};
use crate::reversi::score::Margin;
use crate::reversi::worker::Worker;

/// Positions with up to this many empty squares are searched here, with no evaluation.
pub const NEAR_EMPTIES: i32 = 9;

const CORNERS: u64 = 0x8100_0000_0000_0081;
const X_SQUARES: u64 = 0x0042_0000_0000_4200;

/// The terms of a move's promise.
const NEAR_REPLY_COST: i32 = 16;
const ODD_QUADRANT_BONUS: i32 = 12;
const CORNER_BONUS: i32 = 12;
const X_SQUARE_COST: i32 = 6;

/// The number of moves, with corners counted twice.
#[inline(always)]
pub fn weighted_mobility(moves: u64) -> u32 {
    moves.count_ones() + (moves & CORNERS).count_ones()
}

/// One thread's memory of recent small searches. It stays in the cache, where a probe of the
/// shared table would cost more than it saves.
#[derive(Default)]
pub struct NearEndTable(Option<Box<[Slot; SLOTS]>>);

const SLOTS: usize = 4096;

#[derive(Clone, Copy, Debug)]
struct Slot {
    board: Board,
    lower: i8,
    upper: i8,
}

impl NearEndTable {
    #[inline(always)]
    fn slot(&mut self, board: Board) -> &mut Slot {
        let mixed =
            (board.mover ^ board.opponent.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &mut self.0.get_or_insert_with(Self::empty_slots)[(mixed >> (64 - SLOTS.ilog2())) as usize]
    }

    #[cold]
    fn empty_slots() -> Box<[Slot; SLOTS]> {
        let empty = Slot { board: Board::default(), lower: -64, upper: 64 };
        vec![empty; SLOTS].try_into().expect("the length is the array's")
    }
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn solve_near_end(&mut self, board: Board, threshold: Margin) -> Margin {
        if board.empty_count() <= LAST_EMPTIES as u32 {
            self.solve_last_moves(board, threshold)
        } else {
            self.solve_by_mobility(board, threshold)
        }
    }

    fn solve_by_mobility(&mut self, board: Board, threshold: Margin) -> Margin {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.meter.count_node();
                let known = *self.near_end_table.slot(board);
                if known.board == board {
                    if Margin::from(known.lower) > threshold {
                        return known.lower.into();
                    }
                    if Margin::from(known.upper) < threshold {
                        return known.upper.into();
                    }
                }
                if let Some(bound) = stability::upper_bound_below(board, threshold) {
                    return bound;
                }
                let moves = self.kernel.moves(board);
                if moves == 0 {
                    if self.kernel.moves(board.pass()) == 0 {
                        return board.final_margin();
                    }
                    return -self.solve_by_mobility(board.pass(), -threshold);
                }
                let margin = self.try_fastest_first(board, moves, threshold);
                let (lower, upper) =
                    if margin > threshold { (margin as i8, 64) } else { (-64, margin as i8) };
                *self.near_end_table.slot(board) = Slot { board, lower, upper };
                margin
            },
        )
    }

    #[inline(always)]
    fn try_fastest_first(&mut self, board: Board, moves: u64, threshold: Margin) -> Margin {
        let odd = odd_quadrants(board.empties());
        let mut candidates = Candidates::default();
        candidates.add(self.kernel, board, moves);
        if candidates.len() > 1 {
            for candidate in candidates.as_mut_slice() {
                let replies = self.kernel.moves(candidate.played_on(board));
                candidate.promise = square_promise(candidate.square, odd)
                    - weighted_mobility(replies) as i32 * NEAR_REPLY_COST;
            }
        }
        let mut best = Best::none().score;
        while best < threshold
            && let Some(candidate) = candidates.take_best()
        {
            best = best.max(-self.solve_near_end(candidate.played_on(board), -threshold));
        }
        best
    }
}

#[inline(always)]
fn square_promise(square: Square, odd_quadrants: u64) -> i32 {
    let is_in = |squares: u64| (squares >> square.index()) as i32 & 1;
    is_in(odd_quadrants) * ODD_QUADRANT_BONUS + is_in(CORNERS) * CORNER_BONUS
        - is_in(X_SQUARES) * X_SQUARE_COST
}
