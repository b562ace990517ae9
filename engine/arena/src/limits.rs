//! How much an engine may think, and the clock that holds it to that.

use std::str::FromStr;
use std::time::Duration;

use crate::SettingError;

/// A Fischer clock. It parses from `SECONDS+INCREMENT` or `SECONDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl FromStr for TimeControl {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let seconds = |text: &str| {
            let seconds: f64 = text.trim().parse().ok()?;
            Duration::try_from_secs_f64(seconds).ok().filter(|time| time.as_secs() < 1 << 32)
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match seconds(base).zip(seconds(increment)) {
            Some((base, increment)) if !base.is_zero() => Ok(Self { base, increment }),
            _ => Err(SettingError::expected("SECONDS+INCREMENT, such as 10+0.1", text)),
        }
    }
}

/// What an engine may spend. The first limit that it reaches ends a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowance {
    /// Plies a move.
    pub depth: Option<u32>,
    /// Nodes a move.
    pub nodes: Option<u64>,
    /// Time a move.
    pub move_time: Option<Duration>,
    /// Time a game.
    pub time_control: Option<TimeControl>,
}

/// One side's time in a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stopwatch {
    /// All the thinking so far.
    pub spent: Duration,
    moves: u32,
}

impl Stopwatch {
    pub fn add_move(&mut self, elapsed: Duration) {
        self.spent += elapsed;
        self.moves += 1;
    }

    /// The time left on a clock that started with `grace` to spare. An overdraft is carried
    /// forward, so the grace is given once a game.
    pub fn remaining(&self, control: TimeControl, grace: Duration) -> Duration {
        let earned = control.base + control.increment * self.moves;
        earned.saturating_add(grace).saturating_sub(self.spent)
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
        assert_eq!("10+0.25".parse(), Ok(TimeControl { base: ms(10_000), increment: ms(250) }));
        assert_eq!("0.5".parse(), Ok(TimeControl { base: ms(500), increment: ms(0) }));
        for text in ["", "0", "-1", "1+", "1+-1", "inf", "1e18", "40/60"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn an_overdraft_uses_up_the_grace() {
        let control = TimeControl { base: ms(1000), increment: ms(100) };
        let mut watch = Stopwatch::default();
        watch.add_move(ms(400));
        assert_eq!(watch.remaining(control, ms(0)), ms(700));
        watch.add_move(ms(950));
        assert_eq!(watch.remaining(control, ms(0)), ms(0));
        assert_eq!(watch.remaining(control, ms(500)), ms(350));
    }
}
