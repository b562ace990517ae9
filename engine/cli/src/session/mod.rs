//! The engine's state, for any game and any dialect: a game, the options and a searcher.

#[cfg(not(target_family = "wasm"))]
pub mod katago;
mod memory;
mod options;
mod perft;

use std::io;
use std::time::Duration;

use heibai_protocol::{Choice, Info, Limits, Score};
use heibai_rules::gomoku::{Opening, OpeningRule, Step};
use heibai_rules::{CodePath, Color, Game, Move, Position, Variant};
use heibai_search::{Report, Searcher, Stop, Threats};

pub struct Session {
    pub game: Game,
    pub opening_rule: OpeningRule,
    pub searcher: Searcher,
    pub gtp_name: String,
    pub gtp_version: String,
    memory: memory::Memory,
    may_resign: bool,
}

/// What a search found.
pub struct SearchResult {
    /// `None` when the game is over.
    pub best: Option<Move>,
    /// The last report on the best line, if there was one.
    pub info: Info,
    resigns: bool,
}

impl SearchResult {
    /// The answer in a dialect that has resignation.
    pub fn choice(&self) -> Choice {
        match self.best {
            Some(_) if self.resigns => Choice::Resign,
            best => best.map_or(Choice::None, Choice::Move),
        }
    }
}

impl Session {
    pub fn new(code_path: CodePath) -> Self {
        let mut searcher = Searcher::new();
        searcher.settings.code_path = code_path;
        let game = Game::new(Variant::default());
        let (gtp_name, gtp_version) = (crate::NAME.to_owned(), crate::VERSION.to_owned());
        Self {
            game,
            opening_rule: OpeningRule::None,
            searcher,
            gtp_name,
            gtp_version,
            memory: Default::default(),
            may_resign: false,
        }
    }

    pub fn variant(&self) -> Variant {
        self.game.variant()
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn code_path(&self) -> CodePath {
        self.searcher.settings.code_path
    }

    /// Goes back to the start, and forgets what earlier searches learned.
    pub fn new_game(&mut self) {
        self.game = Game::new(self.variant());
        self.warm_up(self.variant());
    }

    /// The start of an opening, if there is an opening rule.
    pub fn new_opening(&self) -> Option<Opening> {
        Opening::with_steps(self.opening_rule, self.variant())
    }

    /// Builds the tables of a game's search now, so that its first move is not charged for them.
    /// Earlier searches are forgotten.
    pub fn warm_up(&mut self, variant: Variant) {
        let mut limits = heibai_search::Limits::default().with_depth(1).with_nodes(1);
        // One node of a large Go network would hold up a later `stop` for a fifth of a second.
        limits.move_time = Some(Duration::from_millis(10));
        self.searcher.search(&Game::new(variant), &limits, &Stop::default(), &mut |_| {});
        self.searcher.new_game();
    }

    /// Searches the current position. If `show` fails, the search ends with that error.
    pub fn think(
        &mut self,
        limits: &Limits,
        stop: &Stop,
        mut show: impl FnMut(&Info) -> io::Result<()>,
    ) -> io::Result<SearchResult> {
        let threats = limits.forced_win;
        let limits = limits_for(self.position().to_move(), limits);
        let (mut best_info, mut is_hopeless, mut shown) = (Info::default(), false, Ok(()));
        let on_report = &mut |report: &Report| {
            let info = describe(report);
            if let Err(error) = show(&info) {
                shown = Err(error);
                stop.raise();
            }
            if report.rank == 1 {
                (best_info, is_hopeless) = (info, report.hopeless);
            }
        };
        let Self { searcher, game, .. } = self;
        let best = match threats {
            None => searcher.search(game, &limits, stop, on_report),
            Some(heibai_protocol::Threats::Fours) => {
                searcher.forced_win(game, Threats::Fours, &limits, stop, on_report)
            }
            Some(_) => searcher.forced_win(game, Threats::ThreesAndFours, &limits, stop, on_report),
        };
        // An analysis is not a turn in a game, and a few moves do not speak for the rest.
        let is_turn = !limits.infinite && limits.search_moves.is_empty();
        let resigns = self.may_resign && is_turn && is_hopeless;
        shown.map(|()| SearchResult { best, info: best_info, resigns })
    }

    /// The next step of an opening. The clocks go by the colours that the players hold now.
    pub fn choose_step(&mut self, opening: &Opening, limits: &Limits, stop: &Stop) -> Option<Step> {
        let limits = limits_for(opening.color(opening.options()?.seat), limits);
        self.searcher.choose_step(opening, &limits, stop)
    }

    /// The position as it is to be counted: in Go, with the dead stones marked.
    pub fn counted(&mut self) -> Position {
        let Some(judgement) = self.searcher.judge(&self.game) else {
            return self.position().clone();
        };
        let mut game = Game::from_position(self.position().clone());
        heibai_rules::go::mark_dead(&mut game, &judgement.dead);
        game.position().clone()
    }
}

/// The mover's value as Black sees it.
pub fn for_black(mover: Color, value: i32) -> i32 {
    if mover == Color::Black { value } else { -value }
}

fn limits_for(mover: Color, limits: &Limits) -> heibai_search::Limits {
    let limits = &limits.without_byo_yomi(mover);
    let mut own = heibai_search::Limits::default();
    own.depth = limits.depth;
    own.nodes = limits.nodes;
    own.move_time = limits.move_time;
    own.clock = limits.clocks[mover.index()].map(|clock| heibai_search::Clock {
        remaining: clock.remaining,
        increment: clock.increment,
    });
    own.moves_to_go = limits.moves_to_go;
    own.infinite = limits.infinite;
    own.search_moves = limits.search_moves.clone();
    own
}

fn describe(report: &Report) -> Info {
    let mut info = Info::new(report.line.clone());
    info.depth = Some(report.depth);
    info.rank = Some(report.rank);
    info.score = Some(report.mate.map_or(Score::Centi(report.centi), Score::Mate));
    info.exact = report.exact;
    info.win_rate = report.win_rate;
    info.visits = report.visits;
    info.prior = report.prior;
    info.lower_bound = report.lower_bound;
    info.score_deviation = report.score_deviation;
    info.ownership.clone_from(&report.ownership);
    info.nodes = Some(report.nodes);
    info.speed = Some(per_second(report.nodes, report.elapsed));
    info.elapsed = Some(report.elapsed);
    info
}

/// A speed. No time at all counts as a microsecond.
pub fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}
