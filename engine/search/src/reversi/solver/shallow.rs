//! The solver with few empty squares. It needs no evaluation, and has a table of its own.

use std::hint::select_unpredictable;

use heibai_rules::reversi::{Board, Kernel, Square, Squares};

use super::node::EndgameNode;
use super::policy::{Codes, PolicyInputs, REPLY_COST, weighted_mobility};
use super::stability;
use crate::reversi::CORNERS;
use crate::reversi::score::{INFINITY, Margin};
use crate::reversi::worker::Worker;

/// Positions with up to this many empty squares can be searched here.
pub const SHALLOW_EMPTIES: u32 = 11;

/// With fewer empty squares, the policy costs more than it saves.
const POLICY_EMPTIES: usize = 10;

/// With fewer empty squares, a result is not worth storing.
const TABLE_EMPTIES: usize = 6;

/// The terms of a move's priority without the policy, beside the cost of its replies.
const ODD_QUADRANT_BONUS: i32 = 6;
const ISOLATED_SQUARE_BONUS: i32 = 8;
const CORNER_BONUS: i32 = 8;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn solve_shallow(&mut self, board: Board, threshold: Margin) -> Margin {
        match self.shallow_table.cutoff(board, threshold) {
            INFINITY => {
                let node = EndgameNode::new(self.kernel, board);
                self.solve_by_empties(board.empty_count(), &node, threshold)
            }
            bound => bound,
        }
    }

    /// Where `empties` is a constant, this is a direct call.
    #[inline(always)]
    fn solve_by_empties(&mut self, empties: u32, node: &EndgameNode, threshold: Margin) -> Margin {
        match empties {
            SHALLOW_EMPTIES => self.solve_in_order::<11>(node, threshold),
            10 => self.solve_in_order::<10>(node, threshold),
            9 => self.solve_in_order::<9>(node, threshold),
            8 => self.solve_in_order::<8>(node, threshold),
            7 => self.solve_in_order::<7>(node, threshold),
            6 => self.solve_in_order::<6>(node, threshold),
            _ => self.solve_last_moves(empties, *node, threshold),
        }
    }

    /// The caller has looked for this position in the table.
    fn solve_in_order<const EMPTIES: usize>(
        &mut self,
        node: &EndgameNode,
        threshold: Margin,
    ) -> Margin {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.meter.count_node();
                if let Some(bound) = stability::upper_bound_below(node.board, threshold) {
                    return bound;
                }
                let margin = if node.moves != 0 {
                    self.try_moves::<EMPTIES>(node, threshold)
                } else if let Some(passed) = node.pass(self.kernel) {
                    -self.solve_in_order::<EMPTIES>(&passed, -threshold)
                } else {
                    node.board.final_margin()
                };
                self.shallow_table.store(node.board, margin, threshold);
                margin
            },
        )
    }

    #[inline(always)]
    fn try_moves<const EMPTIES: usize>(&mut self, node: &EndgameNode, threshold: Margin) -> Margin {
        // A sort key is a move's priority, made positive, packed above its index. The highest key
        // gives the next move. A move that is settled, by the table or a search, has key zero.
        let mut keys = [0; EMPTIES];
        let mut children = [EndgameNode::default(); EMPTIES];
        let (mut highest, mut best) = (0, -INFINITY);
        let codes = if EMPTIES >= POLICY_EMPTIES { Some(Codes::of(node.board)) } else { None };
        for (index, square) in (0..EMPTIES).zip(Squares(node.moves)) {
            let child = node.play(self.kernel, square);
            children[index] = child;
            let known = match EMPTIES > TABLE_EMPTIES {
                true => self.shallow_table.cutoff(child.board, -threshold),
                false => INFINITY,
            };
            best = best.max(-known);
            let priority = if let Some(codes) = codes {
                let flips = node.board.opponent ^ child.board.mover;
                let inputs = PolicyInputs::new(codes, square, flips, child.board, child.moves);
                self.model.policy.priority(&inputs)
            } else {
                square_priority(square, node) - weighted_mobility(child.moves) as i32 * REPLY_COST
            };
            let key = (INFINITY + priority) << 4 | index as i32;
            keys[index] = select_unpredictable(known == INFINITY, key, 0);
            highest = highest.max(keys[index]);
        }
        if best > threshold {
            return best;
        }
        while highest != 0 {
            let index = (highest & 15) as usize;
            best =
                best.max(-self.solve_by_empties(EMPTIES as u32 - 1, &children[index], -threshold));
            if best > threshold {
                break;
            }
            keys[index] = 0;
            highest = keys.iter().copied().fold(0, i32::max);
        }
        best
    }
}

#[inline(always)]
fn square_priority(square: Square, node: &EndgameNode) -> i32 {
    let is_in = |squares: u64| (squares >> square.index()) as i32 & 1;
    is_in(node.odd) * ODD_QUADRANT_BONUS
        + is_in(CORNERS) * CORNER_BONUS
        + is_in(node.isolated_squares()) * ISOLATED_SQUARE_BONUS
}
