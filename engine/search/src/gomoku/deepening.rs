//! Iterative deepening at the root, with Lazy SMP: helper threads share their results by the table.
//! The thread that proved the result, or else searched deepest, chooses the move.

use std::thread;

use super::alpha_beta::{Best, Window};
use super::board::SearchBoard;
use super::cell::{Cell, CellSet};
use super::entry::{Entry, PLY};
use super::history::History;
use super::moves::MoveList;
use super::net::{LOGIT_UNIT, Logit};
use super::parameters;
use super::score::{self, INFINITY, MAX_EVAL, Score};
use super::shape::Threat;
use super::tactics::Status;
use super::vcf::VcfResult;
use super::worker::{Resources, RootMove, Worker};
use crate::Report;
use crate::budget::Interrupted;

/// The greatest depth that a table entry can hold.
const MAX_DEPTH: u32 = 60;

/// Once every line is proved, this many more iterations look for a shorter win or a longer defence.
const ITERATIONS_AFTER_PROOF: u32 = 4;

/// From this depth on, an iteration starts with a window of `ASPIRATION` around the last score.
const ASPIRATION_DEPTH: u32 = 5;

/// Before an iteration, the root's VCF search may try this many fours, plus one for every so many
/// nodes searched so far.
const ROOT_VCF_BUDGET: (u64, u64) = (100, 8);

/// The first iteration ranks this many moves even after a stop. No level needs more.
const GUARANTEED_RANKS: usize = 16;

/// At the root, each class of moves is ordered this far ahead of the next.
const CLASS_STEP: Logit = 40 * LOGIT_UNIT;

/// A search of a position in which the mover has a move.
pub struct Deepening<'a> {
    pub resources: Resources<'a>,
    pub board: &'a SearchBoard,
    pub threads: usize,
    /// The moves to choose among: at least one.
    pub moves: CellSet,
    /// How many of them get a rank and a true score.
    pub ranks: usize,
    pub depth: u32,
    pub report: Option<&'a mut dyn FnMut(Report)>,
}

/// One thread's result.
struct Ranking {
    moves: Vec<RootMove>,
    /// Of the last iteration that it finished.
    depth: u32,
}

impl Ranking {
    /// A proof comes first, the better its score the better, and then the deeper search.
    fn merit(&self) -> (Option<Score>, u32) {
        let best = self.moves.first().map(|best| best.score);
        (best.filter(|&best| score::mate_of(best).is_some()), self.depth)
    }
}

impl<'a> Deepening<'a> {
    /// A silent search on one thread for the best of all moves, until the budget ends it.
    pub fn new(resources: Resources<'a>, board: &'a SearchBoard) -> Self {
        let moves = board.allowed(board.empties());
        Self { resources, board, threads: 1, moves, ranks: 1, depth: MAX_DEPTH, report: None }
    }

    /// The ranked moves, the best first.
    pub fn run(self) -> Vec<RootMove> {
        self.run_with(&mut History::default())
    }

