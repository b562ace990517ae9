//! What the app wants of an engine, in the engine's terms: options, limits and a deadline.

use std::sync::Arc;
use std::time::Duration;

use heibai_protocol::{Dialect, Limits};
use heibai_rules::clock::{Clock, Overtime};
use heibai_rules::{Game, Move};
use heibai_study::{Problem, Review};

use crate::flow::RequestId;
use crate::settings::{Computer, Level, SearchLimit, Style};

/// A ceiling for players that answer at once. It is far enough off not to weaken them.
pub const INSTANT_CEILING: Duration = Duration::from_secs(2);
/// How late an engine may be before it counts as hung.
const GRACE: Duration = Duration::from_secs(5);
/// The same for a search to a depth, whose time nobody knows, and for Go in GTP, where engines such
/// as GNU Go keep to a time only roughly.
const DEPTH_TIMEOUT: Duration = Duration::from_secs(120);
/// An engine on the clock spends at most this part of its main time on a move.
const MAIN_TIME_PARTS: u32 = 30;

/// An option's name and value.
pub type Setting = (&'static str, String);

/// What the app wants of the engine in a role.
pub struct Query<'a> {
    pub id: RequestId,
    pub game: &'a Game,
    pub kind: QueryKind,
}

pub enum QueryKind {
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
    pub id: RequestId,
    pub game: Game,
    pub kind: QueryKind,
    /// Each is set only if the engine lists it.
    pub options: Vec<Setting>,
    pub limits: Limits,
    pub deadline: Duration,
}

impl Job {
    pub fn new(Query { id, game, kind }: Query, computer: &Computer) -> Self {
        let played = game.variant().game();
        let timed = |time| (Limits::default().with_move_time(time), time + GRACE);
        let (mut limits, mut deadline) = match computer.search_limit() {
            SearchLimit::Instant => timed(INSTANT_CEILING),
            SearchLimit::Time => timed(Duration::from_millis(computer.think_ms.max(1).into())),
            SearchLimit::Depth => {
                let depth = computer.depth.clamp(1, *computer.depths(played).end());
                (Limits::default().with_depth(depth.into()), DEPTH_TIMEOUT)
            }
        };
        if let QueryKind::Move(Some(clock)) = kind {
            limits.move_time = limits.move_time.into_iter().chain([allowance(clock)]).min();
        }
        if played.has().territory
            && (matches!(kind, QueryKind::Judgement) || computer.dialect() == Dialect::Gtp)
        {
            deadline += DEPTH_TIMEOUT;
        }
        let (mut options, plays) = (options(computer), matches!(kind, QueryKind::Move(_)));
        // A book move comes with no value.
        options.push(("OwnBook", (plays || matches!(kind, QueryKind::Hint)).to_string()));
        // Without resignation, a lost game of Go drags on for a hundred moves.
        options.push(("Resign", (played.has().free_pass && plays).to_string()));
        Self { id, game: game.clone(), kind, options, limits, deadline }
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
    let level = ("Level", computer.level.get().to_string());
    let style = ("Style", computer.style.name().to_owned());
    match (&computer.engine, computer.style) {
        (None, Style::Best) => vec![style, level],
        (None, _) => vec![style, ("Level", Level::MAX.get().to_string())],
        // Another engine's levels need not end at ours, and its default is its best.
        (Some(_), _) if computer.level == Level::MAX => Vec::new(),
        (Some(_), _) => vec![level],
    }
}
