//! The classic style: textbook alpha-beta on square weights and mobility.

use heibai_rules::Move;
use heibai_rules::reversi::{Board, Kernel, KernelTask, Square, Squares};

use crate::Report;
use crate::budget::{Budget, Interrupted, Meter};

pub const DEFAULT_DEPTH: u32 = 4;

/// The top left quadrant's weights. The other three mirror it.
const QUADRANT: [[i32; 4]; 4] =
    [[100, -20, 10, 5], [-20, -50, -2, -2], [10, -2, 5, 1], [5, -2, 1, 0]];

const MOBILITY_WEIGHT: i32 = 5;

/// A won game is worth this much plus its margin, which is more than any evaluation.
const WIN: i32 = 10_000;
const INFINITY: i32 = 2 * WIN;

/// A search of a position in which the mover has a move.
pub struct Classic<'a> {
    pub board: Board,
    /// The moves to choose among: at least one.
    pub moves: u64,
    pub depth: u32,
    /// How many of them are reported.
    pub ranks: usize,
    pub budget: Budget,
    pub report: &'a mut dyn FnMut(&Report),
}

impl KernelTask for Classic<'_> {
    type Output = Square;

    fn run<K: Kernel>(self, kernel: K) -> Square {
        let mut search = AlphaBeta { kernel, meter: Meter::new(&self.budget), lines: Vec::new() };
        let mut order: Vec<Square> = Squares(self.moves).collect();
        let (ranks, empties) = (self.ranks.max(1), self.board.empty_count());
        for depth in 1..=self.depth.clamp(1, empties) {
            if depth > 1 && !self.budget.allows_another_iteration() {
                break;
            }
            let Ok(lines) = search.rank(self.board, &order, depth, ranks) else { break };
            search.meter.flush();
            order = lines.iter().map(|line| line.first).collect();
            for (rank, line) in (1..=ranks).zip(lines) {
                let moves = [&[line.first.into()], &line.replies[..]].concat();
                let estimate = Report::estimate(line.value, moves, &self.budget);
                (self.report)(&Report { depth, rank, ..estimate });
            }
        }
        order[0]
    }
}

struct Line {
    first: Square,
    value: i32,
    replies: Vec<Move>,
}

struct AlphaBeta<'a, K> {
    kernel: K,
    meter: Meter<'a>,
    /// For each remaining depth, the best play from the node that was last searched at it.
    lines: Vec<Vec<Move>>,
}

impl<K: Kernel> AlphaBeta<'_, K> {
    /// The moves from best to worst. Only the first `ranks` values are more than bounds.
    fn rank(
        &mut self,
        board: Board,
        order: &[Square],
        depth: u32,
        ranks: usize,
    ) -> Result<Vec<Line>, Interrupted> {
        let below = depth as usize - 1;
        self.lines.resize(depth as usize, Vec::new());
        let mut ranked: Vec<Line> = Vec::new();
        for &first in order {
            let alpha = ranked.get(ranks - 1).map_or(-INFINITY, |line| line.value);
            let value = -self.search(board.play(first), below, -INFINITY, -alpha)?;
            let place = ranked.partition_point(|line| line.value >= value);
            ranked.insert(place, Line { first, value, replies: self.lines[below].clone() });
        }
        Ok(ranked)
    }

    fn search(
        &mut self,
        board: Board,
        depth: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.meter.count_node();
                self.lines[depth].clear();
                let moves = self.kernel.moves(board);
                if moves == 0 {
                    return self.search_pass(board, depth, alpha, beta);
                }
                if depth == 0 {
                    return Ok(evaluate(board, moves, self.kernel.moves(board.pass())));
                }
                self.meter.check()?;
                for square in Squares(moves) {
                    let child = self.kernel.play(board, square);
                    let value = -self.search(child, depth - 1, -beta, -alpha)?;
                    if value >= beta {
                        return Ok(beta);
                    }
                    if value > alpha {
                        alpha = value;
                        self.remember(depth, square);
                    }
                }
                Ok(alpha)
            },
        )
    }

    /// A pass costs no depth.
    fn search_pass(
        &mut self,
        board: Board,
        depth: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Interrupted> {
        if board.is_over() {
            let margin = board.final_margin();
            return Ok(margin.signum() * WIN + margin);
        }
        let value = -self.search(board.pass(), depth, -beta, -alpha)?;
        self.lines[depth].insert(0, Move::Pass);
        Ok(value)
    }

    fn remember(&mut self, depth: usize, best: Square) {
        let (below, here) = self.lines.split_at_mut(depth);
        here[0].clear();
        here[0].push(best.into());
        here[0].extend(&below[depth - 1]);
    }
}

#[inline(always)]
fn evaluate(board: Board, moves: u64, opponent_moves: u64) -> i32 {
    let mobility = moves.count_ones() as i32 - opponent_moves.count_ones() as i32;
    square_weights(board.mover) - square_weights(board.opponent) + MOBILITY_WEIGHT * mobility
}

#[inline(always)]
fn square_weights(discs: u64) -> i32 {
    let from_edge = |line: u8| usize::from(line.min(7 - line));
    let points = Squares(discs).map(Square::point);
    points.map(|point| QUADRANT[from_edge(point.row)][from_edge(point.column)]).sum()
}
