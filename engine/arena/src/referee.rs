//! One game between two engines, by our rules.

use std::cmp::Ordering;
use std::time::Duration;

use heibai_protocol::client::Answer;
use heibai_protocol::{Choice, Dialect, Info, Limits, Score, client};
use heibai_records::match_results::{Reason, Thinking};
use heibai_rules::gomoku::{Opening, Step};
use heibai_rules::{Color, Game, Move, Outcome, Point, go};

use crate::adjudication::Adjudicator;
use crate::limits::MarginClock;
use crate::player::Player;
use crate::{Error, GameRecord, Settings};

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
    sides: [Side<'a, 'b>; 2],
    game: Game,
    thinking: Vec<Option<Thinking>>,
    adjudicator: Adjudicator,
    /// The steps so far, under an opening rule.
    steps: Option<Opening>,
}

struct Side<'a, 'b> {
    player: &'b mut Player<'a>,
    clock: Option<MarginClock>,
    spent: Duration,
    /// `None` until it has moved under a time limit.
    longest_overrun: Option<Duration>,
}

/// An engine's failure, which becomes a forfeit or ends the match.
type Failure = (Color, client::Error);

impl<'a, 'b> Referee<'a, 'b> {
    pub fn new(settings: &'a Settings, players: [&'b mut Player<'a>; 2], opening: Game) -> Self {
        let sides = players.map(|player| Side {
            clock: player
                .entrant
                .limits
                .time_control
                .map(|it| MarginClock::new(it, settings.margin)),
            player,
            spent: Duration::ZERO,
            longest_overrun: None,
        });
        let (thinking, adjudicator) =
            (vec![None; opening.moves().len()], Adjudicator::new(settings));
        let steps = Opening::with_steps(settings.opening_rule, settings.variant);
        Self { settings, sides, game: opening, thinking, adjudicator, steps }
    }

    /// Plays the game out. The record's fields about the whole match are left to the caller.
    pub fn play(mut self, index: u64) -> Result<GameRecord, Error> {
        let opening = self.game.moves().len();
        let (outcome, reason, detail) = match self.play_moves(index) {
            Ok((outcome, reason)) => (outcome, reason, None),
            Err((color, cause)) => {
                let player = &mut self.sides[color.index()].player;
                let reason = forfeit_reason(&cause).ok_or_else(|| player.error(cause.clone()))?;
                player.shut_down();
                (Outcome::Win(color.opponent()), reason, Some(cause.to_string()))
            }
        };
        self.sides.iter_mut().for_each(|side| side.player.end_game());
        let sides = self.sides.each_ref();
        let [black, white] = sides.map(|side| side.player.entrant.name.clone());
        let overruns = sides.map(|side| side.longest_overrun.map(milliseconds));
        Ok(GameRecord {
            index: Some(index),
            black,
            white,
            detail,
            opening,
            opening_rule: self.steps.as_ref().map(|steps| steps.rule().to_string()),
            steps: self.steps.as_ref().map(Opening::step_list),
            swapped: self.steps.as_ref().is_some_and(Opening::is_swapped),
            thinking: self.thinking,
            ms: Some(sides.map(|side| milliseconds(side.spent))),
            overrun: overruns.iter().any(Option::is_some).then_some(overruns),
            ..GameRecord::new(&self.game, outcome, reason)
        })
    }

    fn play_moves(&mut self, index: u64) -> Result<(Outcome, Reason), Failure> {
        for color in Color::BOTH {
            let player = &mut self.sides[color.index()].player;
            player.prepare(self.settings, index).map_err(|cause| (color, cause))?;
        }
        while let Some(steps) = self.steps.clone()
            && let Some(options) = steps.options()
        {
            let color = steps.color(options.seat);
            if self.take_step(steps, color).map_err(|cause| (color, cause))?.is_none() {
                return Ok((Outcome::Win(color.opponent()), Reason::Resign));
            }
        }
        loop {
            let (position, moves) = (self.game.position(), self.game.moves().len());
            let color = position.to_move();
            let is_cut_off = self.settings.move_limit.is_some_and(|limit| moves >= limit.get());
            if position.outcome().is_some() || is_cut_off {
                return Ok((self.final_outcome(), Reason::End));
            } else if let Some(outcome) = self.adjudicator.outcome() {
                return Ok((outcome, Reason::Adjudicated));
            } else if position.must_pass() {
                self.push(Move::Pass, Thinking::default());
            } else if self.take_turn(color).map_err(|cause| (color, cause))?.is_none() {
                return Ok((Outcome::Win(color.opponent()), Reason::Resign));
            }
        }
    }

    /// The result of a game that has ended or is cut off.
    fn final_outcome(&mut self) -> Outcome {
        if !self.game.variant().game().has().territory {
            return self.game.position().outcome().unwrap_or(Outcome::Draw);
        }
        let dead = (self.settings.judge.0)(&self.game);
        go::mark_dead(&mut self.game, &dead);
        match self.game.position().black_lead().total_cmp(&0.0) {
            Ordering::Greater => Outcome::Win(Color::Black),
            Ordering::Less => Outcome::Win(Color::White),
            Ordering::Equal => Outcome::Draw,
        }
    }

