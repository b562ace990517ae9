//! From a request to a move: the style, the book and the level.

use heibai_rules::{Game, Move};

use super::analysis::Analysis;
use super::cell::{Cell, CellSet};
use super::field::Field;
use super::levels::Handicap;
use super::net::Model;
use super::tactics::Verdict;
use super::worker::Resources;
use super::{book, classic, greedy};
use crate::budget::Budget;
use crate::request::{Effort, Request};
use crate::{Report, Style};

/// Games are decided early or not at all, so the clock is always shared among this many moves.
const MOVES_TO_GO: u32 = 18;

pub fn choose_move(game: &Game, request: Request) -> Option<Move> {
    let Request { settings, limits, .. } = request;
    let own_moves_left = |empties: usize| (empties as u32 / 2 + 1).min(MOVES_TO_GO);
    let legal = game.position().legal_moves();
    let budget = request.budget(own_moves_left(legal.len()));
    if *legal.first()? == Move::Pass {
        (request.report)(&Report::estimate(0, legal, &budget));
        return Some(Move::Pass);
    }

    let field = Field::of(game);
    let wanted = cells(limits.search_moves.iter().filter(|wanted| legal.contains(wanted)));
    let moves = match wanted.is_empty() {
        true if field.stones() == 0 && settings.multi_pv <= 1 => {
            CellSet::from_iter([field.centre()])
        }
        true => cells(legal.iter()),
        false => wanted,
    };
    let is_forced = moves.iter().count() == 1 || matches!(field.verdict(), Verdict::Forced(_));
    let depth = request.depth(is_forced);
    let ranks = settings.multi_pv.max(1);
    let chosen = match settings.style {
        Style::Best => choose_best(game, &field, moves, depth, budget, request),
        Style::Classic => {
            let depth = if limits.is_bare() { classic::DEFAULT_DEPTH } else { depth };
            classic::choose(field, moves, (depth, ranks), &budget, request.report)
        }
        Style::Greedy => {
            let ranked = greedy::rank(&field, moves, request.rng);
            for (rank, &cell) in (1..=ranks).zip(&ranked) {
                let report =
                    Report::estimate(greedy::worth(&field, cell), vec![cell.into()], &budget);
                (request.report)(&Report { depth: 1, rank, nodes: ranked.len() as u64, ..report });
            }
            ranked[0]
        }
    };
    Some(chosen.into())
}

fn cells<'a>(moves: impl Iterator<Item = &'a Move>) -> CellSet {
    let cell = |&played| if let Move::Place(point) = played { Some(Cell::at(point)) } else { None };
    moves.filter_map(cell).collect()
}

fn choose_best(
    game: &Game,
    field: &Field,
    moves: CellSet,
    depth: u32,
    mut budget: Budget,
    request: Request,
) -> Cell {
    let handicap = Handicap::of(request.settings.level);
    if request.may_use_book()
        && handicap.is_none_or(Handicap::knows_the_book)
        && let Some(chosen) = request.rng.choice(book::replies(game))
    {
        (request.report)(&Report::estimate(chosen.score, vec![chosen.cell.into()], &budget));
        return chosen.cell;
    }

    let Effort { threads, ranks } = request.effort(handicap.map(Handicap::restraint), &mut budget);
    let Request { settings, table, rng, report, .. } = request;
    let ranked = Analysis {
        resources: Resources {
            model: Model::embedded(),
            table,
            budget: &budget,
            path: settings.code_path,
        },
        field,
        threads,
        moves,
        ranks,
        depth,
        report: Some(&mut |line| report(&line)),
    }
    .run();
    handicap.map_or(ranked[0].cell, |handicap| handicap.choose(field, &ranked, rng))
}
