//! Iterative deepening at the root, with helper threads that share what they find by the table.

use std::thread;

use super::alpha_beta::{Best, Window};
use super::cell::{Cell, CellSet};
use super::entry::{Entry, PLY};
use super::field::Field;
use super::fours::Catch;
use super::moves::MoveList;
use super::net::{PROMISE_UNIT, Promise};
use super::score::{self, INFINITY, SURE, Score};
use super::shape::Force;
use super::tactics::Verdict;
use super::worker::{Resources, RootMove, Worker};
use crate::Report;
use crate::budget::Interrupted;

/// The table's depths end here.
const DEEPEST: u32 = 60;

/// Once every line is proved, this many more iterations look for a shorter win or a longer defence.
const ITERATIONS_AFTER_PROOF: u32 = 4;

/// From this depth on, an iteration first looks only this far around the last score.
const ASPIRATION_DEPTH: u32 = 5;
const ASPIRATION: Score = 40;

/// Before an iteration, the hunt for a win by fours gets this many tries and a share of the nodes.
const FOURS_ALLOWANCE: (u64, u64) = (100, 8);

/// The first iteration finishes this many ranks even after a stop. A level needs no more.
const SURE_RANKS: usize = 16;

/// At the root, each class of moves is this much more promising than the next.
const CLASS_STEP: Promise = 40 * PROMISE_UNIT;

/// A search of a position in which the mover has a move.
pub struct Analysis<'a> {
    pub resources: Resources<'a>,
    pub field: &'a Field,
    pub threads: usize,
    /// The moves to choose among: at least one.
    pub moves: CellSet,
    /// How many of them get a rank and a true score.
    pub ranks: usize,
    pub depth: u32,
    pub report: Option<&'a mut dyn FnMut(Report)>,
}

impl<'a> Analysis<'a> {
    /// A silent search on one thread for the best of all moves, until the budget ends it.
    pub fn new(resources: Resources<'a>, field: &'a Field) -> Self {
        let moves = field.allowed(field.empties());
        Self { resources, field, threads: 1, moves, ranks: 1, depth: DEEPEST, report: None }
    }

    /// The ranked moves, the best first.
    pub fn run(self) -> Vec<RootMove> {
        let Self { resources, field, moves, ranks, depth, .. } = self;
        thread::scope(|scope| {
            for helper in (1..self.threads).take_while(|_| !resources.budget.is_exhausted()) {
                let help = move || {
                    let analysis =
                        Analysis { moves, ranks, depth, ..Analysis::new(resources, field) };
                    // Helpers that are out of step search different trees.
                    analysis.deepen(2 + helper as u32 % 2, 1 + helper as u32 % 2);
                };
                // The search is only slower without a thread that the system refuses.
                let _ = thread::Builder::new().spawn_scoped(scope, help);
            }
            let ranked = self.deepen(1, 1);
            resources.budget.end();
            ranked
        })
    }

