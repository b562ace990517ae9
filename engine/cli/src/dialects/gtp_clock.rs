//! A GTP clock: main time, then periods of Canadian byo-yomi.

use std::time::Duration;

use heibai_protocol::{Clock, Limits};

/// One side's time. It runs by itself, for controllers that never send `time_left`.
#[derive(Clone, Copy, Default)]
pub struct GtpClock {
    main: Duration,
    period: Duration,
    stones_per_period: u32,
    /// The time left, and the moves to make in it or 0 in main time. `None` is no limit.
    left: Option<(Duration, u32)>,
}

impl GtpClock {
    /// The clock that `time_settings` describes.
    pub fn new(main: Duration, period: Duration, stones: u32) -> Self {
        let stones_per_period = if period.is_zero() { 0 } else { stones };
        let is_limited = stones_per_period > 0 || (period.is_zero() && !main.is_zero());
        let mut clock = Self { main, period, stones_per_period, left: None };
        if is_limited {
            clock.set(main, 0);
        }
        clock
    }

    /// The clock as it was before the first move.
    pub fn restarted(self) -> Self {
        Self::new(self.main, self.period, self.stones_per_period)
    }

    /// Takes the values of `time_left`.
    pub fn set(&mut self, time: Duration, stones: u32) {
        let starts_period = time.is_zero() && stones == 0 && self.stones_per_period > 0;
        self.left = Some(if starts_period {
            (self.period, self.stones_per_period)
        } else {
            (time, stones)
        });
    }

    /// Charges the clock for one move.
    pub fn charge(&mut self, spent: Duration) {
        match self.left {
            None => {}
            Some((_, 1)) => self.set(Duration::ZERO, 0),
            Some((time, 0)) if spent > time && self.stones_per_period > 0 => {
                self.set(Duration::ZERO, 0);
                self.charge(spent - time);
            }
            Some((time, stones)) => self.set(time.saturating_sub(spent), stones.saturating_sub(1)),
        }
    }

    /// Limits that keep the next move within the clock.
    pub fn limits(&self) -> Limits {
        match self.left {
            None => Limits::default(),
            Some((time, 0)) => {
                let increment = self.period.checked_div(self.stones_per_period).unwrap_or_default();
                let clock = Clock { remaining: time.saturating_add(increment), increment };
                Limits { clocks: [Some(clock); 2], ..Limits::default() }
            }
            Some((time, stones)) => {
                // A tenth is kept back, since the controller's clock also counts the pipe.
                Limits { move_time: Some(time / stones / 10 * 9), ..Limits::default() }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(main: u64, period: u64, stones: u32) -> GtpClock {
        GtpClock::new(Duration::from_secs(main), Duration::from_secs(period), stones)
    }

    #[test]
    fn a_period_with_no_stones_is_no_limit() {
        for unlimited in [clock(0, 1, 0), clock(60, 1, 0).restarted(), clock(0, 0, 0)] {
            assert_eq!(unlimited.limits(), Limits::default());
        }
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let mut clock = clock(10, 20, 2);
        for (spent, time, stones) in [(4, 6, 0), (8, 18, 1), (5, 20, 2), (5, 15, 1)] {
            clock.charge(Duration::from_secs(spent));
            assert_eq!(clock.left, Some((Duration::from_secs(time), stones)));
        }
        assert_eq!(clock.limits().move_time, Some(Duration::from_millis(13_500)));
        assert_eq!(clock.restarted().left, Some((Duration::from_secs(10), 0)));
    }
}
