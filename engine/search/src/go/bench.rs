//! The benchmark: a fixed number of visits from the empty board and from a few openings.

use fastrand::Rng;
use heibai_rules::{Game, Variant};

use super::evaluator::{Memory, choose_move, playing_network};
use super::openings::random_opening;
use crate::request::Request;
use crate::table::Table;
use crate::{Level, Limits, Settings, Stop, Style};

const POSITIONS: usize = 4;
/// Each search's playouts times the board's points, so that every size takes about as long.
const PLAYOUT_WORK: u64 = 2_000_000;
/// Each search's visits times a network's multiplications for one of them.
const NETWORK_WORK: u64 = 30_000_000_000;

pub fn bench(variant: Variant, settings: &Settings, table: &Table, hash_bytes: usize) -> u64 {
    let (rng, stop, mut total) = (&mut Rng::with_seed(1), &Stop::default(), 0);
    let settings = &Settings { level: Level::MAX, style: Style::Best, ..settings.clone() };
    let network = playing_network(settings, variant);
    let work = network.map_or(PLAYOUT_WORK, |it| NETWORK_WORK / it.work_per_point() as u64);
    let limits = &Limits::default().with_nodes((work / u64::from(variant.size()).pow(2)).max(2));
    let mut game = Game::new(variant);
    for _ in 0..POSITIONS {
        let (memory, mut nodes) = (&mut Memory::default(), 0);
        let report = &mut |report: &crate::Report| nodes = report.nodes;
        choose_move(
            &game,
            memory,
            Request { settings, limits, stop, table, hash_bytes, rng, report },
        );
        total += nodes;
        game = random_opening(game, rng);
    }
    total
}
