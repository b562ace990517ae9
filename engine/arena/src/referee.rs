//! One game between two engines, by our rules.

use std::cmp::Ordering;
use std::time::Duration;

use heibai_protocol::client;
use heibai_protocol::{Choice, Clock, Dialect, Limits};
use heibai_rules::{Color, Game, GameKind, Move, Outcome, Point};

use crate::limits::Stopwatch;
use crate::record::{GameRecord, Reason, VERSION};
use crate::seat::Seat;
use crate::{Error, Settings};

/// Names the dead stones at the end of a game of Go. It is neither of the players.
pub struct Judge(Box<DeadStones>);

type DeadStones = dyn Fn(&Game) -> Vec<Point> + Send + Sync;

impl Judge {
    /// A judge that must always give the same stones for the same game.
    pub fn new(dead_stones: impl Fn(&Game) -> Vec<Point> + Send + Sync + 'static) -> Self {
        Self(Box::new(dead_stones))
    }
}

pub(crate) struct Referee<'a, 'b> {
    settings: &'a Settings,
    /// Black's and White's.
    seats: [&'b mut Seat<'a>; 2],
    watches: [Stopwatch; 2],
    game: Game,
}

/// An engine's failure, on its way to becoming a forfeit or ending the match.
type Fault = (Color, client::Error);

impl<'a, 'b> Referee<'a, 'b> {
    pub fn new(settings: &'a Settings, seats: [&'b mut Seat<'a>; 2], opening: Game) -> Self {
        Self { settings, seats, watches: Default::default(), game: opening }
    }

    /// Plays the game out. The record's `settings` are left for the caller to fill in.
    pub fn play(mut self, index: u64) -> Result<GameRecord, Error> {
        let opening = self.game.moves().len();
        let (outcome, reason, detail) = match self.play_moves(index) {
            Ok((outcome, reason)) => (outcome, reason, None),
            Err((color, cause)) => {
                let seat = &mut self.seats[color.index()];
                let reason = forfeit_reason(&cause).ok_or_else(|| seat.blame(cause.clone()))?;
                seat.dismiss();
                (Outcome::Win(color.opponent()), reason, Some(cause.to_string()))
            }
        };
        let Self { settings, seats, watches, game } = self;
        let [black, white] = seats.map(|seat| seat.entrant.name.clone());
        let (variant, position) = (settings.variant, game.position());
        let is_go = variant.game() == GameKind::Go;
        let counted = position.as_go().filter(|_| reason == Reason::End);
        let name = |&point| variant.move_name(Move::Place(point));
        Ok(GameRecord {
            version: VERSION,
            game: variant.game().to_string(),
            size: Some(variant.size()),
            rules: Some(variant.rules().to_string()),
            komi: is_go.then(|| variant.komi().points()),
            handicap: is_go.then(|| variant.handicap()),
            index,
            black,
            white,
            fen: game.custom_start(),
            moves: game.moves().iter().map(|&played| variant.move_name(played)).collect(),
            result: outcome.into(),
            reason,
            detail,
            opening,
            move_limit: reason == Reason::End && position.outcome().is_none(),
            dead: counted.map(|go| go.dead().iter().map(name).collect()),
            score: (!is_go || counted.is_some())
                .then(|| Color::BOTH.map(|color| position.score(color))),
            ms: Some(watches.map(|watch| watch.spent.as_micros() as f64 / 1000.0)),
            games: Some(settings.total_games()),
            sprt: settings.sprt,
            settings: Default::default(),
        })
    }

    fn play_moves(&mut self, index: u64) -> Result<(Outcome, Reason), Fault> {
        for color in Color::BOTH {
            self.seats[color.index()]
                .prepare(self.settings, index)
                .map_err(|cause| (color, cause))?;
        }
        loop {
            let position = self.game.position();
            let color = position.to_move();
            let moves = self.game.moves().len();
            let is_cut_off = self.settings.move_limit.is_some_and(|limit| moves >= limit.get());
            if position.outcome().is_some() || is_cut_off {
                return Ok((self.decide(), Reason::End));
            }
            let choice = if position.must_pass() {
                Choice::Move(Move::Pass)
            } else {
                self.ask(color).map_err(|cause| (color, cause))?
            };
            match choice {
                Choice::Move(played) => {
                    self.game.play(played).expect("the client checked the move")
                }
                // Nothing stops a search here, so the client lets only a resignation through.
                _ => {
                    return Ok((Outcome::Win(color.opponent()), Reason::Resign));
                }
            }
        }
    }

    /// The result of a game that has ended or is cut off.
    fn decide(&mut self) -> Outcome {
        if self.game.variant().game() != GameKind::Go {
            return self.game.position().outcome().unwrap_or(Outcome::Draw);
        }
        let dead = (self.settings.judge.0)(&self.game);
        heibai_rules::go::mark_dead(&mut self.game, &dead);
        let [black, white] = Color::BOTH.map(|color| self.game.position().score(color));
        match black.total_cmp(&white) {
            Ordering::Greater => Outcome::Win(Color::Black),
            Ordering::Less => Outcome::Win(Color::White),
            Ordering::Equal => Outcome::Draw,
        }
    }

    fn ask(&mut self, color: Color) -> Result<Choice, client::Error> {
        let (limits, deadline) = (self.limits(color), self.deadline(color));
        let client = self.seats[color.index()].client()?;
        let answer = client.think(&self.game, &limits, Some(deadline), &mut |_| {});
        let watch = &mut self.watches[color.index()];
        match &answer {
            Ok(answer) => watch.add_move(answer.elapsed),
            Err(client::Error::Hung { waited, .. }) => watch.add_move(*waited),
            Err(_) => {}
        }
        Ok(answer?.choice)
    }

    fn limits(&self, color: Color) -> Limits {
        let allowance = self.seats[color.index()].entrant.allowance;
        let own = self.clock(color);
        // An engine on a clock expects to hear both, and one that is not must hear neither.
        let clocks = Color::BOTH.map(|side| own.and(self.clock(side).or(own)));
        let mut limits = Limits::default().with_clocks(clocks);
        limits.depth = allowance.depth;
        limits.nodes = allowance.nodes;
        limits.move_time = allowance.move_time;
        limits
    }

    fn clock(&self, color: Color) -> Option<Clock> {
        let control = self.seats[color.index()].entrant.allowance.time_control?;
        let remaining = self.watches[color.index()].remaining(control, Duration::ZERO);
        Some(Clock { remaining, increment: control.increment })
    }

    /// How long this move may take before it loses the game.
    fn deadline(&self, color: Color) -> Duration {
        let entrant = self.seats[color.index()].entrant;
        let Settings { margin, timeout, .. } = *self.settings;
        if let Some(control) = entrant.allowance.time_control {
            return self.watches[color.index()].remaining(control, margin);
        }
        // An engine is held only to the time that its dialect could tell it.
        let told = entrant.allowance.move_time.and_then(|time| match entrant.engine.dialect {
            Dialect::Gtp => Some(Duration::from_secs(time.as_secs_f64().ceil() as u64)),
            Dialect::NBoard => None,
            _ => Some(time),
        });
        told.map_or(timeout, |time| time.saturating_add(margin))
    }
}

/// `None` for a failure that would recur in every game, and so ends the match.
fn forfeit_reason(cause: &client::Error) -> Option<Reason> {
    use client::Error::{Crashed, Hung, Illegal, Refused, Unreadable};
    match cause {
        Crashed { .. } => Some(Reason::Crash),
        Hung { .. } => Some(Reason::Time),
        Illegal { .. } | Unreadable(_) | Refused { .. } => Some(Reason::Illegal),
        _ => None,
    }
}
