//! Near the end: the move that leaves the fewest replies goes first.

use heibai_rules::reversi::{Board, Kernel, Square, Squares};

use super::stability;
use super::turn::Turn;
use crate::reversi::CORNERS;
use crate::reversi::score::{INFINITY, Margin};
use crate::reversi::worker::Worker;

/// Positions with up to this many empty squares are searched here, with no evaluation.
pub const NEAR_EMPTIES: u32 = 9;

/// With fewer empty squares, a search is not worth remembering.
const TABLE_EMPTIES: usize = 7;

/// The terms of a move's promise.
const NEAR_REPLY_COST: i32 = 16;
const ODD_QUADRANT_BONUS: i32 = 6;
const LONE_SQUARE_BONUS: i32 = 8;
const CORNER_BONUS: i32 = 8;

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
    bound: Margin,
    is_lower: bool,
}

impl NearEndTable {
    #[inline(always)]
    fn decide(&mut self, board: Board, threshold: Margin) -> Option<Margin> {
        let slot = *self.slot(board);
        let decides = (slot.bound > threshold) == slot.is_lower;
        (slot.board == board && decides).then_some(slot.bound)
    }

    #[inline(always)]
    fn store(&mut self, board: Board, bound: Margin, threshold: Margin) {
        *self.slot(board) = Slot { board, bound, is_lower: bound > threshold };
    }

    #[inline(always)]
    fn slot(&mut self, board: Board) -> &mut Slot {
        let mixed =
            (board.mover ^ board.opponent.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &mut self.0.get_or_insert_with(Self::empty_slots)[(mixed >> (64 - SLOTS.ilog2())) as usize]
    }

    #[cold]
    fn empty_slots() -> Box<[Slot; SLOTS]> {
        let empty = Slot { board: Board::default(), bound: 64, is_lower: false };
        vec![empty; SLOTS].try_into().expect("the length is the array's")
    }
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn solve_near_end(&mut self, board: Board, threshold: Margin) -> Margin {
        let turn = Turn::new(self.kernel, board);
        match board.empty_count() {
            NEAR_EMPTIES => self.solve_by_mobility::<{ NEAR_EMPTIES as usize }>(turn, threshold),
            empties => self.solve_nearer(empties, turn, threshold),
        }
    }

    /// Where `empties` is a constant, this is a direct call.
    #[inline(always)]
    fn solve_nearer(&mut self, empties: u32, turn: Turn, threshold: Margin) -> Margin {
        match empties {
            8 => self.solve_by_mobility::<8>(turn, threshold),
            7 => self.solve_by_mobility::<7>(turn, threshold),
            6 => self.solve_by_mobility::<6>(turn, threshold),

            _ => self.solve_last_moves(empties, turn, threshold),
        }
    }

    fn solve_by_mobility<const EMPTIES: usize>(&mut self, turn: Turn, threshold: Margin) -> Margin {
        self.kernel.enter(
            #[inline(always)]
            move || {
                let board = turn.board;
                self.meter.count_node();
                if EMPTIES >= TABLE_EMPTIES
                    && let Some(bound) = self.near_end_table.decide(board, threshold)
                {
                    return bound;
                }
                if let Some(bound) = stability::upper_bound_below(board, threshold) {
                    return bound;
                }
                if turn.moves == 0 {
                    return match turn.pass(self.kernel) {
                        Some(passed) => -self.solve_by_mobility::<EMPTIES>(passed, -threshold),
                        None => board.final_margin(),
                    };
                }
                let margin = self.try_fastest_first::<EMPTIES>(turn, threshold);
                if EMPTIES >= TABLE_EMPTIES {
                    self.near_end_table.store(board, margin, threshold);
                }
                margin
            },
        )
    }

    #[inline(always)]
    fn try_fastest_first<const EMPTIES: usize>(&mut self, turn: Turn, threshold: Margin) -> Margin {
        // A ticket is a move's promise, made positive, above its index. So the highest ticket names
        // the next move, and the unused ones never come up.
        let mut tickets = [0; EMPTIES];
        let mut children = [Turn::default(); EMPTIES];
        let mut highest = 0;
        for (index, square) in (0..EMPTIES).zip(Squares(turn.moves)) {
            children[index] = turn.play(self.kernel, square);
            let cost = weighted_mobility(children[index].moves) as i32 * NEAR_REPLY_COST;
            tickets[index] = (1000 + square_promise(square, turn) - cost) << 4 | index as i32;
            highest = highest.max(tickets[index]);
        }
        let mut best = -INFINITY;
        loop {
            let index = (highest & 15) as usize;
            best = best.max(-self.solve_nearer(EMPTIES as u32 - 1, children[index], -threshold));
            if best > threshold {
                return best;
            }
            highest = tickets.iter().map(|&t| if t < highest { t } else { 0 }).fold(0, i32::max);
            if highest == 0 {
                return best;
            }
        }
    }
}

#[inline(always)]
fn square_promise(square: Square, turn: Turn) -> i32 {
    let is_in = |squares: u64| (squares >> square.index()) as i32 & 1;
    is_in(turn.odd) * ODD_QUADRANT_BONUS
        + is_in(CORNERS) * CORNER_BONUS
        + is_in(turn.lone_squares()) * LONE_SQUARE_BONUS
}
