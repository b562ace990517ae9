//! Turns a request into a move with playouts: applies the level, and reports progress.

use heibai_rules::{Game, Move};

use super::board::Board;
use super::dead_stones::dead_stones;
use super::levels::Skill;
use super::model::Model;
use super::ownership::Ownership;
use super::parameters::Parameters;
use super::passing::{Endgame, count_now};
use super::playout::Playout;
use super::reuse::TreeReuse;
use super::root::{self, RootMove, root_moves};
use super::scoring::Scoring;
use super::search::{self, TreeSearch};
use super::tree::Tree;
use super::vertex::{PerVertex, Vertex};
use super::worker::Root;
use crate::Report;
use crate::budget::Budget;
use crate::request::{Effort, Request};

/// The playouts that estimate ownership for the priors. They do not count as nodes.
pub const OWNERSHIP_PLAYOUTS: u32 = 64;
/// The engine never resigns on fewer playouts than this.
const MIN_RESIGN_PLAYOUTS: u32 = 30;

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

impl Player<'_> {
    /// The game must not be over.
    pub fn decide(self, game: &Game, request: Request) -> Decision {
        let (Self { model, parameters, tree_reuse }, board) = (self, &*Board::of(game));
        let mut budget = root::budget(board, &request);
        let playout = &mut Playout::new(model, request.rng.fork());
        let mut ownership = Ownership::estimate(board, OWNERSHIP_PLAYOUTS, playout, &budget);
        if board.turn.passes > 0 && Endgame::is_near(board, &ownership) {
            ownership = Ownership::for_scoring(game, model, &budget);
        }
        let count = count_now(game, game.position(), dead_stones(board, &ownership));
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

        let interval = root::report_interval(&request);
        let Request { settings, rng, report, .. } = request;
        let reporter =
            Reporter { game, root, endgame: &endgame, budget: &budget, lines: settings.multi_pv };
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
        let depth = search::depth_of(self.budget.nodes());
        for (vertex, partial) in root::reports(&ranked, self.lines, self.budget) {
            let line = self.legal_part(search::line_from(self.root, tree, vertex));
            report(&Report { depth, hopeless, line, ..partial });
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
