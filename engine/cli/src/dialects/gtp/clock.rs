//! A GTP clock: main time, then periods of Canadian or Japanese byo-yomi.

use std::time::Duration;

use heibai_protocol::gtp::TimeSystem;
use heibai_protocol::{ByoYomi, Clock, Limits};
use heibai_rules::Color;

/// One side's time. It runs by itself, for controllers that never send `time_left`.
#[derive(Clone, Copy, Default)]
pub struct GtpClock {
    system: TimeSystem,
    /// The time left, and the moves to make in it or 0 in main time. `None` is no limit.
    left: Option<(Duration, u32)>,
}

impl GtpClock {
    /// The clock before the first move.
    pub fn new(system: TimeSystem) -> Self {
        let mut clock = Self { system, left: None };
        match system {
            TimeSystem::Absolute(main)
            | TimeSystem::Canadian { main, .. }
            | TimeSystem::Japanese { main, .. } => clock.set(main, 0),
            _ => {}
        }
        clock
    }

    pub fn restarted(self) -> Self {
        Self::new(self.system)
    }

    /// A period, and the moves to make in it. Spare Japanese periods are never spent.
    fn overtime(&self) -> Option<(Duration, u32)> {
        match self.system {
            TimeSystem::Canadian { period, stones, .. } => Some((period, stones)),
            TimeSystem::Japanese { period, .. } => Some((period, 1)),
            _ => None,
        }
    }

    /// Takes the values of `time_left`.
    pub fn set(&mut self, time: Duration, stones: u32) {
        let counts_periods = matches!(self.system, TimeSystem::Japanese { .. });
        self.left = match self.overtime() {
            period @ Some(_) if time.is_zero() && stones == 0 => period,
            _ if counts_periods => Some((time, stones.min(1))),
            _ => Some((time, stones)),
        };
    }

    /// Charges the clock for one move.
    pub fn charge(&mut self, spent: Duration) {
        match self.left {
            None => {}
            Some((_, 1)) => self.set(Duration::ZERO, 0),
            Some((time, 0)) if spent > time && self.overtime().is_some() => {
                self.set(Duration::ZERO, 0);
                self.charge(spent - time);
            }
            Some((time, stones)) => self.set(time.saturating_sub(spent), stones.saturating_sub(1)),
        }
    }

    /// Limits that keep the next move within the clock.
    pub fn limits(&self, mover: Color) -> Limits {
        let Some((time, stones)) = self.left else { return Limits::default() };
        let (remaining, overtime) = if stones == 0 {
            (time, self.overtime())
        } else {
            (Duration::ZERO, Some((time, stones)))
        };
        let clocks = [Some(Clock { remaining, increment: Duration::ZERO }); 2];
        let mut limits = Limits::default().with_clocks(clocks);
        limits.byo_yomi =
            overtime.map(|(time, stones)| ByoYomi { period: time / stones, periods: 1 });
        limits.without_byo_yomi(mover)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    #[test]
    fn japanese_periods_are_not_taken_for_stones() {
        let (main, period) = (seconds(60), seconds(10));
        let mut clock = GtpClock::new(TimeSystem::Japanese { main, period, periods: 5 });
        let in_main_time = clock.limits(Color::White).clocks[1];
        assert_eq!(in_main_time, Some(Clock { remaining: seconds(70), increment: period }));
        clock.set(period, 5);
        for _ in 0..2 {
            assert_eq!(clock.limits(Color::White).move_time, Some(seconds(9)));
            clock.charge(seconds(9));
        }
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let system = TimeSystem::Canadian { main: seconds(10), period: seconds(20), stones: 2 };
        let mut clock = GtpClock::new(system);
        for (spent, time, stones) in [(4, 6, 0), (8, 18, 1), (5, 20, 2), (5, 15, 1)] {
            clock.charge(Duration::from_secs(spent));
            assert_eq!(clock.left, Some((Duration::from_secs(time), stones)));
        }
        assert_eq!(clock.limits(Color::Black).move_time, Some(Duration::from_millis(13_500)));
        assert_eq!(clock.restarted().left, Some((Duration::from_secs(10), 0)));
    }
}
