//! What the app wants of an engine, in the engine's terms: options, limits and a deadline.

use std::sync::Arc;
use std::time::Duration;

use heibai_protocol::{Dialect, Limits};
use heibai_rules::clock::{Clock, Overtime};
use heibai_rules::{Game, GameKind, Move};
use heibai_study::{Problem, Review};

use crate::flow::Ticket;
use crate::level::Level;
use crate::setup::{Computer, Effort, Style};

/// A ceiling for players that answer at once. It is far enough off not to weaken them.
const INSTANT_CEILING: Duration = Duration::from_secs(2);
/// How late an engine may be before it counts as hung.
const GRACE: Duration = Duration::from_secs(5);
/// The same for a search to a depth, whose time nobody knows, and for Go in GTP, where engines such
/// as GNU Go keep to a time only roughly.
const DEPTH_PATIENCE: Duration = Duration::from_secs(120);
/// An engine on the clock spends at most this part of its main time on a move.
const MAIN_TIME_PARTS: u32 = 30;

/// An option's name and value.
pub type Setting = (&'static str, String);

/// What the app wants of the engine in a seat.
pub struct Order<'a> {
    pub ticket: Ticket,
    pub game: &'a Game,
    pub wish: Wish,
}

pub enum Wish {
    /// With the mover's clock, if there is one.
    Move(Option<Clock>),
    Hint,
    /// Dead stones and ownership.
    Judgement,
    /// The values of the best moves, until told to stop.
    Analysis,
    /// To be taken further.
    Review(Arc<Review>, heibai_study::Effort),
    /// Whether a move solves a problem.
    Attempt(Arc<Problem>, Move),
}

pub struct Job {
    pub ticket: Ticket,
    pub game: Game,
    pub wish: Wish,
    /// Each is set only if the engine lists it.
    pub options: Vec<Setting>,
    pub limits: Limits,
    pub deadline: Duration,
}

impl Job {
    pub fn new(Order { ticket, game, wish }: Order, computer: &Computer) -> Self {
        let kind = game.variant().game();
        let timed = |time| (Limits::default().with_move_time(time), time + GRACE);
        let (mut limits, mut deadline) = match computer.effort() {
            Effort::Instant => timed(INSTANT_CEILING),
            Effort::Time => timed(Duration::from_millis(computer.think_ms.max(1).into())),
            Effort::Depth => {
                let depth = computer.depth.clamp(1, *computer.depths(kind).end());
                (Limits::default().with_depth(depth.into()), DEPTH_PATIENCE)
            }
        };
        if let Wish::Move(Some(clock)) = wish {
            limits.move_time = limits.move_time.into_iter().chain([allowance(clock)]).min();
        }
        if kind == GameKind::Go
            && (matches!(wish, Wish::Judgement) || computer.dialect() == Dialect::Gtp)
        {
            deadline += DEPTH_PATIENCE;
        }
        let (mut options, plays) = (options(computer), matches!(wish, Wish::Move(_)));
        // A book move comes with no value.
        options.push(("OwnBook", (plays || matches!(wish, Wish::Hint)).to_string()));
        // Without resignation, a lost game of Go drags on for a hundred moves.
        options.push(("Resign", (kind == GameKind::Go && plays).to_string()));
        Self { ticket, game: game.clone(), wish, options, limits, deadline }
    }
}

/// The most time that an engine can spare for one move.
fn allowance(clock: Clock) -> Duration {
    let reading = clock.reading();
    let spare = match clock.control().overtime() {
        Overtime::ByoYomi { period, .. } => period / 2,
        Overtime::Increment(increment) => (increment / 2).min(reading.time / 4),
        _ => Duration::ZERO,
    };
    (spare + reading.time / MAIN_TIME_PARTS).max(Duration::from_millis(1))
}

fn options(computer: &Computer) -> Vec<Setting> {
    let level = ("Level", computer.level.to_string());
    let style = ("Style", computer.style.name().to_owned());
    match (&computer.engine, computer.style) {
        (None, Style::Best) => vec![style, level],
        (None, _) => vec![style, ("Level", Level::FULL.to_string())],
        // Another engine's levels need not end at ours, and its default is its best.
        (Some(_), _) if computer.level == Level::FULL => Vec::new(),
        (Some(_), _) => vec![level],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::App;

    fn job(flags: &str, change: impl FnOnce(&mut Computer)) -> Job {
        let app = App::in_dir(&tempfile::tempdir().unwrap(), &format!("--human white {flags}"));
        let question = app.flow.question().unwrap();
        let mut computer = app.computer(question.seat);
        change(&mut computer);
        Job::new(app.order(question.seat).unwrap(), &computer)
    }

    #[test]
    fn thinking_time_matters_only_at_full_strength() {
        let time = |flags| job(flags, |computer| computer.think_ms = 100).limits.move_time;
        assert_eq!(time("--level 9"), Some(INSTANT_CEILING));
        assert_eq!(time("--level 10"), Some(Duration::from_millis(100)));
    }

    #[test]
    fn an_engine_keeps_within_its_clock() {
        for (clock, ms) in [("600", 1000), ("3", 100), ("3+1", 600), ("0+1x0.6", 320)] {
            let limits = job(&format!("--level 10 --clock {clock}"), |_| {}).limits;
            assert_eq!(limits.move_time, Some(Duration::from_millis(ms)), "{clock}");
        }
    }

    #[test]
    fn the_computer_may_resign_in_go() {
        assert!(job("--game go", |_| {}).options.contains(&("Resign", "true".to_owned())));
    }

    #[test]
    fn the_classic_style_has_a_depth_and_no_handicap() {
        let job = job("--level 3", |computer| computer.style = Style::Classic);
        assert_eq!(job.limits, Limits::default().with_depth(4));
        let expected =
            [("Style", "classic"), ("Level", "10"), ("OwnBook", "true"), ("Resign", "false")];
        assert_eq!(job.options, expected.map(|(name, value)| (name, value.to_owned())));
    }
}
