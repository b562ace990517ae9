//! The one entry point, which hands each game to its own search.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use heibai_rules::gomoku::{Opening, Step};
use heibai_rules::{AnyGame, AnyPosition, CodePath, Game, GameKind, Move, Variant};

use crate::request::Request;
use crate::table::{SMALLEST_TABLE, Table};
use crate::{
    HashError, Judgement, Level, Limits, Report, Settings, Solution, Stop, Threats, go, gomoku,
    reversi,
};

const DEFAULT_TABLE_BYTES: usize = 64 << 20;

/// Finds moves, and remembers what it learned from one search to the next.
pub struct Searcher {
    /// How it plays. These may change between searches.
    pub settings: Settings,
    table: Table,
    hash_bytes: usize,
    /// Whether the table has given its memory up to the tree of a Go network.
    is_table_released: bool,
    /// The playouts' tree lives in the table, and is lost when anything else uses that.
    go: go::Memory,
    gomoku: gomoku::History,
    seed: u64,
    rng: Rng,
}

impl Searcher {
    /// A searcher with the default settings and a table of 64 MB.
    pub fn new() -> Self {
        let table = Table::at_most(DEFAULT_TABLE_BYTES);
        Self {
            settings: Settings::default(),
            hash_bytes: table.bytes(),
            table,
            is_table_released: false,
            go: Default::default(),
            gomoku: Default::default(),
            seed: 0,
            rng: Rng::new(),
        }
    }

