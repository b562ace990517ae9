//! The benchmark: fixed searches, whose node count changes only with the search or the weights.

use fastrand::Rng;
use heibai_rules::Variant;

use super::board::SearchBoard;
use super::deepening::Deepening;
use super::net::Model;
use super::openings::random_opening;
use super::worker::Resources;
use crate::Settings;
use crate::budget::Budget;
use crate::table::Table;

const POSITIONS: usize = 16;
const DEPTH: u32 = 14;

pub fn bench(variant: Variant, settings: &Settings, table: &mut Table) -> u64 {
    let mut rng = Rng::with_seed(1);
    let search = |number| {
        table.forget();
        let board = SearchBoard::of(&random_opening(variant, 5 + number % 4, &mut rng));
        let budget = &Budget::unlimited();
        let resources =
            Resources { model: Model::embedded(), table, budget, path: settings.code_path };
        Deepening { threads: settings.threads, depth: DEPTH, ..Deepening::new(resources, &board) }
            .run();
        budget.nodes()
    };
    (0..POSITIONS).map(search).sum()
}
