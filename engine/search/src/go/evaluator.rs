//! The choice between a network and playouts. Moves, ownership and dead stones all come from the
//! one that is chosen, so they agree.

use std::sync::Arc;

use heibai_neural::{LARGEST_SIZE, Network};
use heibai_rules::{Game, Move, Variant};

use super::model::Model;
use super::parameters::Parameters;
use super::player::Player;
use super::reuse::TreeReuse;
use super::{greedy, ownership, puct};
use crate::request::Request;
use crate::{Judgement, Settings, Stop, Style};

/// What evaluates Go positions. Boards larger than 19x19 always use playouts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum GoEvaluator {
    /// Monte Carlo playouts, and no network.
    #[default]
    Playouts,
    /// A neural network.
    Network(Arc<Network>),
}

impl GoEvaluator {
    /// The network for this board, if it is to have one.
    pub fn network(&self, variant: Variant) -> Option<&Arc<Network>> {
        match self {
            _ if variant.size() > LARGEST_SIZE => None,
            Self::Playouts => None,
            Self::Network(network) => Some(network),
        }
    }
}

impl PartialEq for GoEvaluator {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Network(one), Self::Network(other)) => Arc::ptr_eq(one, other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Eq for GoEvaluator {}

/// The network that chooses moves under these settings.
pub fn playing_network(settings: &Settings, variant: Variant) -> Option<&Arc<Network>> {
    settings.go_evaluator.network(variant).filter(|_| settings.style == Style::Best)
}

/// What the Go searches keep for the next move.
#[derive(Default)]
pub struct Memory {
    playouts: TreeReuse,
    puct: puct::Memory,
}

pub fn choose_move(game: &Game, memory: &mut Memory, mut request: Request) -> Option<Move> {
    if game.position().outcome().is_some() {
        return None;
    }
    if let Some(network) = playing_network(request.settings, game.variant()) {
        if let Some(chosen) = puct::choose_move(game, network, &mut memory.puct, &mut request) {
            return Some(chosen);
        }
        // The search has ended before a large network answered once, so the priors choose.
        let Request { settings, limits, table, hash_bytes, rng, report, .. } = request;
        let stop = &Stop::default();
        stop.raise();
        let stopped = Request { settings, limits, stop, table, hash_bytes, rng, report };
        return with_playouts(game, &mut TreeReuse::default(), stopped);
    }
    memory.puct = puct::Memory::default();
    with_playouts(game, &mut memory.playouts, request)
}

fn with_playouts(game: &Game, tree_reuse: &mut TreeReuse, request: Request) -> Option<Move> {
    let parameters = match request.settings.style {
        Style::Best => Parameters::best(),
        Style::Classic => Parameters::plain(),
        Style::Greedy => return Some(greedy::choose_move(game, request)),
    };
    let player = Player { model: Model::embedded(), parameters, tree_reuse };
    Some(player.decide(game, request).chosen)
}

pub fn judge(game: &Game, settings: &Settings) -> Judgement {
    let network = settings.go_evaluator.network(game.variant());
    let judgement = network.and_then(|network| puct::judge(game, network, settings.code_path));
    judgement.unwrap_or_else(|| ownership::judge(game, Model::embedded()))
}
