//! The choice between a network and playouts, for moves, ownership and dead stones.

use std::sync::{Arc, LazyLock};

use heibai_neural::{LARGEST_SIZE, Network};
use heibai_rules::{CodePath, Game, Move, Variant};

use super::board::Board;
use super::model::Model;
use super::ownership::Ownership;
use super::parameters::Parameters;
use super::passing::Endgame;
use super::player::Player;
use super::reuse::TreeReuse;
use super::{greedy, ownership, puct};
use crate::data::data_file;
use crate::request::Request;
use crate::{Judgement, Level, Settings, Style};

static BUILTIN: LazyLock<Arc<Network>> =
    LazyLock::new(|| embedded(data_file!("go-network.bin.gz")));

/// What levels 1 to 9 play with. Their ranks hold only for this network, so it stays as it is when
/// the built-in one is trained further.
static OF_LEVELS: LazyLock<Arc<Network>> =
    LazyLock::new(|| embedded(data_file!("go-levels.bin.gz")));

/// A stone is in doubt unless its ownership is at least this, for one side or the other.
const SURE_OWNERSHIP: f32 = 0.6;

fn embedded(file: &[u8]) -> Arc<Network> {
    Arc::new(Network::read(file).expect("the embedded networks are sound"))
}

/// What evaluates Go positions. Boards larger than 19x19 always use playouts.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum GoEvaluator {
    /// Heibai's own small network.
    #[default]
    Builtin,
    /// Monte Carlo playouts, and no network.
    Playouts,
    /// Another network. Levels below the highest still play with their own.
    Network(Arc<Network>),
}

impl GoEvaluator {
    /// The network for this board, if it is to have one.
    pub fn network(&self, variant: Variant) -> Option<&Arc<Network>> {
        match self {
            _ if variant.size() > LARGEST_SIZE => None,
            Self::Builtin => Some(&BUILTIN),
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
    let chosen =
        settings.go_evaluator.network(variant).filter(|_| settings.style == Style::Best)?;
    Some(if settings.level < Level::MAX { &OF_LEVELS } else { chosen })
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
        // If the search ends before a large network has answered once, the built-in one answers.
        return puct::choose_move(game, network, &mut memory.puct, &mut request)
            .or_else(|| puct::choose_move(game, &BUILTIN, &mut Default::default(), &mut request));
    }
    memory.puct = puct::Memory::default();
    let parameters = match request.settings.style {
        Style::Best => Parameters::best(),
        Style::Classic => Parameters::plain(),
        Style::Greedy => return Some(greedy::choose_move(game, request)),
    };
    let player = Player { model: Model::embedded(), parameters, tree_reuse: &mut memory.playouts };
    Some(player.decide(game, request).chosen)
}

pub fn judge(game: &Game, settings: &Settings) -> Judgement {
    let network = settings.go_evaluator.network(game.variant());
    let judgement = network.and_then(|network| puct::judge(game, network, settings.code_path));
    match judgement {
        Some(own) if settings.go_evaluator == GoEvaluator::Builtin => {
            checked_by_playing_on(game, own, settings.code_path)
        }
        Some(judgement) => judgement,
        None => ownership::judge(game, Model::embedded()),
    }
}

/// Near the end of a game, the mean of the built-in network's ownership and the playouts'. So small
/// a network can miss that a large group has no eyes, and playouts can misjudge a seki. If that
/// leaves a stone in doubt, the network's rollouts count as a third opinion.
fn checked_by_playing_on(game: &Game, judgement: Judgement, path: CodePath) -> Judgement {
    let board = &Board::of(game);
    if !Endgame::is_near(board, &Ownership::from_reading_order(board, &judgement.ownership)) {
        return judgement;
    }
    let by_playouts = ownership::judge(game, Model::embedded()).ownership;
    let pairs = judgement.ownership.into_iter().zip(by_playouts);
    let mut ownership: Vec<_> = pairs.map(|(one, other)| one.midpoint(other)).collect();
    let is_in_doubt = |(point, own): (_, &f32)| {
        game.position().stone(point).is_some() && own.abs() < SURE_OWNERSHIP
    };
    if game.variant().points().zip(&ownership).any(is_in_doubt)
        && let Some(third) = puct::ownership_by_rollouts(game, &BUILTIN, path)
    {
        ownership.iter_mut().zip(third).for_each(|(mean, own)| *mean += (own - *mean) / 3.0);
    }
    Judgement { dead: puct::dead_stones(game.position(), &ownership), ownership }
}
