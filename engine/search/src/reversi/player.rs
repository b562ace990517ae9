//! Turns a request into a move: applies the style, the book and the level, and handles passes.

use heibai_rules::Move;
use heibai_rules::reversi::{Board, Square};

use super::book::Book;
use super::deepening::{Deepening, iterations};
use super::eval::Model;
use super::levels::Skill;
use super::score::{self, DISC};
use super::worker::Resources;
use super::{classic, greedy, time_share};
use crate::budget::Budget;
use crate::request::{Effort, Request};
use crate::table::Table;
use crate::{Report, Settings, Solution, Style};

pub fn choose_move(board: Board, request: Request) -> Option<Move> {
    if board.is_over() {
        return None;
    }
    if board.moves() == 0 {
        report_on_pass(board, request);
        return Some(Move::Pass);
    }
    let wanted = request.limits.search_moves.iter().filter_map(|&wanted| match wanted {
        Move::Place(point) => Square::at(point),
        Move::Pass => None,
    });
    let moves = match wanted.fold(0, |bits, square| bits | square.bit()) & board.moves() {
        0 => board.moves(),
        moves => moves,
    };
    Some(choose_square(board, moves, moves.is_power_of_two(), request).into())
}

/// A pass has the opposite score of the opponent's best reply.
fn report_on_pass(board: Board, request: Request) {
    let settings = &Settings { multi_pv: 1, own_book: false, ..request.settings.clone() };
    let report = &mut |reply: &Report| {
        if reply.rank == 1 {
            let line = [&[Move::Pass], &reply.line[..]].concat();
            (request.report)(&Report { centi: -reply.centi, line, ..reply.clone() });
        }
    };
    choose_square(
        board.pass(),
        board.pass().moves(),
        true,
        Request { settings, report, ..request },
    );
}

fn choose_square(board: Board, moves: u64, is_forced: bool, request: Request) -> Square {
    let Request { settings, limits, .. } = request;
    let moves_to_go = time_share::moves_to_go(board.empty_count(), limits.clock);
    let (budget, depth) = (request.budget(moves_to_go), request.depth(is_forced));
    match settings.style {
        Style::Best => choose_best(board, moves, depth, budget, request),
        Style::Classic => {
            let depth = if limits.is_bare() { classic::DEFAULT_DEPTH } else { depth };
            let (ranks, report) = (settings.multi_pv, request.report);
            settings.code_path.run(classic::Classic { board, moves, depth, ranks, budget, report })
        }
        Style::Greedy => greedy::choose(board, moves, &budget, request),
    }
}

fn choose_best(
    board: Board,
    moves: u64,
    depth: u32,
    mut budget: Budget,
    request: Request,
) -> Square {
    let skill = Skill::of(request.settings.level);
    if request.may_use_book()
        && skill.is_none_or(|skill| skill.uses_book_at(board))
        && let Some(chosen) = Book::embedded().choose(board, request.rng)
    {
        let (centi, line) = (score::to_centidiscs(chosen.score), vec![chosen.square.into()]);
        (request.report)(&Report::estimate(centi, line, &budget));
        return chosen.square;
    }

    let Effort { threads, ranks } = request.effort(skill.map(Skill::level_limits), &mut budget);
    let Request { settings, table, rng, report, .. } = request;
    let model = if skill.is_some() { Model::for_levels() } else { Model::embedded() };
    let resources = Resources { model, table, budget: &budget };
    let ranked = settings.code_path.run(Deepening {
        resources,
        threads,
        ranks,
        board,
        moves,
        iterations: &iterations(board, depth),
        report: Some(&mut |line| report(&line)),
    });
    skill.map_or(ranked[0].square, |skill| skill.choose(&ranked, rng))
}

/// The book's moves with their scores in hundredths of a disc.
pub fn book_moves(board: Board) -> Vec<(Move, i32)> {
    let moves = Book::embedded().moves(board);
    moves.map(|known| (known.square.into(), score::to_centidiscs(known.score))).collect()
}

/// An upper estimate of the nodes in a position's exact search.
pub fn nodes_to_solve(board: Board) -> u64 {
    3u64.saturating_pow(board.empty_count().saturating_sub(5))
}

pub fn solve(board: Board, settings: &Settings, table: &Table) -> Solution {
    if board.is_over() {
        return Solution { score: board.final_margin(), best: None, nodes: 0 };
    }
    if board.moves() == 0 {
        let reply = solve(board.pass(), settings, table);
        return Solution { score: -reply.score, best: Some(Move::Pass), ..reply };
    }
    let budget = &Budget::unlimited();
    let resources = Resources { model: Model::embedded(), table, budget };
    let iterations = &iterations(board, u32::MAX);
    let deepening =
        Deepening { threads: settings.threads, ..Deepening::new(resources, board, iterations) };
    let best = settings.code_path.run(deepening)[0];
    Solution { score: best.score / DISC, best: Some(best.square.into()), nodes: budget.nodes() }
}
