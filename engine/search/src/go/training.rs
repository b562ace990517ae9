//! What `heibai-train` needs of the search. It follows the search's insides, and is not stable.

use fastrand::Rng;
use heibai_rules::{Game, Move};

use super::board::Board;
use super::features::Feature;
use super::keepsake::Keepsake;
use super::ladder::Ladders;
pub use super::model::{Model, ModelError};
pub use super::motives::Motive;
use super::motives::Replies;
pub use super::openings::random_opening;
use super::player::{Player, SURVEY_PLAYOUTS};
use super::playout::{self, Playout};
pub use super::priors::Fight;
use super::priors::Scene;
pub use super::recipe::Recipe;
use super::survey::Survey;
pub use super::survey::judge;
use super::tactics::Safety;
use super::vertex::{Grid, Vertex};
use crate::budget::Budget;
use crate::request::Request;
use crate::table::Table;
use crate::{Limits, Report, Settings, Stop};

/// Where each kind of feature has its weights.
pub mod features {
    pub use super::super::features::*;
}

/// Searches with any model and recipe, on one thread.
pub struct Sparring<'a> {
    model: &'a Model,
    recipe: Recipe,
    table: Table,
    keepsake: Keepsake,
    rng: Rng,
}

/// What a search found.
pub struct Finding {
    /// The moves that were tried with their visits, the one to play first.
    pub visits: Vec<(Move, u32)>,
    /// The mover's expected margin.
    pub lead: f32,
    /// Whether the mover would resign.
    pub hopeless: bool,
}

impl<'a> Sparring<'a> {
    /// A player whose tree may take so many bytes.
    pub fn new(model: &'a Model, recipe: Recipe, bytes: usize, rng: Rng) -> Self {
        Self { model, recipe, table: Table::at_most(bytes), keepsake: Keepsake::default(), rng }
    }

    /// Drops the tree.
    pub fn forget(&mut self) {
        self.keepsake.forget();
    }

    /// Adds so many playouts to what is left of the last tree. The game must not be over.
    pub fn think(&mut self, game: &Game, playouts: u64) -> Finding {
        let Self { model, recipe, table, keepsake, rng } = self;
        let (limits, mut hopeless) = (&Limits::default().with_nodes(playouts), false);
        let report = &mut |report: &Report| hopeless = report.hopeless;
        let request = Request {
            settings: &Settings::default(),
            limits,
            stop: &Stop::default(),
            table,
            rng,
            report,
        };
        let ranked = Player { model, recipe: *recipe, keepsake }.decide(game, request).ranked;
        let grid = Grid::new(game.variant().size());
        let tried = ranked.iter().enumerate().filter(|(rank, it)| *rank == 0 || it.visits > 0);
        let visits = tried.map(|(_, it)| (grid.move_to(it.vertex), it.visits)).collect();
        Finding { visits, lead: ranked[0].prospect.lead, hopeless }
    }
}

/// One of the things that a policy chooses among.
pub struct Alternative {
    /// The move, or `None` for a playout's choice to play elsewhere.
    pub played: Option<Move>,
    /// Its weight is the sum of these features' weights.
    pub features: Vec<Feature>,
}

/// A position as each policy sees it.
pub struct Alternatives {
    /// The tree's moves.
    pub tree: Vec<Alternative>,
    /// A playout's replies, then its choice to play elsewhere.
    pub replies: Vec<Alternative>,
    /// A playout's other moves.
    pub elsewhere: Vec<Alternative>,
}

impl Alternatives {
    /// Those of the game's current position.
    pub fn of(game: &Game, model: &Model, rng: Rng) -> Self {
        let (board, ladders) = (&*Board::of(game), &mut Ladders::new());
        let survey = Survey::take(
            board,
            SURVEY_PLAYOUTS,
            &mut Playout::new(model, rng),
            &Budget::unlimited(),
        );
        let scene = Scene::new(model, board, &survey, ladders);
        let alternative =
            |vertex, features| Alternative { played: Some(board.grid.move_to(vertex)), features };
        let tree = Scene::moves(board).map(|vertex| {
            let mut features = Vec::new();
            scene.features(vertex, ladders, |feature| features.push(feature));
            alternative(vertex, features)
        });
        let tree = tree.collect();

        let mut found = Replies::default();
        found.find(board, ladders);
        found.0.retain(|reply| playout::vet(board, reply));
        let replies = found.0.iter().map(|&reply| {
            let mut features = Vec::new();
            playout::reply_features(model, board, reply, |feature| features.push(feature));
            alternative(reply.vertex, features)
        });
        let away = Alternative { played: None, features: vec![playout::elsewhere_feature(board)] };
        let is_far = |&vertex: &Vertex| {
            board.safety(vertex) <= Safety::Sacrifice
                && found.0.iter().all(|it| it.vertex != vertex)
        };
        let far = |vertex| alternative(vertex, vec![playout::far_feature(model, board, vertex)]);
        Self {
            tree,
            replies: replies.chain([away]).collect(),
            elsewhere: board.empties().filter(is_far).map(far).collect(),
        }
    }
}
