//! From a request to a move: the style, the level, and the reports along the way.

use std::time::Duration;

use heibai_rules::{Game, Move};

use super::analysis::{self, Analysis, RootMove};
use super::board::Board;
use super::ending::Ending;
use super::greedy;
use super::keepsake::Keepsake;
use super::levels::Handicap;
use super::model::Model;
use super::playout::Playout;
use super::recipe::Recipe;
use super::scoring::Scoring;
use super::survey::Survey;
use super::tactics::Safety;
use super::tree::Tree;
use super::vertex::{PerVertex, Vertex};
use super::worker::Root;
use crate::budget::Budget;
use crate::request::{Effort, Request};
use crate::{Report, Style};

/// The playouts that show the priors who holds what. They do not count as nodes.
pub const SURVEY_PLAYOUTS: u32 = 64;
/// Fewer playouts than this are no ground to resign.
const RESIGNING_PLAYOUTS: u32 = 30;
/// The clock is shared among a move for every so many empty points, and a few more.
const EMPTIES_A_TURN: u32 = 4;
const SPARE_TURNS: u32 = 8;

/// A tree search with all that it needs besides a request.
pub struct Player<'a> {
    pub model: &'a Model,
    pub recipe: Recipe,
    pub keepsake: &'a mut Keepsake,
}

/// A search's choice, and all the moves that it was made from, the best first.
pub struct Decision {
    pub chosen: Move,
    pub ranked: Vec<RootMove>,
}

pub fn choose_move(game: &Game, keepsake: &mut Keepsake, request: Request) -> Option<Move> {
    if game.position().outcome().is_some() {
        return None;
    }
    let recipe = match request.settings.style {
        Style::Best => Recipe::BEST,
        Style::Classic => Recipe::PLAIN,
        Style::Greedy => return Some(choose_greedily(game, request)),
    };
    Some(Player { model: Model::embedded(), recipe, keepsake }.decide(game, request).chosen)
}

fn choose_greedily(game: &Game, request: Request) -> Move {
    let (board, budget) = (Board::of(game), request.budget(1));
    let ranked = greedy::rank(&board, &root_moves(game, &board, &request), request.rng);
    for (rank, &(vertex, taken)) in (1..).zip(&ranked) {
        let report =
            Report::estimate(100 * i32::from(taken), vec![board.grid.move_to(vertex)], &budget);
        (request.report)(&Report { depth: 1, rank, nodes: ranked.len() as u64, ..report });
    }
    board.grid.move_to(ranked[0].0)
}

/// The legal moves that were asked for, or else all that fill no own eye.
fn root_moves(game: &Game, board: &Board, request: &Request) -> Vec<Vertex> {
    let legal = game.position().legal_moves();
    let vertices = |wanted: &dyn Fn(Move, Vertex) -> bool| -> Vec<_> {
        let moves = legal.iter().map(|&played| (played, board.grid.vertex_of(played)));
        moves.filter(|&(played, vertex)| wanted(played, vertex)).map(|(_, vertex)| vertex).collect()
    };
    match vertices(&|played, _| request.limits.search_moves.contains(&played)) {
        none if none.is_empty() => {
            vertices(&|played, at| played == Move::Pass || board.safety(at) != Safety::Barred)
        }
        asked => asked,
    }
}

impl Player<'_> {
    /// The game must not be over.
    pub fn decide(self, game: &Game, request: Request) -> Decision {
        let (Self { model, recipe, keepsake }, board) = (self, &*Board::of(game));
        let mut budget =
            request.budget(u32::from(board.empty_count()) / EMPTIES_A_TURN + SPARE_TURNS);
        let playout = &mut Playout::new(model, request.rng.fork());
        let mut survey = Survey::take(board, SURVEY_PLAYOUTS, playout, &budget);
        if board.turn.passes > 0 && Ending::is_near(board, &survey) {
            survey = Survey::for_scoring(game, model, &budget);
        }
        let ending = Ending::new(game, board, &survey);

        let moves = root_moves(game, board, &request);
        let mut allowed = PerVertex::filled(false);
        moves.iter().for_each(|&vertex| allowed[vertex] = true);
        let (survey, scoring) = (&survey, &Scoring::new(game, board, &survey));
        let tests_pass = ending.is_closed && allowed[Vertex::PASS];
        let root = &Root { model, recipe, board, survey, scoring, allowed, tests_pass };

        let handicap = Handicap::of(request.settings.level).filter(|_| !recipe.is_plain);
        let restraint = handicap.map(|handicap| handicap.restraint(ending.is_closed));
        let Effort { threads, .. } = request.effort(restraint, &mut budget);
        budget.cap_nodes(analysis::playouts_at(request.depth(moves.len() == 1)));
        if handicap.is_some() {
            keepsake.forget();
        }
        let mut tree = keepsake.reopen(request.table, game, recipe, &moves);

        let Request { settings, limits, rng, report, .. } = request;
        let reporter = Reporter {
            game,
            root,
            ending: &ending,
            budget: &budget,
            lines: settings.multi_pv.max(1),
        };
        // Reports by the clock would keep a search with a fixed number of playouts from repeating.
        let is_counted = limits.nodes.is_some() || limits.depth.is_some();
        let interval = if is_counted { Duration::MAX } else { settings.report_interval };
        let progress = &mut |tree: &Tree| drop(reporter.report(tree, report));
        Analysis { root, budget: &budget, threads, interval, progress }.run(&mut tree, &moves, rng);
        let ranked = reporter.report(&tree, report);
        keepsake.keep(&tree, game, recipe);

        let chosen = handicap.map_or(ranked[0].vertex, |it| it.choose(board, &ranked, rng));
        Decision { chosen: board.grid.move_to(chosen), ranked }
    }
}

struct Reporter<'a> {
    game: &'a Game,
    root: &'a Root<'a>,
    ending: &'a Ending,
    budget: &'a Budget,
    lines: usize,
}

impl Reporter<'_> {
    /// Reports the best lines, and returns every move in order.
    fn report(&self, tree: &Tree, report: &mut dyn FnMut(&Report)) -> Vec<RootMove> {
        let mut ranked = analysis::rank(self.root, tree);
        self.ending.place_pass(&mut ranked);
        let hopeless = tree.root().visits() >= RESIGNING_PLAYOUTS
            && self.ending.is_hopeless(ranked[0].prospect);
        let shown = (1..=self.lines).zip(&ranked).filter(|(rank, it)| *rank == 1 || it.visits > 0);
        for (rank, &RootMove { vertex, visits, prior, prospect }) in shown {
            let line = self.legal_part(analysis::line_from(self.root, tree, vertex));
            report(&Report {
                depth: analysis::depth_of(self.budget.nodes()),
                rank,
                win_rate: Some(prospect.win_rate.clamp(0.0, 1.0)),
                visits: Some(visits.into()),
                prior: Some(prior),
                hopeless,
                ..Report::estimate((100.0 * prospect.lead).round() as i32, line, self.budget)
            });
        }
        ranked
    }

    /// The tree knows no superko.
    fn legal_part(&self, line: Vec<Move>) -> Vec<Move> {
        let mut position = self.game.position().clone();
        line.into_iter()
            .take_while(|&played| position.outcome().is_none() && position.play(played).is_ok())
            .collect()
    }
}