    /// Replaces the table by an empty one of this size. A refusal keeps the old one.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), HashError> {
        self.table = Table::with_megabytes(megabytes)?;
        (self.hash_bytes, self.is_table_released) = (megabytes << 20, false);
        self.go = Default::default();
        Ok(())
    }

    /// Makes random choices repeat, from now and from each new game. A seed of 0 draws one.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.rng = if seed == 0 { Rng::new() } else { Rng::with_seed(seed) };
    }

    /// Forgets every earlier search.
    pub fn new_game(&mut self) {
        self.table.forget();
        (self.go, self.gomoku) = Default::default();
        self.set_seed(self.seed);
    }

    /// Chooses a move, or returns `None` if the game is over.
    ///
    /// It returns as soon as nothing is left to find, even if the limits say `infinite`.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Report),
    ) -> Option<Move> {
        if game.variant().game() == GameKind::Go {
            self.release_table(go::playing_network(&self.settings, game.variant()).is_some());
        } else {
            self.start_table(most_nodes(limits, &self.settings));
        }
        let Self { settings, table, hash_bytes, go: go_memory, gomoku: history, rng, .. } = self;
        let report = &mut |line: &Report| {
            if line.rank <= settings.multi_pv.max(1) {
                report(line);
            }
        };
        let request =
            Request { settings, limits, stop, table, hash_bytes: *hash_bytes, rng, report };
        match game.position().exhaustive() {
            AnyPosition::Reversi(position) => reversi::choose_move(position.board(), request),
            AnyPosition::Gomoku(_) => gomoku::choose_move(game, history, request),
            AnyPosition::Go(_) => go::choose_move(game, go_memory, request),
        }
    }

    /// Looks for a forced win in Gomoku, whatever the style and level. If one is proved, it reports
    /// the whole line, and returns its first move. A depth limits the line's length.
    pub fn forced_win(
        &mut self,
        game: &Game,
        threats: Threats,
        limits: &Limits,
        stop: &Stop,
        report: &mut dyn FnMut(&Report),
    ) -> Option<Move> {
        if game.variant().game() != GameKind::Gomoku || game.position().outcome().is_some() {
            return None;
        }
        self.start_table(u64::MAX);
        gomoku::forced_win(game, threats, self.request(limits, stop, report))
    }

    /// Chooses the next step under an opening rule, or returns `None` if the opening is complete.
    pub fn choose_step(&mut self, opening: &Opening, limits: &Limits, stop: &Stop) -> Option<Step> {
        self.start_table(most_nodes(limits, &self.settings));
        gomoku::choose_step(opening, self.request(limits, stop, &mut |_| {}))
    }

    fn request<'a>(
        &'a mut self,
        limits: &'a Limits,
        stop: &'a Stop,
        report: &'a mut dyn FnMut(&Report),
    ) -> Request<'a> {
        let Self { settings, table, hash_bytes, rng, .. } = self;
        Request { settings, limits, stop, table, hash_bytes: *hash_bytes, rng, report }
    }

    /// Judges a Go position, finished or not. The same position always gets the same judgement.
    pub fn judge(&mut self, game: &Game) -> Option<Judgement> {
        game.position().as_go().map(|_| go::judge(game, &self.settings))
    }

    /// Solves a Reversi position exactly, whatever the style and level.
    pub fn solve(&mut self, position: &heibai_rules::reversi::Position) -> Solution {
        self.start_table(reversi::nodes_to_solve(position.board()));
        reversi::solve(position.board(), &self.settings, &self.table)
    }

    /// Does a fixed amount of work, and returns its node count. On one thread and with one table
    /// size, that count is the same on every machine.
    pub fn bench(&mut self, variant: Variant) -> u64 {
        self.start_table(0);
        self.table.forget();
        match variant.game().exhaustive() {
            AnyGame::Reversi => reversi::bench(&self.settings, &mut self.table),
            AnyGame::Gomoku => gomoku::bench(variant, &self.settings, &mut self.table),
            AnyGame::Go => go::bench(variant, &self.settings, &self.table, self.hash_bytes),
        }
    }

    fn start_table(&mut self, nodes: u64) {
        self.go = Default::default();
        self.release_table(false);
        self.table.start_search(nodes);
    }

    /// Frees the table or takes it back, so that it and a network's tree stay within `Hash`.
    fn release_table(&mut self, released: bool) {
        if std::mem::replace(&mut self.is_table_released, released) != released {
            self.go = Default::default();
            self.table = Table::at_most(if released { SMALLEST_TABLE } else { self.hash_bytes });
        }
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

/// A generous guess at the size of a search.
fn most_nodes(limits: &Limits, settings: &Settings) -> u64 {
    const NODES_A_SECOND: f64 = 20e6;
    const NODES_BELOW_FULL_STRENGTH: u64 = 1 << 20;
    let in_time =
        |time: Duration| (time.as_secs_f64() * NODES_A_SECOND * settings.threads as f64) as u64;
    let bounds = [
        limits.nodes,
        limits.depth.map(|depth| 4u64.saturating_pow(depth.saturating_add(4))),
        limits.move_time.map(in_time),
        limits.clock.map(|clock| in_time(clock.remaining / 4)),
        (settings.level < Level::MAX).then_some(NODES_BELOW_FULL_STRENGTH),
    ];
    bounds.into_iter().flatten().min().unwrap_or(u64::MAX)
}

/// The opening book's moves, the best first, each with its score as in [`Report::centi`].
pub fn book_moves(game: &Game) -> Vec<(Move, i32)> {
    let mut moves = match game.position().exhaustive() {
        AnyPosition::Reversi(position) => reversi::book_moves(position.board()),
        AnyPosition::Gomoku(_) => gomoku::book_moves(game),
        AnyPosition::Go(_) => Vec::new(),
    };
    moves.sort_by_key(|&(_, centi)| -centi);
    let mut seen = HashSet::new();
    moves.retain(|&(played, _)| seen.insert(played));
    moves
}

/// The opening numbered `index` in the endless series that `seed` names. Neither side is ahead.
pub fn balanced_opening(variant: Variant, seed: u64, index: u64, path: CodePath) -> Game {
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index).fork();
    match variant.game().exhaustive() {
        AnyGame::Reversi => reversi::balanced_opening(&mut rng, path),
        AnyGame::Gomoku => gomoku::balanced_opening(variant, &mut rng, path),
        AnyGame::Go => go::balanced_opening(variant, &mut rng),
    }
}
