//! What both tree searches do at the root: the moves to try, the time for them, and the reports.

use std::time::Duration;

use heibai_rules::{Game, Move};

use super::board::Board;
use super::tactics::Safety;
use super::tree::Value;
use super::vertex::Vertex;
use crate::Report;
use crate::budget::Budget;
use crate::request::Request;

/// Time management expects one more turn for this many empty points, plus `SPARE_TURNS`.
const EMPTIES_PER_TURN: u32 = 4;
const SPARE_TURNS: u32 = 8;
/// On a clock, a search with no clear best move takes up to this multiple of its allotted time.
const MAX_TIME_FACTOR: f32 = 2.0;
/// The best move is clear when it has this many times the visits of the second best.
const CLEAR_VISIT_RATIO: f32 = 1.5;

/// A root move's statistics, from the mover's point of view.
#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub vertex: Vertex,
    pub visits: u32,
    pub prior: f32,
    pub value: Value,
}

/// The legal moves among `search_moves`, or else all legal moves that fill no own eye.
pub fn root_moves(game: &Game, board: &Board, request: &Request) -> Vec<Vertex> {
    let legal = game.position().legal_moves();
    let vertices = |wanted: &dyn Fn(Move, Vertex) -> bool| -> Vec<_> {
        let moves = legal.iter().map(|&played| (played, board.grid.vertex_of(played)));
        moves.filter(|&(played, vertex)| wanted(played, vertex)).map(|(_, vertex)| vertex).collect()
    };
    match vertices(&|played, _| request.limits.search_moves.contains(&played)) {
        none if none.is_empty() => {
            vertices(&|played, at| played == Move::Pass || board.safety(at) != Safety::IllegalOrEye)
        }
        asked => asked,
    }
}

pub fn budget(board: &Board, request: &Request) -> Budget {
    request.budget(u32::from(board.empty_count()) / EMPTIES_PER_TURN + SPARE_TURNS)
}

/// Whether a search on a clock has used enough of it. `ranked` gives the moves, the best first.
pub fn has_used_its_time(budget: &Budget, ranked: impl FnOnce() -> Vec<RootMove>) -> bool {
    let time_used = budget.shares_spent();
    if time_used < 0.5 {
        return false;
    }
    let [best, next, ..] = ranked()[..] else { return true };
    let ratio = best.visits as f32 / next.visits.max(1) as f32;
    time_used >= MAX_TIME_FACTOR || ratio >= CLEAR_VISIT_RATIO / time_used.min(1.0).powi(2)
}

/// Timed reports would make the output of a search with a node limit irreproducible.
pub fn report_interval(request: &Request) -> Duration {
    let has_fixed_work = request.limits.nodes.is_some() || request.limits.depth.is_some();
    if has_fixed_work && !request.limits.infinite {
        Duration::MAX
    } else {
        request.settings.report_interval
    }
}

/// A report on each of the first `lines` moves that has been visited, and on the best in any case.
pub fn reports<'a>(
    ranked: &'a [RootMove],
    lines: usize,
    budget: &'a Budget,
) -> impl Iterator<Item = (Vertex, Report)> + 'a {
    let shown = ranked.iter().enumerate().filter(|(index, it)| *index == 0 || it.visits > 0);
    (1..=lines.max(1)).zip(shown).map(|(rank, (_, &RootMove { vertex, visits, prior, value }))| {
        let report = Report {
            rank,
            win_rate: Some(value.win_rate.clamp(0.0, 1.0)),
            visits: Some(visits.into()),
            prior: Some(prior),
            ..Report::estimate((100.0 * value.lead).round() as i32, Vec::new(), budget)
        };
        (vertex, report)
    })
}
