//! How much of the clock a move deserves: less in the opening, more while the choice is in doubt,
//! and less when one move is clearly the best.

use heibai_rules::reversi::Kernel;

use super::entry::Draft;
use super::eval::Node;
use super::parameters;
use super::root::RootMove;
use super::score::{DISC, Score};
use super::worker::Worker;
use crate::Clock;
use crate::budget::Interrupted;

/// The percentage after a change of the best move, after a fall of the score, and in the long run.
const CHANGED_PERCENT: u32 = 220;
const FALLEN_PERCENT: u32 = 150;
const STABLE_PERCENT: u32 = 70;

/// The percentage if another move is within so many halves of `CLOSE_GAP`, and if none is.
const GAP_PERCENTS: [(Score, u32); 3] = [(2, 150), (5, 90), (10, 45)];
const ONLY_MOVE_PERCENT: u32 = 20;

/// The other moves are tested by a search this much shallower, which costs little.
const GAP_REDUCTION: u32 = 4;

/// The gap is not tested before this percentage is spent, as the search would go on anyway.
const EARLIEST_PERCENT: u32 = 15;

/// No move's share of the clock is a smaller percentage of a late move's.
const LEAST_EARLY_PERCENT: u32 = 25;

/// How many times this move's share the clock still has to pay for.
pub fn moves_to_go(empties: u32, clock: Option<Clock>) -> u32 {
    let percent = |empties: u32| {
        let early = empties.saturating_sub(parameters::EARLY_EMPTIES.get() as u32);
        let discount = early * parameters::EARLY_DISCOUNT.get() as u32;
        100_u32.saturating_sub(discount).max(LEAST_EARLY_PERCENT)
    };
    let turns = empties.saturating_sub(free_empties(clock)) / 2 + 2;
    let all: u32 = (0..turns).map(|turn| percent(empties.saturating_sub(2 * turn))).sum();
    (all + percent(empties) / 2) / percent(empties)
}

/// The last empty squares, which are solved in next to none of the time left. Each further one
/// takes about 2.5 times as long.
fn free_empties(clock: Option<Clock>) -> u32 {
    let doublings = clock.and_then(|clock| clock.remaining.as_millis().checked_ilog2());
    parameters::FREE_EMPTIES.get() as u32 + doublings.unwrap_or(0).min(24) * 3 / 4
}

pub struct TimeShare {
    by_stability: u32,
    by_gap: u32,
    /// The best moves of the last two iterations, the latest first.
    earlier: [RootMove; 2],
}

impl TimeShare {
    pub fn new(first_guess: RootMove) -> Self {
        Self { by_stability: 100, by_gap: 100, earlier: [first_guess; 2] }
    }

    pub fn percent(&self) -> u32 {
        self.by_stability * self.by_gap / 100
    }

    /// Takes note of a finished iteration. `moves` has the best one first.
    pub fn update<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        root: &Node,
        moves: &[RootMove],
        draft: Draft,
    ) {
        self.note_best(moves[0]);
        let is_midgame = (GAP_REDUCTION + 2..root.board.empty_count()).contains(&draft.depth);
        if is_midgame && worker.meter.budget().has_spent(EARLIEST_PERCENT) {
            let reduced = Draft { depth: draft.depth - 1 - GAP_REDUCTION, ..draft };
            self.by_gap = percent_by_gap(worker, root, moves, reduced).unwrap_or(self.by_gap);
        }
    }

    fn note_best(&mut self, best: RootMove) {
        self.by_stability = match best.square == self.earlier[0].square {
            true => STABLE_PERCENT + (self.by_stability - STABLE_PERCENT) * 2 / 3,
            false => CHANGED_PERCENT,
        };
        // Scores are compared across two iterations, as the side that moves last looks better.
        if best.score < self.earlier[1].score - DISC {
            self.by_stability = self.by_stability.max(FALLEN_PERCENT);
        }
        self.earlier = [best, self.earlier[0]];
    }
}

/// `draft` is that of the positions after the moves.
fn percent_by_gap<K: Kernel>(
    worker: &mut Worker<K>,
    root: &Node,
    moves: &[RootMove],
    draft: Draft,
) -> Result<u32, Interrupted> {
    for (halves, percent) in GAP_PERCENTS {
        let bound = moves[0].score - halves * parameters::CLOSE_GAP.get() / 2;
        for other in &moves[1..] {
            let child = root.with_move(other.square, worker.kernel.flips(root.board, other.square));
            if -worker.search_null_window(&child, draft, -bound - 1)? > bound {
                return Ok(percent);
            }
        }
    }
    Ok(ONLY_MOVE_PERCENT)
}

#[cfg(test)]
mod tests {
    use heibai_rules::reversi::{Board, Portable, Square, Squares};

    use super::*;
    use crate::budget::Budget;
    use crate::reversi::eval::Model;
    use crate::reversi::probcut::Selectivity;
    use crate::reversi::worker::Resources;
    use crate::table::Table;

    #[test]
    fn an_early_move_gets_less_than_an_even_share_and_a_late_one_its_share() {
        assert_eq!([52, 36, 20, 1].map(|empties| moves_to_go(empties, None)), [38, 14, 6, 2]);
    }

    #[test]
    fn the_further_the_best_move_leads_the_less_time_it_gets() {
        let (table, budget) = (&Table::at_most(1 << 16), &Budget::unlimited());
        let resources = Resources { model: Model::embedded(), table, budget };
        let worker = &mut Worker::new(Portable, resources, None);
        let draft = Draft { depth: 3, selectivity: Selectivity::Exact };
        // Every first move is about even, so the score that is claimed for one is its lead.
        let percents = [-3, 30].map(|discs| {
            let moves = Squares(Board::START.moves());
            let moves: Vec<_> =
                moves.map(|square| RootMove { square, score: discs * DISC }).collect();
            percent_by_gap(worker, &Node::new(Board::START), &moves, draft)
        });
        assert_eq!(percents, [Ok(GAP_PERCENTS[0].1), Ok(ONLY_MOVE_PERCENT)]);
    }

    #[test]
    fn a_new_move_or_a_falling_score_gets_more_time_and_a_stable_one_less() {
        let best =
            |square, discs| RootMove { square: Square::first_of(square), score: discs * DISC };
        let mut share = TimeShare::new(best(1, 0));
        let iterations = [best(1, 0), best(1, 0), best(2, 0), best(2, 0), best(2, 0), best(2, -2)];
        let percents = iterations.map(|best| {
            share.note_best(best);
            share.percent()
        });
        assert_eq!(percents, [90, 83, 220, 170, 136, 150]);
    }
}
