//! Game clocks. They read no time of their own, and are told how much has passed.
//!
//! ```
//! use std::time::Duration;
//! use heibai_rules::clock::{Clock, TimeControl};
//!
//! let control: TimeControl = "60+3x30".parse()?;
//! let mut clock = Clock::new(control).after(Duration::from_secs(100));
//! assert_eq!((clock.reading().time.as_secs(), clock.reading().periods), (20, Some(2)));
//! clock.end_turn();
//! assert_eq!((clock.reading().time.as_secs(), clock.reading().periods), (30, Some(2)));
//! # Ok::<(), heibai_rules::clock::ClockError>(())
//! ```

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::error::excerpt;

const LONGEST_TIME: Duration = Duration::from_secs(1000 * 3600);

/// Why a time control or a clock was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum ClockError {
    #[error("'{0}' is not a clock: expected seconds, as in 600, 300+5 or 600+5x30")]
    Unreadable(String),
    #[error("the clock leaves no time for the first move")]
    NoTime,
    #[error("byo-yomi needs at least one period, of more than 0 seconds")]
    NoPeriod,
    #[error("a time on a clock is at most 1000 hours")]
    TooLong,
    #[error("a period needs at least one move")]
    NoMoves,
}

/// The time that a side gets beyond its main time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overtime {
    /// None: sudden death.
    None,
    /// This much is added after each move.
    Increment(Duration),
    /// Japanese byo-yomi: a period is lost only when one move uses all of it.
    ByoYomi {
        /// How many periods follow the main time.
        periods: u8,
        /// The length of each.
        period: Duration,
    },
    /// Canadian byo-yomi: after the main time, each period is for so many moves.
    Canadian {
        /// The moves to make in a period.
        stones: u32,
        /// The length of each.
        period: Duration,
    },
    /// The main time is added again after every so many moves, as in chess.
    Repeating {
        /// The moves to make in a period.
        moves: u32,
        /// This much is also added after each move.
        increment: Duration,
    },
}

/// The time that each side has. As text it is in seconds: `600`, `300+5`, `600+5x30` (five periods),
/// `600+25/300` (25 stones a period), or `40/60` and `40/60+1` (40 moves a period).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    main: Duration,
    overtime: Overtime,
}

impl TimeControl {
    /// Checks that a game can be played on these times. Only byo-yomi may have no main time.
    pub fn new(main: Duration, overtime: Overtime) -> Result<Self, ClockError> {
        let extra = match overtime {
            Overtime::ByoYomi { periods, period } if periods == 0 || period.is_zero() => {
                return Err(ClockError::NoPeriod);
            }
            Overtime::Canadian { period: Duration::ZERO, .. } => return Err(ClockError::NoPeriod),
            Overtime::Canadian { stones: 0, .. } | Overtime::Repeating { moves: 0, .. } => {
                return Err(ClockError::NoMoves);
            }
            Overtime::ByoYomi { period, .. } | Overtime::Canadian { period, .. } => period,
            _ if main.is_zero() => return Err(ClockError::NoTime),
            Overtime::Increment(increment) | Overtime::Repeating { increment, .. } => increment,
            Overtime::None => Duration::ZERO,
        };
        if main.max(extra) > LONGEST_TIME {
            return Err(ClockError::TooLong);
        }
        Ok(Self { main, overtime })
    }

    /// The time that a side starts with, before any overtime.
    pub const fn main(self) -> Duration {
        self.main
    }

    /// What a side gets beyond its main time.
    pub const fn overtime(self) -> Overtime {
        self.overtime
    }

    fn all_periods(self) -> Duration {
        match self.overtime {
            Overtime::ByoYomi { periods, period } => period * u32::from(periods),
            Overtime::Canadian { period, .. } => period,
            Overtime::None | Overtime::Increment(_) | Overtime::Repeating { .. } => Duration::ZERO,
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let main = write_seconds(self.main);
        f.pad(&match self.overtime {
            Overtime::None => main,
            Overtime::Increment(increment) => format!("{main}+{}", write_seconds(increment)),
            Overtime::ByoYomi { periods, period } => {
                format!("{main}+{periods}x{}", write_seconds(period))
            }
            Overtime::Canadian { stones, period } => {
                format!("{main}+{stones}/{}", write_seconds(period))
            }
            Overtime::Repeating { moves, increment: Duration::ZERO } => format!("{moves}/{main}"),
            Overtime::Repeating { moves, increment } => {
                format!("{moves}/{main}+{}", write_seconds(increment))
            }
        })
    }
}

impl FromStr for TimeControl {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Self, ClockError> {
        let (main, overtime) =
            read_control(text).ok_or_else(|| ClockError::Unreadable(excerpt(text)))?;
        Self::new(main, overtime)
    }
}

fn read_control(text: &str) -> Option<(Duration, Overtime)> {
    let (main, extra) = text.split_once('+').map_or((text, None), |(a, b)| (a, Some(b)));
    if let Some((moves, main)) = read_counted(main, &['/']) {
        let increment = read_seconds(extra.unwrap_or("0"))?;
        return Some((main, Overtime::Repeating { moves, increment }));
    }
    let Some(extra) = extra else { return Some((read_seconds(main)?, Overtime::None)) };
    let overtime = if let Some((periods, period)) = read_counted(extra, &['x', 'X', '×']) {
        Overtime::ByoYomi { periods: periods.try_into().ok()?, period }
    } else if let Some((stones, period)) = read_counted(extra, &['/']) {
        Overtime::Canadian { stones, period }
    } else {
        Overtime::Increment(read_seconds(extra)?)
    };
    Some((read_seconds(main)?, overtime))
}

/// Reads a count and a time, such as `5x30`.
fn read_counted(text: &str, separators: &[char]) -> Option<(u32, Duration)> {
    let (count, time) = text.split_once(separators)?;
    Some((count.trim().parse().ok()?, read_seconds(time)?))
}

/// One side's clock. As text it is the seconds left, then the control: `41.5/300+5`. The moves left
/// in a period follow the seconds: `41.5:12/40/60`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock {
    control: TimeControl,
    /// Main time and byo-yomi periods together.
    left: Duration,
    /// The moves still to make in the running period, or 0 if none is counted.
    moves: u32,
}

