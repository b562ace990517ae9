//! The limits that a Gomocup manager sets, and a clock that runs when it does not send one.

use std::time::Duration;

use heibai_protocol::Limits;
use heibai_protocol::gomocup::Setting;
use heibai_rules::Color;
use heibai_rules::clock::{Clock, Overtime};

/// Managers forgive little, so a twentieth of a turn is kept back, up to this much.
const LARGEST_RESERVE: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct GomocupClock {
    turn_time: Option<Duration>,
    match_time: Option<Duration>,
    /// Whether the manager has said that the game has no limit, whatever `time_left` says.
    is_endless: bool,
    left: Option<Duration>,
    increment: Duration,
    depth: Option<u32>,
    nodes: Option<u64>,
}

impl GomocupClock {
    /// Takes a setting, if it is a limit on thinking.
    pub fn set(&mut self, setting: &Setting) {
        match *setting {
            Setting::TurnTime(time) => self.turn_time = time,
            Setting::MatchTime(time) if time.is_some() && time == self.match_time => {}
            Setting::MatchTime(time) => {
                // A `time_left` that came first is not undone.
                let told = self.left.filter(|_| self.match_time.is_none() && !self.is_endless);
                (self.match_time, self.is_endless) = (time, time.is_none());
                self.left = told.or(time);
            }
            Setting::TimeLeft(time) => self.left = time,
            Setting::Increment(time) => self.increment = time,
            Setting::Depth(depth) => self.depth = depth,
            Setting::Nodes(nodes) => self.nodes = nodes,
            _ => {}
        }
    }

    /// Resets the clock for a new game.
    pub fn restart(&mut self) {
        self.left = self.match_time.or(self.left);
    }

    pub fn charge(&mut self, spent: Duration) {
        if let Some(mut clock) = self.clock() {
            clock.charge(spent);
            self.left = Some(clock.left());
        }
    }

    fn clock(&self) -> Option<Clock> {
        Some(Clock::stated(self.left?, Overtime::Increment(self.increment)))
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        if let Some(clock) = self.clock().filter(|_| !self.is_endless) {
            limits = limits.with_running_clocks([clock; 2], Color::Black);
        }
        (limits.depth, limits.nodes) = (self.depth, self.nodes);
        limits.move_time = self.turn_time.map(|time| time - (time / 20).min(LARGEST_RESERVE));
        limits
    }
}

#[cfg(test)]
mod tests {
    use heibai_protocol::gomocup::Command;

    use super::*;

    fn told(settings: &[&str]) -> GomocupClock {
        let mut clock = GomocupClock::default();
        for setting in settings {
            let Ok(Command::Info(setting)) = Command::parse(&format!("INFO {setting}")) else {
                panic!("{setting}");
            };
            clock.set(&setting);
        }
        clock
    }

    /// The milliseconds for the move, and on the clock.
    fn times(clock: &GomocupClock) -> [Option<u128>; 2] {
        let Limits { move_time, clocks, .. } = clock.limits();
        [move_time, clocks[0].map(|clock| clock.remaining)].map(|time| Some(time?.as_millis()))
    }

    #[test]
    fn zero_means_at_once_for_a_turn_and_no_limit_for_a_match() {
        for (settings, expected) in [
            (&[][..], [None, None]),
            (&["timeout_turn 0"], [Some(0), None]),
            (&["timeout_turn 1000", "timeout_match 0", "time_left 0"], [Some(950), None]),
            (&["timeout_turn 30000", "time_left 2147483647"], [Some(29_750), None]),
            (&["timeout_match 9000", "time_left -40"], [None, Some(0)]),
            (&["time_left 500", "timeout_match 9000"], [None, Some(500)]),
        ] {
            assert_eq!(times(&told(settings)), expected, "{settings:?}");
        }
    }

    #[test]
    fn no_increment_overflows_the_clock() {
        let mut clock = told(&["timeout_match 9000", &format!("time_increment {}", u64::MAX)]);
        (0..2000).for_each(|_| clock.charge(Duration::ZERO));
        assert_eq!(times(&clock), [None, Some(Duration::MAX.as_millis())]);
    }

    #[test]
    fn the_clock_runs_by_itself_until_the_next_game() {
        let mut clock = told(&["timeout_match 9000"]);
        clock.charge(Duration::from_millis(2500));
        assert_eq!(times(&clock), [None, Some(6500)]);
        clock.restart();
        assert_eq!(times(&clock), [None, Some(9000)]);
    }
}
