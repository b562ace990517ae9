//! Turns a request into a move: applies the style, the book and the level.

use heibai_rules::{Game, Move};

use super::board::SearchBoard;
use super::cell::{Cell, CellSet};
use super::deepening::Deepening;
use super::history::History;
use super::levels::Skill;
use super::net::Model;
use super::parameters;
use super::prover::{Threats, prove};
use super::score::MAX_EVAL;
use super::tactics::Status;
use super::worker::Resources;
use super::{book, classic, greedy};
use crate::budget::Budget;
use crate::request::{Effort, Request};
use crate::{Report, Style};

pub fn choose_move(game: &Game, history: &mut History, request: Request) -> Option<Move> {
    let Request { settings, limits, .. } = request;
    let own_moves_left =
        |empties: usize| (empties as u32 / 2 + 1).min(parameters::MOVES_TO_GO.get() as u32);
    let legal = game.position().legal_moves();
    let budget = request.budget(own_moves_left(legal.len()));
    if *legal.first()? == Move::Pass {
        (request.report)(&Report::estimate(0, legal, &budget));
        return Some(Move::Pass);
    }

    let board = SearchBoard::of(game);
    let wanted = cells(limits.search_moves.iter().filter(|wanted| legal.contains(wanted)));
    let moves = match wanted.is_empty() {
        true if board.stones() == 0 && settings.multi_pv <= 1 => {
            CellSet::from_iter([board.centre()])
        }
        true => cells(legal.iter()),
        false => wanted,
    };
    let is_forced = moves.iter().count() == 1 || matches!(board.status(), Status::Forced(_));
    let depth = request.depth(is_forced);
    let ranks = settings.multi_pv.max(1);
    let chosen = match settings.style {
        Style::Best => choose_best(game, &board, moves, depth, budget, history, request),
        Style::Classic => {
            let depth = if limits.is_bare() { classic::DEFAULT_DEPTH } else { depth };
            classic::choose(board, moves, (depth, ranks), &budget, request.report)
        }
        Style::Greedy => {
            let ranked = greedy::rank(&board, moves, request.rng);
            for (rank, &cell) in (1..=ranks).zip(&ranked) {
                let report =
                    Report::estimate(greedy::move_value(&board, cell), vec![cell.into()], &budget);
                (request.report)(&Report { depth: 1, rank, nodes: ranked.len() as u64, ..report });
            }
            ranked[0]
        }
    };
    Some(chosen.into())
}

/// The book's moves with their scores.
pub fn book_moves(game: &Game) -> Vec<(Move, i32)> {
    book::replies(game).into_iter().map(|reply| (reply.cell.into(), reply.score)).collect()
}

/// Reports a proved win, and returns its first move.
pub fn forced_win(game: &Game, threats: Threats, request: Request) -> Option<Move> {
    let budget = request.budget(parameters::MOVES_TO_GO.get() as u32);
    let board = SearchBoard::of(game);
    let line = prove(&board, threats, request.depth(false), request.table, &budget)?;
    let (first, plies) = (line[0], line.len());
    let report = Report::estimate(MAX_EVAL, line, &budget);
    (request.report)(&Report {
        depth: plies as u32,
        mate: Some(plies as i32),
        exact: true,
        ..report
    });
    Some(first)
}

fn cells<'a>(moves: impl Iterator<Item = &'a Move>) -> CellSet {
    let cell = |&played| if let Move::Place(point) = played { Some(Cell::at(point)) } else { None };
    moves.filter_map(cell).collect()
}

fn choose_best(
    game: &Game,
    board: &SearchBoard,
    moves: CellSet,
    depth: u32,
    mut budget: Budget,
    history: &mut History,
    request: Request,
) -> Cell {
    let skill = Skill::of(request.settings.level);
    if request.may_use_book()
        && skill.is_none_or(Skill::uses_book)
        && let Some(chosen) = request.rng.choice(book::replies(game))
    {
        (request.report)(&Report::estimate(chosen.score, vec![chosen.cell.into()], &budget));
        return chosen.cell;
    }

    let Effort { threads, ranks } = request.effort(skill.map(Skill::level_limits), &mut budget);
    let Request { settings, table, rng, report, .. } = request;
    let ranked = Deepening {
        resources: Resources {
            model: Model::embedded(),
            table,
            budget: &budget,
            path: settings.code_path,
        },
        board,
        threads,
        moves,
        ranks,
        depth,
        report: Some(&mut |line| report(&line)),
    }
    .run_with(history);
    skill.map_or(ranked[0].cell, |skill| skill.choose(board, &ranked, rng))
}