    /// Asks the engine for a move and plays it. `None` is a resignation.
    fn take_turn(&mut self, color: Color) -> Result<Option<Move>, client::Error> {
        let (limits, side) = (self.limits(color), &mut self.sides[color.index()]);
        let deadline = side.deadline(self.settings);
        let (mut thinking, mut line) = (Thinking::default(), Vec::new());
        let answer =
            side.player.client()?.think(&self.game, &limits, Some(deadline), &mut |info| {
                note_info(info, &mut thinking, &mut line);
            });
        let answer = side.charge_for(answer)?;
        // Nothing stops a search here, so the client lets only a move or a resignation through.
        let Choice::Move(played) = answer.choice else { return Ok(None) };
        thinking.ms = milliseconds(answer.elapsed);
        self.adjudicator.add(color, &thinking);
        self.push(played, thinking);
        if self.settings.ponder && self.game.position().outcome().is_none() {
            let limits = self.limits(color);
            self.sides[color.index()].player.client()?.ponder(&self.game, &line, &limits)?;
        }
        Ok(Some(played))
    }

    /// Asks the engine for a step of the opening and takes it. `None` is a resignation.
    fn take_step(
        &mut self,
        mut steps: Opening,
        color: Color,
    ) -> Result<Option<Step>, client::Error> {
        let (limits, side) = (self.limits(color), &mut self.sides[color.index()]);
        let deadline = side.deadline(self.settings);
        let answer = side.player.client()?.open(&steps, &limits, Some(deadline));
        let Choice::Step(step) = side.charge_for(answer)?.choice else { return Ok(None) };
        let black = steps.seat(Color::Black);
        steps.take(step).expect("the step was checked");
        if steps.seat(Color::Black) != black {
            self.sides.reverse();
        }
        self.game = steps.game().clone();
        self.thinking.resize(self.game.moves().len(), None);
        self.steps = Some(steps);
        Ok(Some(step))
    }

    fn push(&mut self, played: Move, thinking: Thinking) {
        self.game.play(played).expect("the move was checked");
        self.thinking.push(Some(thinking));
    }

    fn limits(&self, color: Color) -> Limits {
        let side = &self.sides[color.index()];
        let (own, mut limits) = (side.player.entrant.limits, Limits::default());
        (limits.depth, limits.nodes, limits.move_time) = (own.depth, own.nodes, own.move_time);
        // An engine on a clock expects to be told both, and any other engine neither.
        let Some(clock) = side.clock else { return limits };
        let clocks = self.sides.each_ref().map(|side| side.clock.unwrap_or(clock).shown());
        limits.with_running_clocks(clocks, color)
    }
}

impl Side<'_, '_> {
    /// An engine is held only to a time for the move that its dialect could tell it.
    fn move_time(&self) -> Option<Duration> {
        let time = self.player.entrant.limits.move_time?;
        match self.player.entrant.engine.dialect {
            Dialect::Gtp => Some(Duration::from_secs(time.as_secs_f64().ceil() as u64)),
            Dialect::NBoard => None,
            _ => Some(time),
        }
    }

    /// How long this move may take before it loses the game.
    fn deadline(&self, settings: &Settings) -> Duration {
        let by_move_time = self.move_time().map(|time| time.saturating_add(settings.margin));
        self.clock.map(MarginClock::deadline).or(by_move_time).unwrap_or(settings.timeout)
    }

    /// Charges the time that an answer took, or that was waited for it in vain.
    fn charge_for(
        &mut self,
        answer: Result<Answer, client::Error>,
    ) -> Result<Answer, client::Error> {
        if let Ok(Answer { elapsed: time, .. }) | Err(client::Error::Hung { waited: time, .. }) =
            answer
        {
            self.charge(time);
        }
        answer
    }

    fn charge(&mut self, elapsed: Duration) {
        let limit = self.clock.map(|clock| clock.shown().left()).or(self.move_time());
        let overrun = limit.map(|limit| elapsed.saturating_sub(limit));
        self.longest_overrun = self.longest_overrun.max(overrun);
        self.spent += elapsed;
        self.clock.iter_mut().for_each(|clock| clock.charge(elapsed));
    }
}

/// Keeps the latest of each thing that the engine says about its best line.
fn note_info(info: &Info, thinking: &mut Thinking, line: &mut Vec<Move>) {
    thinking.nodes = info.nodes.or(thinking.nodes);
    if info.rank.is_some_and(|rank| rank > 1) {
        return;
    }
    thinking.depth = info.depth.or(thinking.depth);
    thinking.winrate = info.win_rate.or(thinking.winrate);
    match info.score {
        Some(Score::Centi(centi)) => (thinking.score, thinking.mate) = (Some(centi), None),
        Some(Score::Mate(plies)) => (thinking.score, thinking.mate) = (None, Some(plies)),
        None => {}
    }
    if !info.line.is_empty() {
        line.clone_from(&info.line);
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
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
