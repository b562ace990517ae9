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
use crate::searcher::Request;
use crate::{Report, Style};

/// On a clock, a forced move is only searched this deep, to have a score to show.
const FORCED_MOVE_DEPTH: u32 = 4;

/// Games are decided early or not at all, so the clock is always shared among this many moves.
const MOVES_TO_GO: u32 = 18;

pub fn choose_move(game: &Game, request: Request) -> Option<Move> {
    let Request { settings, limits, .. } = request;
    let own_moves_left = |empties: usize| (empties as u32 / 2 + 1).min(MOVES_TO_GO);
    let legal = game.position().legal_moves();
    let budget =
        Budget::new(limits, settings.move_overhead, own_moves_left(legal.len()), request.stop);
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
    let mut depth = limits.depth.unwrap_or(u32::MAX);
    let is_forced = moves.iter().count() == 1 || matches!(field.verdict(), Verdict::Forced(_));
    if is_forced && limits.clock.is_some() {
        depth = depth.min(FORCED_MOVE_DEPTH);
    }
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
    let Request { settings, limits, table, rng, report, .. } = request;
    let handicap = Handicap::of(settings.level);
    let is_analysis = limits.infinite || settings.multi_pv > 1 || !limits.search_moves.is_empty();
    if settings.own_book
        && !is_analysis
        && handicap.is_none_or(Handicap::knows_the_book)
        && let Some(chosen) = rng.choice(book::replies(game))
    {
        report(&Report::estimate(chosen.score, vec![chosen.cell.into()], &budget));
        return chosen.cell;
    }

    if let Some(handicap) = handicap {
        budget.cap_nodes(handicap.nodes);
    }
    let ranked = Analysis {
        resources: Resources {
            model: Model::embedded(),
            table,
            budget: &budget,
            path: settings.code_path,
        },
        field,
        // A level must be the same on every machine.
        threads: if handicap.is_some() { 1 } else { settings.threads },
        moves,
        ranks: settings.multi_pv.max(handicap.map_or(1, |handicap| handicap.choices)),
        depth,
        report: Some(&mut |line| {
            if line.rank <= settings.multi_pv.max(1) {
                report(&line);
            }
        }),
    }
    .run();
    handicap.map_or(ranked[0].cell, |handicap| handicap.choose(field, &ranked, rng))
}
