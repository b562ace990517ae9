//! A clock that GTP's `time_settings` and `time_left` set.

use std::time::Duration;

use heibai_protocol::Limits;
use heibai_protocol::gtp::TimeSystem;
use heibai_rules::Color;
use heibai_rules::clock::{Clock, Overtime};

/// One side's time. It runs by itself, for controllers that never send `time_left`.
#[derive(Clone, Copy, Default)]
pub struct GtpClock {
    system: TimeSystem,
    /// `None` is no limit.
    clock: Option<Clock>,
}

impl GtpClock {
    /// The clock before the first move.
    pub fn new(system: TimeSystem) -> Self {
        let mut clock = Self { system, clock: None };
        if let TimeSystem::Absolute(main)
        | TimeSystem::Canadian { main, .. }
        | TimeSystem::Japanese { main, .. }
        | TimeSystem::Fischer { main, .. } = system
        {
            clock.set(main, 0);
        }
        clock
    }

    pub fn restarted(self) -> Self {
        Self::new(self.system)
    }

    /// Takes the values of `time_left`. Spare Japanese periods are never spent.
    pub fn set(&mut self, time: Duration, count: u32) {
        let (overtime, moves) = match self.system {
            TimeSystem::Canadian { period, stones, .. } => {
                (Overtime::Canadian { stones, period }, count)
            }
            TimeSystem::Japanese { period, .. } => {
                (Overtime::Canadian { stones: 1, period }, count.min(1))
            }
            TimeSystem::Fischer { increment, .. } => (Overtime::Increment(increment), 0),
            _ if count > 0 => (Overtime::Canadian { stones: count, period: time }, count),
            _ => (Overtime::None, 0),
        };
        let clock = Clock::stated(time, overtime);
        self.clock = Some(if moves > 0 { clock.with_left(time, moves) } else { clock });
    }

    /// Charges the clock for one move.
    pub fn charge(&mut self, spent: Duration) {
        self.clock.iter_mut().for_each(|clock| clock.charge(spent));
    }

    /// Limits that keep the next move within the clock.
    pub fn limits(&self, mover: Color) -> Limits {
        let Some(clock) = self.clock else { return Limits::default() };
        Limits::default().with_running_clocks([clock; 2], mover).without_byo_yomi(mover)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }

    fn left(clock: GtpClock) -> Option<(Duration, u32)> {
        let reading = clock.clock?.reading();
        Some((reading.time, reading.moves.unwrap_or(0)))
    }

    #[test]
    fn japanese_periods_are_not_taken_for_stones() {
        let (main, period) = (seconds(60), seconds(10));
        let mut clock = GtpClock::new(TimeSystem::Japanese { main, period, periods: 5 });
        let in_main_time = clock.limits(Color::White).clocks[1];
        assert_eq!(
            in_main_time,
            Some(heibai_protocol::Clock { remaining: seconds(70), increment: period })
        );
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
            assert_eq!(left(clock), Some((Duration::from_secs(time), stones)));
        }
        assert_eq!(clock.limits(Color::Black).move_time, Some(Duration::from_millis(13_500)));
        assert_eq!(left(clock.restarted()), Some((Duration::from_secs(10), 0)));
    }
}
