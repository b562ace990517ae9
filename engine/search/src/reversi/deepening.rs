//! Iterative deepening: deeper and deeper midgame searches, then endgame searches of rising
//! confidence.

use heibai_rules::Move;
use heibai_rules::reversi::{Board, Kernel, KernelTask, Square, Squares, Symmetry};

use super::entry::Draft;
use super::eval::Node;
use super::parameters;
use super::probcut::Selectivity;
use super::root::RootMove;
use super::score;
use super::split::ThreadPool;
use super::time_share::TimeShare;
use super::worker::{Resources, Worker};
use crate::Report;

/// Each selective endgame search saves time overall from this many empty squares on.
const SELECTIVE_PASSES: [(Selectivity, u32); 4] = [
    (Selectivity::Percent60, 17),
    (Selectivity::Percent82, 19),
    (Selectivity::Percent94, 22),
    (Selectivity::Percent99, 26),
];

/// The iterations that lead up to a search `depth` plies deep.
pub fn iterations(board: Board, depth: u32) -> Vec<Draft> {
    let empties = board.empty_count();
    let midgame = |depth| Draft { depth, selectivity: Selectivity::Percent60 };
    if depth < empties {
        return (1..=depth.max(1)).map(midgame).collect();
    }
    let head_start = parameters::SOLVER_HEAD_START.get() as u32;
    let deepest = empties.saturating_sub(head_start).max(2).min(empties - 1);
    let passes = SELECTIVE_PASSES.into_iter().filter(|&(_, from)| empties >= from);
    let passes = passes.map(|(selectivity, _)| Draft { depth: empties, selectivity });
    (1..=deepest).map(midgame).chain(passes).chain([Draft::exact(board)]).collect()
}

/// A search of a position in which the mover has a move.
pub struct Deepening<'a> {
    pub resources: Resources<'a>,
    pub threads: usize,
    pub board: Board,
    /// The moves to choose among: at least one.
    pub moves: u64,
    /// How many of them get a rank and a true score.
    pub ranks: usize,
    pub iterations: &'a [Draft],
    pub report: Option<&'a mut dyn FnMut(Report)>,
}

impl<'a> Deepening<'a> {
    /// A silent search on one thread for the best of all moves.
    pub fn new(resources: Resources<'a>, board: Board, iterations: &'a [Draft]) -> Self {
        let moves = board.moves();
        Self { resources, threads: 1, board, moves, ranks: 1, iterations, report: None }
    }

    fn deepen<K: Kernel>(mut self, worker: &mut Worker<K>) -> Vec<RootMove> {
        let root = Node::new(self.board);
        let mut moves = self.sorted_by_evaluation(worker, &root);
        let ranks = self.ranks.clamp(1, moves.len());
        let mut share = TimeShare::new(moves[0]);
        for (number, &draft) in self.iterations.iter().enumerate() {
            // A search of one ply has no checkpoint, so there is always an answer.
            if number > 0 && !self.resources.budget.allows_another_iteration_within(share.percent())
            {
                break;
            }
            let before = moves.clone();
            let ranked =
                (0..ranks).try_for_each(|rank| worker.find_best(&root, &mut moves[rank..], draft));
            if ranked.is_err() {
                // Scores from two depths cannot be compared, but one new best move can be trusted.
                if ranks > 1 {
                    moves = before;
                } else if moves[0].square != before[0].square {
                    self.report_lines(worker, &moves[..1], self.iterations[number.max(1) - 1]);
                }
                break;
            }
            // Selective searches can give a later rank the higher score.
            moves[..ranks].sort_by_key(|root_move| -root_move.score);
            self.report_lines(worker, &moves[..ranks], draft);
            share.update(worker, &root, &moves, draft);
        }
        let with_images = moves[..ranks].iter().flat_map(|&RootMove { square, score }| {
            self.images(square).map(move |turn| RootMove { square: turn.square(square), score })
        });
        with_images.take(self.ranks.max(1)).collect()
    }

    /// The symmetries of the board that take a move to each of its equals, the identity first.
    /// Only one of equal moves is searched, as a selective search would score them differently.
    fn images(&self, square: Square) -> impl Iterator<Item = Symmetry> + use<> {
        let (board, mut unseen) = (self.board, self.moves);
        Symmetry::ALL.into_iter().filter(move |turn| {
            let image = if turn.board(board) == board { turn.square(square).bit() } else { 0 };
            let is_new = unseen & image != 0;
            unseen &= !image;
            is_new
        })
    }

    fn sorted_by_evaluation<K: Kernel>(
        &self,
        worker: &mut Worker<K>,
        root: &Node,
    ) -> Vec<RootMove> {
        let is_first = |&square: &Square| {
            self.images(square).all(|turn| turn.square(square).index() >= square.index())
        };
        let evaluate = |square| {
            let child = root.with_move(square, worker.kernel.flips(root.board, square));
            RootMove { square, score: -worker.evaluate(&child) }
        };
        let mut moves: Vec<_> = Squares(self.moves).filter(is_first).map(evaluate).collect();
        moves.sort_by_key(|root_move| -root_move.score);
        moves
    }

    fn report_lines<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        moves: &[RootMove],
        draft: Draft,
    ) {
        worker.meter.flush();
        if self.report.is_none() {
            return;
        }
        let mut lines = Vec::new();
        for &root_move in moves {
            let line = worker.line_after(self.board, root_move, draft);
            let images = self.images(root_move.square).map(|turn| turned(&line, turn));
            lines.extend(images.map(|line| (score::to_centidiscs(root_move.score), line)));
        }
        let Some(report) = &mut self.report else { return };
        let exact = draft == Draft::exact(self.board);
        for (rank, (centi, line)) in (1..=self.ranks.max(1)).zip(lines) {
            let estimate = Report::estimate(centi, line, self.resources.budget);
            report(Report { depth: draft.depth, rank, exact, ..estimate });
        }
    }
}

fn turned(line: &[Move], turn: Symmetry) -> Vec<Move> {
    let image = |&played: &Move| match played {
        Move::Place(point) => Square::at(point).map_or(played, |square| turn.square(square).into()),
        Move::Pass => played,
    };
    line.iter().map(image).collect()
}

impl KernelTask for Deepening<'_> {
    /// The ranked moves, the best first.
    type Output = Vec<RootMove>;

    fn run<K: Kernel>(self, kernel: K) -> Vec<RootMove> {
        ThreadPool::run(kernel, self.resources, self.threads, |worker| self.deepen(worker))
    }
}
