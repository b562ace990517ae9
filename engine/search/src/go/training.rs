//! The parts of the search that `heibai-train` uses. They are not a stable interface.

use fastrand::Rng;
use heibai_rules::{Game, Move};

use super::board::Board;
use super::features::Feature;
use super::ladder::Ladders;
pub use super::model::{Model, ModelError};
pub use super::openings::random_opening;
use super::ownership::Ownership;
pub use super::ownership::judge;
pub use super::parameters::Parameters;
use super::player::{OWNERSHIP_PLAYOUTS, Player};
use super::playout::{self, Playout};
use super::priors::FeatureExtractor;
pub use super::priors::Tactic;
use super::replies::Replies;
pub use super::replies::ReplyFeature;
use super::reuse::TreeReuse;
use super::tactics::Safety;
use super::vertex::{Grid, Vertex};
use crate::budget::Budget;
use crate::request::Request;
use crate::table::Table;
use crate::{Limits, Report, Settings, Stop};

/// The layout of the weights.
pub mod features {
    pub use super::super::features::*;
}

/// Searches with any model and parameters, on one thread.
pub struct TrainingSearcher<'a> {
    model: &'a Model,
    parameters: Parameters,
    table: Table,
    tree_reuse: TreeReuse,
    rng: Rng,
}

/// What a search found.
pub struct SearchResult {
    /// The visited moves with their visits, the chosen move first.
    pub visits: Vec<(Move, u32)>,
    /// The mover's expected margin.
    pub lead: f32,
    /// Whether the mover would resign.
    pub hopeless: bool,
}

impl<'a> TrainingSearcher<'a> {
    /// A searcher whose tree may take this many bytes.
    pub fn new(model: &'a Model, parameters: Parameters, bytes: usize, rng: Rng) -> Self {
        Self {
            model,
            parameters,
            table: Table::at_most(bytes),
            tree_reuse: TreeReuse::default(),
            rng,
        }
    }

    /// Drops the tree.
    pub fn forget(&mut self) {
        self.tree_reuse.forget();
    }

    /// Adds this many playouts to the reusable part of the last tree. The game must not be over.
    pub fn search(&mut self, game: &Game, playouts: u64) -> SearchResult {
        let Self { model, parameters, table, tree_reuse, rng } = self;
        let (limits, mut hopeless) = (&Limits::default().with_nodes(playouts), false);
        let report = &mut |report: &Report| hopeless = report.hopeless;
        let request = Request {
            settings: &Settings::default(),
            limits,
            stop: &Stop::default(),
            table,
            hash_bytes: 0,
            rng,
            report,
        };
        let ranked =
            Player { model, parameters: *parameters, tree_reuse }.decide(game, request).ranked;
        let grid = Grid::new(game.variant().size());
        let tried = ranked.iter().enumerate().filter(|(rank, it)| *rank == 0 || it.visits > 0);
        let visits = tried.map(|(_, it)| (grid.move_to(it.vertex), it.visits)).collect();
        SearchResult { visits, lead: ranked[0].value.lead, hopeless }
    }
}

/// One of the options that a policy chooses among.
pub struct Candidate {
    /// The move, or `None` for a playout's option of tenuki.
    pub played: Option<Move>,
    /// The option's logit is the sum of these features' weights.
    pub features: Vec<Feature>,
}

/// The options of each of the three policies in one position.
pub struct Candidates {
    /// The moves that the priors cover.
    pub tree: Vec<Candidate>,
    /// A playout's local replies, then its option of tenuki.
    pub replies: Vec<Candidate>,
    /// A playout's tenuki moves.
    pub tenuki_moves: Vec<Candidate>,
}

impl Candidates {
    /// The options in the game's current position.
    pub fn of(game: &Game, model: &Model, rng: Rng) -> Self {
        let (board, ladders) = (&*Board::of(game), &mut Ladders::new());
        let ownership = Ownership::estimate(
            board,
            OWNERSHIP_PLAYOUTS,
            &mut Playout::new(model, rng),
            &Budget::unlimited(),
        );
        let extractor = FeatureExtractor::new(model, board, &ownership, ladders);
        let candidate =
            |vertex, features| Candidate { played: Some(board.grid.move_to(vertex)), features };
        let tree = FeatureExtractor::moves(board).map(|vertex| {
            let mut features = Vec::new();
            extractor.features(vertex, ladders, |feature| features.push(feature));
            candidate(vertex, features)
        });
        let tree = tree.collect();

        let mut found = Replies::default();
        found.find(board, ladders);
        found.0.retain(|reply| {
            let safety = board.safety(reply.vertex);
            reply.features |=
                u32::from(safety == Safety::Sacrifice) * ReplyFeature::Sacrifice.bit();
            safety <= Safety::Sacrifice
        });
        let replies = found.0.iter().map(|&reply| {
            let mut features = Vec::new();
            playout::reply_features(model, board, reply, |feature| features.push(feature));
            candidate(reply.vertex, features)
        });
        let tenuki = Candidate { played: None, features: vec![playout::tenuki_feature(board)] };
        let is_tenuki = |&vertex: &Vertex| {
            board.safety(vertex) <= Safety::Sacrifice
                && found.0.iter().all(|it| it.vertex != vertex)
        };
        let tenuki_move =
            |vertex| candidate(vertex, vec![playout::tenuki_pattern_feature(model, board, vertex)]);
        Self {
            tree,
            replies: replies.chain([tenuki]).collect(),
            tenuki_moves: board.empties().filter(is_tenuki).map(tenuki_move).collect(),
        }
    }
}
