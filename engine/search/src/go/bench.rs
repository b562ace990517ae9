//! The benchmark: a fixed number of playouts from the empty board and from a few openings.

use fastrand::Rng;
use heibai_rules::{Game, Variant};

use super::model::Model;
use super::openings::random_opening;
use super::parameters::Parameters;
use super::player::Player;
use super::reuse::TreeReuse;
use crate::request::Request;
use crate::table::Table;
use crate::{Level, Limits, Settings, Stop};

const POSITIONS: usize = 4;
/// Each search's playouts times the board's points, so that every size takes about as long.
const WORK: u64 = 2_000_000;

pub fn bench(variant: Variant, settings: &Settings, table: &Table) -> u64 {
    let (rng, stop, mut total) = (&mut Rng::with_seed(1), &Stop::default(), 0);
    let settings = &Settings { level: Level::MAX, ..settings.clone() };
    let limits = &Limits::default().with_nodes(WORK / u64::from(variant.size()).pow(2));
    let mut game = Game::new(variant);
    for _ in 0..POSITIONS {
        let (tree_reuse, mut nodes) = (&mut TreeReuse::default(), 0);
        let report = &mut |report: &crate::Report| nodes = report.nodes;
        let player =
            Player { model: Model::embedded(), parameters: Parameters::best(), tree_reuse };
        player.decide(&game, Request { settings, limits, stop, table, rng, report });
        total += nodes;
        game = random_opening(game, rng);
    }
    total
}