    /// The same, with the history of earlier searches.
    pub fn run_with(mut self, history: &mut History) -> Vec<RootMove> {
        let Self { resources, board, moves, ranks, depth, .. } = self;
        history.age();
        thread::scope(|scope| {
            let spawn = |helper: usize| {
                let mut history = history.clone();
                let help = move || {
                    let worker = &mut Worker::new(resources, board.clone(), &mut history);
                    let mut deepening =
                        Deepening { moves, ranks, depth, ..Deepening::new(resources, board) };
                    // Helpers at different depths search different trees.
                    deepening.deepen(worker, 2 + helper as u32 % 2, 1 + helper as u32 % 2)
                };
                // If the system refuses a thread, the search is only slower.
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers = (1..self.threads).take_while(|_| !resources.budget.is_exhausted());
            let helpers: Vec<_> = helpers.filter_map(spawn).collect();
            let worker = &mut Worker::new(resources, board.clone(), history);
            let own = self.deepen(worker, 1, 1);
            resources.budget.end();
            let results = helpers.into_iter().map(|helper| helper.join().expect("a helper ran"));
            match results.max_by_key(Ranking::merit).filter(|best| best.merit() > own.merit()) {
                Some(better) => {
                    self.report_lines(worker, &better.moves, better.depth.max(own.depth));
                    better.moves
                }
                None => own.moves,
            }
        })
    }

    fn deepen(&mut self, worker: &mut Worker, first_depth: u32, stride: u32) -> Ranking {
        let budget = self.resources.budget;
        let ranks = self.ranks.clamp(1, self.moves.iter().count());
        let mut ranked: Vec<RootMove> = Vec::new();
        let (mut vcf, mut proved_iterations) = (VcfResult::Unknown, 0);
        let mut finished = 0;
        for depth in (first_depth..=self.depth.clamp(1, MAX_DEPTH)).step_by(stride as usize) {
            worker.may_stop = depth > 1;
            if worker.may_stop && !budget.allows_another_iteration() {
                break;
            }
            let mut first_moves: Vec<_> = ranked.iter().map(|&root_move| root_move.cell).collect();
            if vcf == VcfResult::Unknown && first_depth == 1 {
                vcf = worker.thorough_vcf(ROOT_VCF_BUDGET.0 + budget.nodes() / ROOT_VCF_BUDGET.1);
            }
            let known = Entry::load(worker.table, worker.board.key(), 0);
            if ranked.first().is_none_or(|best| !score::is_win(best.score)) {
                let is_better = |entry: &Entry| ranked.is_empty() || entry.is_proof();
                first_moves.splice(..0, known.filter(is_better).and_then(|entry| entry.best));
            }
            match worker.rank(self.moves, &first_moves, &ranked, ranks, depth) {
                Ok(deeper) => (ranked, finished) = (deeper, depth),
                Err(Interrupted) => {
                    // Scores from two depths cannot be compared, but one new best move is trusted.
                    if let ([old], Some(new)) = (&mut ranked[..], worker.root_best)
                        && new.cell != old.cell
                        && !score::is_win(old.score)
                    {
                        *old = RootMove { score: new.score.max(-MAX_EVAL), ..new };
                        self.report_lines(worker, &ranked, depth - 1);
                    }
                    break;
                }
            }
            self.report_lines(worker, &ranked, depth);
            let mates: Option<Vec<_>> = ranked.iter().map(|it| score::mate_of(it.score)).collect();
            proved_iterations = if mates.is_some() { proved_iterations + 1 } else { 0 };
            let longest = mates.and_then(|mates| mates.into_iter().map(i32::unsigned_abs).max());
            if longest
                .is_some_and(|plies| plies <= depth || proved_iterations > ITERATIONS_AFTER_PROOF)
            {
                break;
            }
        }
        worker.meter.flush();
        Ranking { moves: ranked, depth: finished }
    }

    fn report_lines(&mut self, worker: &mut Worker, ranked: &[RootMove], depth: u32) {
        worker.meter.flush();
        let Some(report) = &mut self.report else { return };
        for (rank, &RootMove { cell, score }) in (1..).zip(ranked) {
            let mate = score::mate_of(score);
            let line = worker.line_from(cell, mate.map_or(depth, i32::unsigned_abs) as usize);
            let line_report =
                Report::estimate(score.clamp(-MAX_EVAL, MAX_EVAL), line, self.resources.budget);
            report(Report { depth, rank, mate, exact: mate.is_some(), ..line_report });
        }
    }
}

impl Worker<'_> {
    /// One iteration. Each rank starts with the first of `first_moves` that has no rank yet.
    fn rank(
        &mut self,
        mut moves: CellSet,
        first_moves: &[Cell],
        before: &[RootMove],
        ranks: usize,
        depth: u32,
    ) -> Result<Vec<RootMove>, Interrupted> {
        let mut ranked = Vec::new();
        for rank in 0..ranks {
            let first_move = first_moves.iter().copied().find(|&cell| moves.contains(cell));
            let expected = before.get(rank).map(|root_move| root_move.score);
            let best = self.find_best(
                moves,
                first_move,
                expected.filter(|_| depth >= ASPIRATION_DEPTH),
                depth,
            )?;
            moves.set(best.cell, false);
            ranked.push(best);
            if depth == 1 && ranked.len() >= GUARANTEED_RANKS && self.meter.check().is_err() {
                break;
            }
        }
        // Selective searches can give a later rank the higher score.
        ranked.sort_by_key(|root_move| -root_move.score);
        Ok(ranked)
    }

    fn find_best(
        &mut self,
        moves: CellSet,
        mut first_move: Option<Cell>,
        expected: Option<Score>,
        depth: u32,
    ) -> Result<RootMove, Interrupted> {
        // A bound beyond the range of evaluations becomes infinite, which asks for a proof.
        let below = |score: Score| if score.abs() < MAX_EVAL { score } else { -INFINITY };
        let above = |score: Score| if score.abs() < MAX_EVAL { score } else { INFINITY };
        let (expected, mut margin) = (expected.unwrap_or(INFINITY), parameters::ASPIRATION.get());
        let (alpha, beta) = (below(expected - margin), above(expected + margin));
        let mut window = Window { depth: depth as i32 * PLY, alpha, beta };
        self.root_best = None;
        loop {
            let mut list = self.root_list(moves);
            list.put_first(first_move);
            let Best { score, cell } = self.search_list(&mut list, window, Best::NONE, 0)?;
            margin *= 2;
            match cell {
                Some(cell) if score < window.beta => return Ok(RootMove { cell, score }),
                Some(_) => (window.beta, first_move) = (above(score + margin), cell),
                None => window.alpha = below(score - margin),
            }
        }
    }

    /// The root keeps every move, unlike other nodes, so the urgent moves are ordered first.
    fn root_list(&mut self, moves: CellSet) -> MoveList {
        let (board, mover) = (&self.board, self.board.mover());
        let (candidates, status) = (board.candidates(), board.status());
        let class = |cell| match status {
            Status::Won(threat, _) if board.threat(cell, mover) == threat => 3,
            _ if board.threat(cell, mover.opponent()) == Threat::Five => 2,
            _ => Logit::from(candidates.contains(cell)),
        };
        let mut list = MoveList::new();
        self.evaluator.rate(board, moves, |cell, logit| {
            list.add(cell, logit + CLASS_STEP * class(cell));
        });
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threads_proof_counts_before_anothers_deeper_search() {
        let merit = |score, depth| {
            Ranking { moves: vec![RootMove { cell: Cell::default(), score }], depth }.merit()
        };
        let rising = [
            Ranking { moves: Vec::new(), depth: 0 }.merit(),
            merit(900, 10),
            merit(0, 12),
            merit(-score::win_in(12), 11),
            merit(score::win_in(9), 5),
            merit(score::win_in(7), 4),
        ];
        assert!(rising.is_sorted_by(|lower, higher| lower < higher), "{rising:?}");
    }
}
