//! The engine's state, for any game and any dialect: a game, the options and a searcher.

mod memory;
mod options;
mod perft;

use std::io;
use std::time::Duration;

use heibai_protocol::{Info, Limits, Score};
use heibai_rules::{CodePath, Color, Game, Move, Position, Variant};
use heibai_search::{Report, Searcher, Stop};

pub struct Session {
    pub game: Game,
    pub searcher: Searcher,
    memory: memory::Memory,
}

/// What a search found.
pub struct Conclusion {
    /// `None` when the game is over.
    pub best: Option<Move>,
    /// The last report on the best line, if there was one.
    pub info: Info,
}

impl Session {
    pub fn new(code_path: CodePath) -> Self {
        let mut searcher = Searcher::new();
        searcher.settings.code_path = code_path;
        Self { game: Game::new(Variant::default()), searcher, memory: Default::default() }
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
        self.searcher.new_game();
    }

    /// Builds the tables of a game's search now, so that its first move is not charged for them.
    pub fn warm_up(&mut self, variant: Variant) {
        let limits = heibai_search::Limits { depth: Some(1), ..Default::default() };
        self.searcher.search(&Game::new(variant), &limits, &Stop::default(), &mut |_| {});
    }

    /// Searches the current position. If `show` fails, the search ends with that error.
    pub fn think(
        &mut self,
        limits: &Limits,
        stop: &Stop,
        mut show: impl FnMut(&Info) -> io::Result<()>,
    ) -> io::Result<Conclusion> {
        let limits = limits_for(self.position().to_move(), limits);
        let (mut best_info, mut shown) = (Info::default(), Ok(()));
        let best = self.searcher.search(&self.game, &limits, stop, &mut |report| {
            let info = describe(report);
            if let Err(error) = show(&info) {
                shown = Err(error);
                stop.raise();
            }
            if report.rank == 1 {
                best_info = info;
            }
        });
        shown.map(|()| Conclusion { best, info: best_info })
    }

    /// Black's lead as the board stands. Once the game is over, it is the margin of the result.
    pub fn black_lead(&self) -> f32 {
        let position = self.position();
        match position {
            Position::Reversi(reversi) if position.outcome().is_some() => {
                for_black(position.to_move(), reversi.board().final_margin()) as f32
            }
            _ => position.score(Color::Black) - position.score(Color::White),
        }
    }
}

/// The mover's value as Black sees it.
pub fn for_black(mover: Color, value: i32) -> i32 {
    if mover == Color::Black { value } else { -value }
}

fn limits_for(mover: Color, limits: &Limits) -> heibai_search::Limits {
    heibai_search::Limits {
        depth: limits.depth,
        nodes: limits.nodes,
        move_time: limits.move_time,
        clock: limits.clocks[mover.index()].map(|clock| heibai_search::Clock {
            remaining: clock.remaining,
            increment: clock.increment,
        }),
        infinite: limits.infinite,
        search_moves: limits.search_moves.clone(),
    }
}

fn describe(report: &Report) -> Info {
    Info {
        depth: Some(report.depth),
        rank: Some(report.rank),
        score: Some(report.mate.map_or(Score::Centi(report.centi), Score::Mate)),
        exact: report.exact,
        win_rate: None,
        nodes: Some(report.nodes),
        speed: Some(per_second(report.nodes, report.elapsed)),
        elapsed: Some(report.elapsed),
        line: report.line.clone(),
    }
}

/// A speed. No time at all counts as a microsecond.
pub fn per_second(count: u64, elapsed: Duration) -> u64 {
    (count as f64 / elapsed.as_secs_f64().max(1e-6)) as u64
}
