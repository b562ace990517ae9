//! Turns a request into a move: applies the style and the level, and reports progress.

use std::time::Duration;

use heibai_rules::{Game, Move};

use super::board::Board;
use super::greedy;
use super::levels::Skill;
use super::model::Model;
use super::ownership::Ownership;
use super::parameters::Parameters;
use super::passing::{Endgame, count_now};
use super::playout::Playout;
use super::reuse::TreeReuse;
use super::scoring::Scoring;
use super::search::{self, RootMove, TreeSearch};
use super::tactics::Safety;
use super::tree::Tree;
use super::vertex::{PerVertex, Vertex};
use super::worker::Root;
use crate::budget::Budget;
use crate::request::{Effort, Request};
use crate::{Report, Style};

/// The playouts that estimate ownership for the priors. They do not count as nodes.
pub const OWNERSHIP_PLAYOUTS: u32 = 64;
/// The engine never resigns on fewer playouts than this.
const MIN_RESIGN_PLAYOUTS: u32 = 30;
/// Time management expects one more turn for this many empty points, plus `SPARE_TURNS`.
const EMPTIES_PER_TURN: u32 = 4;
const SPARE_TURNS: u32 = 8;

/// The state that a tree search needs besides a request.
pub struct Player<'a> {
    pub model: &'a Model,
    pub parameters: Parameters,
    pub tree_reuse: &'a mut TreeReuse,
}

/// The chosen move, and all root moves with the best first.
pub struct Decision {
    pub chosen: Move,
    pub ranked: Vec<RootMove>,
}

pub fn choose_move(game: &Game, tree_reuse: &mut TreeReuse, request: Request) -> Option<Move> {
    if game.position().outcome().is_some() {
        return None;
    }
    let parameters = match request.settings.style {
        Style::Best => Parameters::best(),
        Style::Classic => Parameters::plain(),
        Style::Greedy => return Some(choose_greedily(game, request)),
    };
    Some(Player { model: Model::embedded(), parameters, tree_reuse }.decide(game, request).chosen)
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

/// The legal moves among `search_moves`, or else all legal moves that fill no own eye.
fn root_moves(game: &Game, board: &Board, request: &Request) -> Vec<Vertex> {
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

impl Player<'_> {
    /// The game must not be over.
    pub fn decide(self, game: &Game, request: Request) -> Decision {
        let (Self { model, parameters, tree_reuse }, board) = (self, &*Board::of(game));
        let mut budget =
            request.budget(u32::from(board.empty_count()) / EMPTIES_PER_TURN + SPARE_TURNS);
        let playout = &mut Playout::new(model, request.rng.fork());
        let mut ownership = Ownership::estimate(board, OWNERSHIP_PLAYOUTS, playout, &budget);
        if board.turn.passes > 0 && Endgame::is_near(board, &ownership) {
            ownership = Ownership::for_scoring(game, model, &budget);
        }
        let count = count_now(game, board, &ownership);
        let endgame = Endgame::new(game, board, &ownership, count.as_ref());

        let moves = root_moves(game, board, &request);
        let mut allowed = PerVertex::filled(false);
        moves.iter().for_each(|&vertex| allowed[vertex] = true);
        let (ownership, scoring) =
            (&ownership, &Scoring::new(game, board, &ownership, count.as_ref()));
        let tests_pass = endgame.is_closed && allowed[Vertex::PASS];
        let root = &Root { model, parameters, board, ownership, scoring, allowed, tests_pass };

        let skill = Skill::of(request.settings.level).filter(|_| !parameters.is_plain);
        let level_limits = skill.map(|skill| skill.level_limits(endgame.is_closed));
        let Effort { threads, .. } = request.effort(level_limits, &mut budget);
        budget.cap_nodes(search::playouts_at(request.depth(moves.len() == 1)));
        if skill.is_some() {
            tree_reuse.forget();
        }
        let mut tree = tree_reuse.open_tree(request.table, game, parameters, &moves);

        let Request { settings, limits, rng, report, .. } = request;
        let reporter = Reporter {
            game,
            root,
            endgame: &endgame,
            budget: &budget,
            lines: settings.multi_pv.max(1),
        };
        // Timed reports would make the output of a search with a playout limit irreproducible.
        let has_fixed_work = limits.nodes.is_some() || limits.depth.is_some();
        let interval = if has_fixed_work { Duration::MAX } else { settings.report_interval };
        let progress = &mut |tree: &Tree| drop(reporter.report(tree, report));
        TreeSearch { root, budget: &budget, threads, interval, progress }
            .run(&mut tree, &moves, rng);
        let ranked = reporter.report(&tree, report);
        tree_reuse.keep(&tree, game, parameters);

        let chosen = skill.map_or(ranked[0].vertex, |it| it.choose(board, &ranked, rng));
        Decision { chosen: board.grid.move_to(chosen), ranked }
    }
}

struct Reporter<'a> {
    game: &'a Game,
    root: &'a Root<'a>,
    endgame: &'a Endgame,
    budget: &'a Budget,
    lines: usize,
}

impl Reporter<'_> {
    /// Reports the best lines, and returns every move in order.
    fn report(&self, tree: &Tree, report: &mut dyn FnMut(&Report)) -> Vec<RootMove> {
        let mut ranked = search::rank(self.root, tree);
        self.endgame.place_pass(&mut ranked);
        let hopeless = tree.root().visits() >= MIN_RESIGN_PLAYOUTS
            && self.endgame.is_hopeless(ranked[0].value);
        let shown = (1..=self.lines).zip(&ranked).filter(|(rank, it)| *rank == 1 || it.visits > 0);
        for (rank, &RootMove { vertex, visits, prior, value }) in shown {
            let line = self.legal_part(search::line_from(self.root, tree, vertex));
            report(&Report {
                depth: search::depth_of(self.budget.nodes()),
                rank,
                win_rate: Some(value.win_rate.clamp(0.0, 1.0)),
                visits: Some(visits.into()),
                prior: Some(prior),
                hopeless,
                ..Report::estimate((100.0 * value.lead).round() as i32, line, self.budget)
            });
        }
        ranked
    }

    /// Cuts a line at its first illegal move, since the tree ignores superko.
    fn legal_part(&self, line: Vec<Move>) -> Vec<Move> {
        let mut position = self.game.position().clone();
        line.into_iter()
            .take_while(|&played| position.outcome().is_none() && position.play(played).is_ok())
            .collect()
    }
}
