//! The classic style: textbook alpha-beta on the values of the patterns on the board.

use heibai_rules::gomoku::Direction;
use heibai_rules::{Color, Move};

use super::board::SearchBoard;
use super::cell::{Cell, CellSet};
use super::greedy::{self, FIVE};
use super::shape::{Shape, Threat};
use crate::Report;
use crate::budget::{Budget, Interrupted, Meter};

pub const DEFAULT_DEPTH: u32 = 4;

const INFINITY: i32 = 2 * FIVE;

/// A pattern's value is divided among its two, three or four stones, in twelfths.
const SHARES: i32 = 12;

/// A value for the mover, and its principal variation.
struct Line {
    value: i32,
    cells: Vec<Cell>,
}

/// Searches at least one move to `depth`, and reports the best `ranks` of them.
pub fn choose(
    board: SearchBoard,
    moves: CellSet,
    (depth, ranks): (u32, usize),
    budget: &Budget,
    report: &mut dyn FnMut(&Report),
) -> Cell {
    let deepest = depth.clamp(1, board.empties().iter().count() as u32);
    let near = moves & board.near();
    let mut order: Vec<_> = if near.iter().count() < ranks { moves } else { near }.iter().collect();
    greedy::sort(&board, &mut order);
    let mut search = AlphaBeta { board, meter: Meter::new(budget) };
    for depth in 1..=deepest {
        if depth > 1 && !budget.allows_another_iteration() {
            break;
        }
        let Ok(lines) = search.rank(&order, depth, ranks) else { break };
        search.meter.flush();
        order = lines.iter().map(|line| line.cells[0]).collect();
        for (rank, Line { value, cells }) in (1..=ranks).zip(lines) {
            let line = cells.into_iter().map(Move::from).collect();
            report(&Report { depth, rank, ..Report::estimate(value, line, budget) });
        }
    }
    order[0]
}

struct AlphaBeta<'a> {
    board: SearchBoard,
    meter: Meter<'a>,
}

impl AlphaBeta<'_> {
    /// The moves from best to worst. Only the first `ranks` values are more than bounds.
    fn rank(&mut self, order: &[Cell], depth: u32, ranks: usize) -> Result<Vec<Line>, Interrupted> {
        let mut ranked: Vec<Line> = Vec::new();
        for &cell in order {
            let alpha = ranked.get(ranks - 1).map_or(-INFINITY, |line| line.value);
            let mut line = self.try_move(cell, depth, alpha, INFINITY)?;
            line.cells.insert(0, cell);
            ranked.insert(ranked.partition_point(|better| better.value >= line.value), line);
        }
        Ok(ranked)
    }

    /// A move's value and the replies to it. An earlier five is worth a little more.
    fn try_move(
        &mut self,
        cell: Cell,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<Line, Interrupted> {
        self.meter.count_node();
        if self.board.threat(cell, self.board.mover()) == Threat::Five {
            return Ok(Line { value: FIVE + depth as i32 - 1, cells: Vec::new() });
        }
        self.board.play(cell);
        let reply = self.search(depth - 1, -beta, -alpha);
        self.board.undo();
        reply.map(|reply| Line { value: -reply.value, ..reply })
    }

    fn search(&mut self, depth: u32, alpha: i32, beta: i32) -> Result<Line, Interrupted> {
        if depth == 0 {
            return Ok(Line { value: evaluate(&self.board), cells: Vec::new() });
        }
        self.meter.check()?;
        let mut moves: Vec<_> = self.board.allowed(self.board.near()).iter().collect();
        greedy::sort(&self.board, &mut moves);
        let mut best = Line { value: if moves.is_empty() { 0 } else { alpha }, cells: Vec::new() };
        for cell in moves {
            let line = self.try_move(cell, depth, best.value, beta)?;
            if line.value >= beta {
                return Ok(Line { value: beta, cells: Vec::new() });
            }
            if line.value > best.value {
                best = line;
                best.cells.insert(0, cell);
            }
        }
        Ok(best)
    }
}

/// The mover's pattern values less the opponent's, clamped below the value of a five.
fn evaluate(board: &SearchBoard) -> i32 {
    let mut totals = [0; 2];
    for cell in board.occupied() {
        let color = board.grid().stone(cell.point()).map_or(0, Color::index);
        for direction in Direction::ALL {
            let shape = board.pattern(cell, direction).shapes[color];
            let stones = 2 + i32::from(shape >= Shape::Three) + i32::from(shape >= Shape::Four);
            totals[color] += greedy::value(shape) * SHARES / stones;
        }
    }
    let lead = totals[board.mover().index()] - totals[board.mover().opponent().index()];
    (lead / SHARES).clamp(1 - FIVE, FIVE - 1)
}
