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
}

/// The time that each side has. As text it is in seconds: `600`, `300+5` or `600+5x30`.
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
            Overtime::ByoYomi { period, .. } => period,
            _ if main.is_zero() => return Err(ClockError::NoTime),
            Overtime::Increment(increment) => increment,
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
            Overtime::None | Overtime::Increment(_) => Duration::ZERO,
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
        })
    }
}

impl FromStr for TimeControl {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Self, ClockError> {
        let read = || {
            let Some((main, extra)) = text.split_once('+') else {
                return Some((read_seconds(text)?, Overtime::None));
            };
            let overtime = match extra.split_once(['x', 'X', '×']) {
                Some((periods, period)) => Overtime::ByoYomi {
                    periods: periods.trim().parse().ok()?,
                    period: read_seconds(period)?,
                },
                None => Overtime::Increment(read_seconds(extra)?),
            };
            Some((read_seconds(main)?, overtime))
        };
        let (main, overtime) = read().ok_or_else(|| ClockError::Unreadable(excerpt(text)))?;
        Self::new(main, overtime)
    }
}

/// One side's clock. As text it is the seconds left, then the control: `41.5/300+5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock {
    control: TimeControl,
    /// Main time and byo-yomi periods together.
    left: Duration,
}

/// What a clock's face shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// What is left of the main time or, in byo-yomi, of the running period.
    pub time: Duration,
    /// In byo-yomi, the periods left, with the running one.
    pub periods: Option<u8>,
}

impl Clock {
    /// A clock before the first move.
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: control.main + control.all_periods() }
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
        match (self.control.overtime, self.reading().periods) {
            (Overtime::Increment(increment), _) if !self.has_run_out() => {
                self.left = self.left.saturating_add(increment);
            }
            (Overtime::ByoYomi { period, .. }, Some(periods)) => {
                self.left = period * u32::from(periods);
            }
            _ => {}
        }
    }

    /// What the face shows.
    pub fn reading(self) -> Reading {
        let all_periods = self.control.all_periods();
        match self.control.overtime {
            Overtime::ByoYomi { period, .. } if self.left <= all_periods => {
                // No more than the control's own count, which is a `u8`.
                let periods = self.left.as_nanos().div_ceil(period.as_nanos()) as u8;
                let time = self.left - period * u32::from(periods.saturating_sub(1));
                Reading { time, periods: Some(periods) }
            }
            _ => Reading { time: self.left - all_periods, periods: None },
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", write_seconds(self.left), self.control)
    }
}

impl FromStr for Clock {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Self, ClockError> {
        let unreadable = || ClockError::Unreadable(excerpt(text));
        let (left, control) = text.split_once('/').ok_or_else(unreadable)?;
        Ok(Self { control: control.parse()?, left: read_seconds(left).ok_or_else(unreadable)? })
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The face after each of some turns, as seconds and periods.
    fn faces(control: &str, turns: &[u64]) -> Vec<(u64, Option<u8>)> {
        let mut clock = Clock::new(control.parse().unwrap());
        let face = |&seconds| {
            clock = clock.after(Duration::from_secs(seconds));
            clock.end_turn();
            assert_eq!(clock.to_string().parse(), Ok(clock));
            (clock.reading().time.as_secs(), clock.reading().periods)
        };
        turns.iter().map(face).collect()
    }

    #[test]
    fn sudden_death_only_runs_down() {
        assert_eq!(faces("60", &[10, 49, 5]), [(50, None), (1, None), (0, None)]);
    }

    #[test]
    fn an_increment_follows_each_move_that_was_in_time() {
        assert_eq!(faces("60+5", &[1, 63, 6]), [(64, None), (6, None), (0, None)]);
    }

    #[test]
    fn a_period_is_lost_only_when_it_is_used_up() {
        assert_eq!(
            faces("60+3x30", &[59, 20, 29, 61, 30]),
            [(1, None), (30, Some(3)), (30, Some(3)), (30, Some(1)), (0, Some(0))]
        );
    }

    #[test]
    fn controls_read_back() {
        for text in ["600", "300+5", "0.25+0.001", "600+5x30", "0+1x10", "10+0"] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), text);
        }
        assert_eq!(" 600 + 5 × 30 ".parse(), "600+5x30".parse::<TimeControl>());
    }

    #[test]
    fn unplayable_controls_are_refused() {
        let refusal = |text: &str| text.parse::<TimeControl>().unwrap_err();
        assert_eq!(refusal("0+5"), ClockError::NoTime);
        assert_eq!(refusal("60+0x30"), ClockError::NoPeriod);
        assert_eq!(refusal("60+3x0"), ClockError::NoPeriod);
        assert_eq!(refusal("1+255x18446744073709551615"), ClockError::TooLong);
        for text in ["", "-1", "1e9", "5+", "5+x3", "5+300x3", "1.+2.-3", "1.0000000001"] {
            assert_eq!(refusal(text), ClockError::Unreadable(text.to_owned()));
        }
    }

    #[test]
    fn the_longest_times_do_not_overflow() {
        for control in ["3600000+3600000", "3600000+255x3600000"] {
            let mut clock: Clock = format!("{}.999999999/{control}", u64::MAX).parse().unwrap();
            clock.end_turn();
            assert_eq!(clock.left(), Duration::MAX);
            assert!(clock.after(Duration::MAX).has_run_out());
        }
    }
}
