//! Fixed work: so many playouts from each of a few openings, the empty board first.

use fastrand::Rng;
use heibai_rules::{Game, Variant};

use super::keepsake::Keepsake;
use super::model::Model;
use super::openings::random_opening;
use super::player::Player;
use super::recipe::Recipe;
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
        let (keepsake, mut nodes) = (&mut Keepsake::default(), 0);
        let report = &mut |report: &crate::Report| nodes = report.nodes;
        let player = Player { model: Model::embedded(), recipe: Recipe::BEST, keepsake };
        player.decide(&game, Request { settings, limits, stop, table, rng, report });
        total += nodes;
        game = random_opening(game, rng);
    }
    total
}