    fn deepen(mut self, first_depth: u32, stride: u32) -> Vec<RootMove> {
        let worker = &mut Worker::new(self.resources, self.field.clone());
        let budget = self.resources.budget;
        let ranks = self.ranks.clamp(1, self.moves.iter().count());
        let mut ranked: Vec<RootMove> = Vec::new();
        let (mut fours, mut proved_iterations) = (Catch::Unknown, 0);
        for depth in (first_depth..=self.depth.clamp(1, DEEPEST)).step_by(stride as usize) {
            // A search of one ply has no checkpoint, so there is always an answer.
            if depth > 1 && !budget.allows_another_iteration() {
                break;
            }
            let mut leaders: Vec<_> = ranked.iter().map(|&root_move| root_move.cell).collect();
            if fours == Catch::Unknown && first_depth == 1 {
                fours = worker
                    .thorough_win_by_fours(FOURS_ALLOWANCE.0 + budget.nodes() / FOURS_ALLOWANCE.1);
            }
            let known = Entry::load(worker.table, worker.field.key(), 0);
            if ranked.first().is_none_or(|best| !score::is_win(best.score)) {
                let is_better = |entry: &Entry| ranked.is_empty() || entry.is_proof();
                leaders.splice(..0, known.filter(is_better).and_then(|entry| entry.best));
            }
            match worker.rank(self.moves, &leaders, &ranked, ranks, depth) {
                Ok(deeper) => ranked = deeper,
                Err(Interrupted) => {
                    // Scores from two depths cannot be compared, but one new best move is trusted.
                    if let ([old], Some(new)) = (&mut ranked[..], worker.root_leader)
                        && new.cell != old.cell
                        && !score::is_win(old.score)
                    {
                        *old = RootMove { score: new.score.max(-SURE), ..new };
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
        ranked
    }

    fn report_lines(&mut self, worker: &mut Worker, ranked: &[RootMove], depth: u32) {
        worker.meter.flush();
        let Some(report) = &mut self.report else { return };
        for (rank, &RootMove { cell, score }) in (1..).zip(ranked) {
            let mate = score::mate_of(score);
            let line = worker.line_from(cell, mate.map_or(depth, i32::unsigned_abs) as usize);
            let estimate = Report::estimate(score.clamp(-SURE, SURE), line, self.resources.budget);
            report(Report { depth, rank, mate, exact: mate.is_some(), ..estimate });
        }
    }
}

impl Worker<'_> {
    /// One iteration. Each rank first tries the first of the `leaders` that is still free.
    fn rank(
        &mut self,
        mut moves: CellSet,
        leaders: &[Cell],
        before: &[RootMove],
        ranks: usize,
        depth: u32,
    ) -> Result<Vec<RootMove>, Interrupted> {
        let mut ranked = Vec::new();
        for rank in 0..ranks {
            let leader = leaders.iter().copied().find(|&cell| moves.contains(cell));
            let expected = before.get(rank).map(|root_move| root_move.score);
            let best = self.find_best(
                moves,
                leader,
                expected.filter(|_| depth >= ASPIRATION_DEPTH),
                depth,
            )?;
            moves.set(best.cell, false);
            ranked.push(best);
            if depth == 1 && ranked.len() >= SURE_RANKS && self.meter.check().is_err() {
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
        mut leader: Option<Cell>,
        expected: Option<Score>,
        depth: u32,
    ) -> Result<RootMove, Interrupted> {
        // A window that reaches beyond the estimates opens fully, which asks for a proof.
        let below = |score: Score| if score.abs() < SURE { score } else { -INFINITY };
        let above = |score: Score| if score.abs() < SURE { score } else { INFINITY };
        let (expected, mut margin) = (expected.unwrap_or(INFINITY), ASPIRATION);
        let (alpha, beta) = (below(expected - margin), above(expected + margin));
        let mut window = Window { depth: depth as i32 * PLY, alpha, beta };
        self.root_leader = None;
        loop {
            let mut list = self.root_list(moves);
            list.lead_with(leader);
            let Best { score, cell } = self.search_list(&mut list, window, Best::NONE, 0)?;
            margin *= 2;
            match cell {
                Some(cell) if score < window.beta => return Ok(RootMove { cell, score }),
                Some(_) => (window.beta, leader) = (above(score + margin), cell),
                None => window.alpha = below(score - margin),
            }
        }
    }

    /// Unlike other positions, the root keeps every move, so the urgent ones are put in front.
    fn root_list(&mut self, moves: CellSet) -> MoveList {
        let (field, mover) = (&self.field, self.field.mover());
        let (candidates, verdict) = (field.candidates(), field.verdict());
        let class = |cell| match verdict {
            Verdict::Won(force, _) if field.force(cell, mover) == force => 3,
            _ if field.force(cell, mover.opponent()) == Force::Five => 2,
            _ => Promise::from(candidates.contains(cell)),
        };
        let mut list = MoveList::new();
        self.evaluator.rate(field, moves, |cell, promise| {
            list.add(cell, promise + CLASS_STEP * class(cell));
        });
        list
    }
}
