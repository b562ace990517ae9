//! How much an engine may think, and the clock that holds it to that.

use std::str::FromStr;
use std::time::Duration;

use heibai_rules::clock::{self, Clock, ClockError, Overtime};

use crate::SettingError;

/// A [`clock::TimeControl`] that also parses from numbers as scripts print them, such as `.5+1e-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl(pub(crate) clock::TimeControl);

impl From<clock::TimeControl> for TimeControl {
    fn from(control: clock::TimeControl) -> Self {
        Self(control)
    }
}

impl FromStr for TimeControl {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        /// The longest time on a clock, which is as good as any longer one.
        const LONGEST: f64 = 1000.0 * 3600.0;
        let as_decimal = |part: &str| match part.trim().parse::<f64>() {
            Ok(seconds) if seconds < f64::from(u32::MAX) => format!("{:.9}", seconds.min(LONGEST)),
            _ => part.to_owned(),
        };
        let parts: Vec<_> = text.splitn(2, '+').map(as_decimal).collect();
        parts.join("+").parse().map(Self).map_err(|cause| match cause {
            ClockError::Unreadable(_) => {
                SettingError::expected("seconds, as in 10+0.1, 40/60, 600+5x30 or 600+25/300", text)
            }
            cause => SettingError(cause.to_string()),
        })
    }
}

/// What an engine may spend. The first limit that it reaches ends a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineLimits {
    /// Plies a move.
    pub depth: Option<u32>,
    /// Nodes a move.
    pub nodes: Option<u64>,
    /// Time a move.
    pub move_time: Option<Duration>,
    /// Time a game.
    pub time_control: Option<TimeControl>,
}

/// An engine's clock, with a margin that the engine is not told of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MarginClock {
    clock: Clock,
    margin: Duration,
    /// How much of the margin is in use. Later time repays it, so the margin is given once a game.
    overdraft: Duration,
}

impl MarginClock {
    pub fn new(control: TimeControl, margin: Duration) -> Self {
        Self { clock: Clock::new(control.0), margin, overdraft: Duration::ZERO }
    }

    /// The clock as the engine is told it.
    pub fn shown(self) -> Clock {
        self.clock.after(self.overdraft)
    }

    /// How long this move may take before it loses the game.
    pub fn deadline(self) -> Duration {
        self.clock.left().saturating_add(self.margin).saturating_sub(self.overdraft)
    }

    pub fn charge(&mut self, elapsed: Duration) {
        let owed = self.overdraft.saturating_add(elapsed);
        self.overdraft = match self.clock.control().overtime() {
            // Time is not carried from one period to the next, and so neither is an overdraft.
            Overtime::ByoYomi { .. } | Overtime::Canadian { .. } => Duration::ZERO,
            _ => owed.saturating_sub(self.clock.left()),
        };
        self.clock.charge(owed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn time_controls_parse() {
        let parsed = |text: &str| text.parse().map(|TimeControl(control)| control.to_string());
        for text in ["10+0.25", "0.5", "40/60", "40/60+0.5", "600+5x30", "0+25/300"] {
            assert_eq!(parsed(text).as_deref(), Ok(text));
        }
        assert_eq!(parsed(".30000000000000004+1e-2").as_deref(), Ok("0.3+0.01"));
        for text in ["", "0", "-1", "1+", "1+-1", "inf", "1e18", "40/"] {
            assert!(parsed(text).is_err(), "{text}");
        }
    }

    #[test]
    fn an_overdraft_uses_up_the_margin() {
        let mut clock = MarginClock::new("1+0.1".parse().unwrap(), ms(500));
        clock.charge(ms(400));
        assert_eq!(clock.shown().left(), ms(700));
        clock.charge(ms(950));
        assert_eq!((clock.shown().left(), clock.deadline()), (ms(0), ms(350)));
    }

    #[test]
    fn each_period_of_byo_yomi_has_the_whole_margin() {
        let mut clock = MarginClock::new("0+2x1".parse().unwrap(), ms(500));
        clock.charge(ms(2400));
        assert_eq!((clock.shown().left(), clock.deadline()), (ms(1000), ms(1500)));
    }
}
