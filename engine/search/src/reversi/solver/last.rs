//! The last few moves, where most nodes are. The only ordering is parity: a quadrant with an odd
//! number of empty squares comes first, as whoever opens it tends to close it too.

use heibai_rules::reversi::{Board, Kernel, Square};

use super::last_flip::last_flip_count;
use super::stability;
use crate::reversi::score::{INFINITY, Margin};
use crate::reversi::worker::Worker;

/// Positions with up to this many empty squares are searched here.
pub const LAST_EMPTIES: i32 = 6;

const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];

/// The squares of the quadrants that have an odd number of empty squares.
#[inline(always)]
pub fn odd_quadrants(empties: u64) -> u64 {
    let mut odd = 0;
    for quadrant in QUADRANTS {
        odd |= quadrant * u64::from((empties & quadrant).count_ones() % 2);
    }
    odd
}

#[inline(always)]
fn quadrant_of(square: Square) -> u64 {
    QUADRANTS[0] << (square.index() & 0b100_100)
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn solve_last_moves(&mut self, board: Board, threshold: Margin) -> Margin {
        let odd = odd_quadrants(board.empties());
        match board.empty_count() {
            6 => self.solve_few::<6>(board, odd, threshold),
            5 => self.solve_few::<5>(board, odd, threshold),
            4 => self.solve_few::<4>(board, odd, threshold),
            _ => self.solve_below_four(board, odd, threshold),
        }
    }

    /// Only a search that starts this close to the end comes here.
    #[cold]
    fn solve_below_four(&mut self, board: Board, odd: u64, threshold: Margin) -> Margin {
        match board.empty_count() {
            3 => self.solve_few::<3>(board, odd, threshold),
            2 => self.solve_two(board, threshold),
            1 => self.solve_one(board, Square::first_of(board.empties()), threshold),
            _ => board.final_margin(),
        }
    }

    /// A copy for each number of empty squares gives each its own branch history.
    fn solve_few<const EMPTIES: u32>(
        &mut self,
        board: Board,
        odd: u64,
        threshold: Margin,
    ) -> Margin {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.meter.count_node();
                if EMPTIES >= STABILITY_EMPTIES as u32
                    && let Some(bound) = stability::upper_bound_below(board, threshold)
                {
                    return bound;
                }
                let mut moves = self.kernel.moves(board);
                if moves == 0 {
                    if self.kernel.moves(board.pass()) == 0 {
                        return board.final_margin();
                    }
                    return -self.solve_few::<EMPTIES>(board.pass(), odd, -threshold);
                }
                let mut best = -INFINITY;
                loop {
                    let preferred = moves & odd;
                    let square = Square::first_of(if preferred == 0 { moves } else { preferred });
                    let child = self.kernel.play(board, square);
                    let odd = odd ^ quadrant_of(square);
                    best = best.max(-match EMPTIES {
                        6 => self.solve_few::<5>(child, odd, -threshold),
                        5 => self.solve_few::<4>(child, odd, -threshold),
                        4 => self.solve_few::<3>(child, odd, -threshold),
                        _ => self.solve_two(child, -threshold),
                    });
                    moves ^= square.bit();
                    if best > threshold || moves == 0 {
                        return best;
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn solve_two(&mut self, board: Board, threshold: Margin) -> Margin {
        self.meter.count_node();
        if let Some(margin) = self.try_two(board, threshold) {
            return margin;
        }
        self.try_two(board.pass(), -threshold)
            .map_or_else(|| board.final_margin(), |margin| -margin)
    }

    /// `None` if the mover can play neither square.
    #[inline(always)]
    fn try_two(&mut self, board: Board, threshold: Margin) -> Option<Margin> {
        let empties = board.empties();
        let (first, second) =
            (Square::first_of(empties), Square::first_of(empties & (empties - 1)));
        let mut best = None;
        for (square, last) in [(first, second), (second, first)] {
            let flips = self.kernel.flips(board, square);
            if flips != 0 {
                let margin = -self.solve_one(board.with_move(square, flips), last, -threshold);
                if margin > threshold {
                    return Some(margin);
                }
                best = best.max(Some(margin));
            }
        }
        best
    }

    #[inline(always)]
    fn solve_one(&mut self, board: Board, last: Square, threshold: Margin) -> Margin {
        self.meter.count_node();
        let lead = 2 * board.mover.count_ones() as Margin - 63;
        match last_flip_count(board.mover, last) {
            0 if lead + 1 < threshold => lead + 1,
            0 => match last_flip_count(board.opponent, last) {
                0 => lead + lead.signum(),
                flips => lead - 1 - 2 * flips,
            },
            flips => lead + 1 + 2 * flips,
        }
    }
}
const STABILITY_EMPTIES: i32 = 5;
