//! A query of KataGo's analysis protocol, and the positions that it asks about.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use heibai_protocol::MOST_MOVES;
use heibai_rules::{Color, Game, GameKind, Komi, Move, Position, Variant, go};
use serde::Deserialize;
use serde_json::Value;

use crate::session::katago;

const DEFAULT_VISITS: u64 = 500;

/// Fields that are not named here are passed over.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Query {
    pub id: String,
    moves: Vec<(String, String)>,
    #[serde(default)]
    initial_stones: Vec<(String, String)>,
    initial_player: Option<String>,
    rules: Value,
    komi: Option<f32>,
    board_x_size: u8,
    board_y_size: u8,
    analyze_turns: Option<Vec<usize>>,
    max_visits: Option<u64>,
    #[serde(default)]
    pub include_ownership: bool,
    #[serde(default)]
    pub include_policy: bool,
    #[serde(default)]
    priority: i64,
    #[serde(default)]
    priorities: Vec<i64>,
    report_during_search_every: Option<f64>,
    #[serde(default)]
    avoid_moves: Vec<Restriction>,
    #[serde(default)]
    allow_moves: Vec<Restriction>,
    #[serde(default)]
    override_settings: Overrides,
}

/// It binds only the first move, whatever depth it names.
#[derive(Deserialize)]
struct Restriction {
    player: String,
    moves: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Overrides {
    max_visits: Option<u64>,
    max_time: Option<f64>,
    report_analysis_winrates_as: Option<String>,
}

/// One position to analyse.
pub struct Job {
    pub query: Arc<Query>,
    /// The whole game of the query.
    game: Arc<Game>,
    pub turn: usize,
    pub priority: i64,
}

impl Query {
    pub fn into_jobs(self) -> Result<Vec<Job>> {
        let (game, length) = (Arc::new(self.game()?), self.moves.len());
        let turns = self.analyze_turns.clone().unwrap_or_else(|| vec![length]);
        ensure!(turns.iter().all(|&turn| turn <= length), "analyzeTurns goes beyond the last move");
        let query = Arc::new(self);
        let job = |(index, turn)| {
            let priority = query.priorities.get(index).copied().unwrap_or(query.priority);
            Job { query: Arc::clone(&query), game: Arc::clone(&game), turn, priority }
        };
        Ok(turns.into_iter().enumerate().map(job).collect())
    }

    pub fn visits(&self) -> u64 {
        self.max_visits.or(self.override_settings.max_visits).unwrap_or(DEFAULT_VISITS).max(1)
    }

    pub fn time(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.override_settings.max_time?).ok()
    }

    pub fn report_interval(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.report_during_search_every?).ok()
    }

    /// The side whose values are reported. KataGo's sample configuration chooses Black.
    pub fn perspective(&self, mover: Color) -> Color {
        let name = self.override_settings.report_analysis_winrates_as.as_deref();
        name.map_or(Color::Black, |name| color(name).unwrap_or(mover))
    }

    /// The moves that are left to the mover, or none if the query does not restrict them.
    pub fn allowed_moves(&self, position: &Position) -> Vec<Move> {
        let named = |restrictions: &[Restriction]| -> Option<Vec<_>> {
            let binds =
                |it: &&Restriction| color(&it.player).is_ok_and(|c| c == position.to_move());
            let names = restrictions.iter().filter(binds).flat_map(|it| &it.moves);
            let moves: Vec<_> =
                names.filter_map(|name| position.variant().parse_move(name).ok()).collect();
            (!moves.is_empty()).then_some(moves)
        };
        match (named(&self.allow_moves), named(&self.avoid_moves)) {
            (None, None) => Vec::new(),
            (allowed, avoided) => {
                let mut moves = allowed.unwrap_or_else(|| position.legal_moves());
                moves.retain(|played| !avoided.iter().flatten().any(|it| it == played));
                moves
            }
        }
    }

    fn game(&self) -> Result<Game> {
        ensure!(self.board_x_size == self.board_y_size, "the board is not square");
        ensure!(self.moves.len() <= MOST_MOVES, "the game has over {MOST_MOVES} moves");
        let rules = katago::rule_set(&self.rules)?.name();
        let mut variant =
            Variant::new(GameKind::Go).with_size(self.board_x_size)?.with_rules(rules)?;
        if let Some(points) = self.komi {
            variant =
                variant.with_komi(Komi::from_points(points).context("the komi is too large")?)?;
        }
        let read = |(side, name): &(String, String)| Ok((color(side)?, variant.parse_move(name)?));
        let moves = self.moves.iter().map(read).collect::<Result<Vec<_>>>()?;
        let stone = |entry| match read(entry)? {
            (color, Move::Place(point)) => Ok((point, color)),
            (_, Move::Pass) => Err(anyhow!("an initial stone is a pass")),
        };
        let stones = self.initial_stones.iter().map(stone).collect::<Result<Vec<_>>>()?;

        let is_handicap = stones.len() > 1 && stones.iter().all(|stone| stone.1 == Color::Black);
        if is_handicap {
            variant = variant.with_handicap(stones.len().try_into().unwrap_or(u8::MAX))?;
        }
        let usual = if is_handicap { Color::White } else { Color::Black };
        let first = self.initial_player.as_deref().map_or(Ok(usual), color)?;
        let mut game = Game::from_position(Position::from_stones(variant, stones, first)?);
        for (number, (color, played)) in moves.into_iter().enumerate() {
            go::set_turn(&mut game, color);
            // KaTrain looks for these words.
            let refused = || format!("Illegal move {number}: {}", variant.move_name(played));
            game.play(played).with_context(refused)?;
        }
        Ok(game)
    }
}

impl Job {
    /// The game up to this turn. Play that has ended there is resumed, so that it can be searched.
    pub fn game(&self) -> Game {
        let mut game = Game::clone(&self.game);
        game.truncate(self.turn);
        if game.position().outcome().is_some() {
            let mover = game.position().to_move();
            go::set_turn(&mut game, mover.opponent());
            let _ = game.play(Move::Pass);
        }
        game
    }
}

fn color(name: &str) -> Result<Color> {
    heibai_protocol::gtp::color_named(name).with_context(|| format!("'{name:.40}' is not B or W"))
}
