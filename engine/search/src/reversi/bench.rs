//! The benchmark: fixed searches, whose node count changes only with the search or the weights.

use fastrand::Rng;

use super::deepening::{Deepening, iterations};
use super::eval::Model;
use super::openings::random_play;
use super::worker::Resources;
use crate::Settings;
use crate::budget::Budget;
use crate::table::Table;

/// The random plies that make a position, and how deep it is searched.
const WORK: [(usize, u32); 4] = [(10, 14), (20, 14), (30, 14), (40, 20)];
const POSITIONS_EACH: usize = 4;

pub fn bench(settings: &Settings, table: &mut Table) -> u64 {
    let budget = &Budget::unlimited();
    let mut rng = Rng::with_seed(1);
    for (plies, depth) in WORK {
        let games = std::iter::repeat_with(|| random_play(plies, &mut rng)).flatten();
        for (board, _) in games.take(POSITIONS_EACH) {
            table.forget();

            let resources = Resources { model: Model::embedded(), table, budget };
            let iterations = &iterations(board, depth);
            let deepening = Deepening::new(resources, board, iterations);
            settings.code_path.run(Deepening { threads: settings.threads, ..deepening });
        }
    }
    budget.nodes()
}