/// What a clock shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What is left of the main time or, in byo-yomi, of the running period.
    pub time: Duration,
    /// In byo-yomi, the periods left, with the running one.
    pub periods: Option<u8>,
    /// In a period for several moves, those still to make.
    pub moves: Option<u32>,
}

impl Clock {
    /// A clock before the first move.
    pub fn new(control: TimeControl) -> Self {
        let moves =
            if let Overtime::Repeating { moves, .. } = control.overtime { moves } else { 0 };
        Self { control, left: control.main.saturating_add(control.all_periods()), moves }
    }

    /// A clock on times that a controller has stated, which need not be playable.
    #[doc(hidden)]
    pub fn stated(main: Duration, overtime: Overtime) -> Self {
        Self::new(TimeControl { main, overtime })
    }

    /// The same clock with this much left, for so many moves or, with 0, for no set number.
    #[doc(hidden)]
    #[must_use]
    pub const fn with_left(self, left: Duration, moves: u32) -> Self {
        Self { left, moves, ..self }
    }

    /// The time control.
    pub const fn control(self) -> TimeControl {
        self.control
    }

    /// How long the side may think about this move before it loses, with every period.
    pub const fn left(self) -> Duration {
        self.left
    }

    /// Whether the side has lost on time.
    pub const fn has_run_out(self) -> bool {
        self.left.is_zero()
    }

    /// The clock after it has run for this much longer. A turn may be charged in any number of parts.
    #[must_use]
    pub const fn after(self, elapsed: Duration) -> Self {
        Self { left: self.left.saturating_sub(elapsed), ..self }
    }

    /// Adds the increment, or starts the running period afresh. A clock that has run out stays so.
    pub fn end_turn(&mut self) {
        if !self.has_run_out() {
            self.charge(Duration::ZERO);
        }
    }

    /// Charges a whole turn, and goes on even if the time has run out.
    #[doc(hidden)]
    pub fn charge(&mut self, spent: Duration) {
        *self = self.after(spent);
        let reading = self.reading();
        self.moves = reading.moves.map_or(0, |moves| moves.saturating_sub(1));
        let is_period_over = reading.moves == Some(1);
        match (self.control.overtime, reading.periods) {
            (Overtime::Increment(increment), _) => self.left = self.left.saturating_add(increment),
            (Overtime::ByoYomi { period, .. }, Some(periods)) => {
                self.left = period * u32::from(periods.max(1));
            }
            (Overtime::Canadian { stones, period }, _) if is_period_over => {
                (self.left, self.moves) = (period, stones);
            }
            (Overtime::Repeating { moves, increment }, _) => {
                self.left = self.left.saturating_add(increment);
                if self.moves == 0 {
                    (self.left, self.moves) = (self.left.saturating_add(self.control.main), moves);
                }
            }
            _ => {}
        }
    }

    /// What the clock shows.
    pub fn reading(self) -> Reading {
        let all_periods = self.control.all_periods();
        let whole = Reading { time: self.left, periods: None, moves: None };
        match self.control.overtime {
            _ if self.moves > 0 => Reading { moves: Some(self.moves), ..whole },
            Overtime::ByoYomi { period, .. } if self.left <= all_periods => {
                // No more than the control's own count, which is a `u8`.
                let periods = self.left.as_nanos().div_ceil(period.as_nanos()) as u8;
                let time = self.left - period * u32::from(periods.saturating_sub(1));
                Reading { time, periods: Some(periods), ..whole }
            }
            Overtime::Canadian { stones, .. } if self.left <= all_periods => {
                Reading { moves: Some(stones), ..whole }
            }
            _ => Reading { time: self.left - all_periods, ..whole },
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = if self.moves > 0 { format!(":{}", self.moves) } else { String::new() };
        write!(f, "{}{moves}/{}", write_seconds(self.left), self.control)
    }
}

impl FromStr for Clock {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Self, ClockError> {
        let unreadable = || ClockError::Unreadable(excerpt(text));
        let (left, control) = text.split_once('/').ok_or_else(unreadable)?;
        let (left, moves) = left.split_once(':').unwrap_or((left, "0"));
        let control = control.parse()?;
        let (left, moves) = read_seconds(left).zip(moves.parse().ok()).ok_or_else(unreadable)?;
        Ok(Self { control, left, moves })
    }
}

fn write_seconds(time: Duration) -> String {
    let text = format!("{}.{:09}", time.as_secs(), time.subsec_nanos());
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Reads a decimal exactly, which a float would not.
fn read_seconds(text: &str) -> Option<Duration> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    if fraction.len() > 9 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(Duration::new(whole.parse().ok()?, format!("{fraction:0<9}").parse().ok()?))
}
