//! Tells a GTP engine its time, in whole seconds.

use std::time::Duration;

use heibai_rules::Color;

use super::Gtp;
use crate::client::Error;
use crate::client::link::Link;
use crate::gtp::{Command, TimeSystem};
use crate::{ByoYomi, Limits};

impl Gtp {
    pub(super) fn set_time(
        &mut self,
        link: &mut Link,
        color: Color,
        limits: &Limits,
    ) -> Result<(), Error> {
        let main = limits.clocks[color.index()].map(|clock| clock.remaining);
        let increment = limits.clocks[color.index()].map_or(Duration::ZERO, |it| it.increment);
        let (system, time, stones) = match (limits.byo_yomi, main, limits.move_time) {
            (byo_yomi, Some(left), _)
                if let Some(stones) = limits.byo_yomi_stones.or(limits.moves_to_go) =>
            {
                // GTP's nearest to a repeating control is a Canadian period of the time that is left.
                let period = whole_seconds_up(byo_yomi.map_or(left, |it| it.period));
                let moves = limits.moves_to_go.unwrap_or(0);
                let main = if moves > 0 { Duration::ZERO } else { whole_seconds_up(left) };
                (TimeSystem::Canadian { main, period, stones }, left, moves)
            }
            (Some(byo_yomi), main, _) => self.with_byo_yomi(main.unwrap_or_default(), byo_yomi),
            (None, Some(main), _) => self.with_increment(main, increment),
            (None, None, Some(time)) => {
                let period = whole_seconds_up(time);
                (TimeSystem::Canadian { main: Duration::ZERO, period, stones: 1 }, period, 1)
            }
            // An engine that was never given a limit keeps to its own.
            (None, None, None) if self.time_system == TimeSystem::Unlimited => return Ok(()),
            (None, None, None) => (TimeSystem::Unlimited, Duration::ZERO, 0),
        };
        if !self.is_time_set || !can_become(self.time_system, system) {
            self.offer(link, &Command::TimeSettings(system))?;
            (self.time_system, self.is_time_set) = (system, true);
        }
        if system != TimeSystem::Unlimited {
            self.offer(link, &Command::TimeLeft { color, time, stones })?;
        }
        Ok(())
    }

    /// Plain GTP has no increment. Its nearest is a period of that length for each move, taken out of
    /// the main time, so that the two add up to no more than is left.
    fn with_increment(&self, left: Duration, increment: Duration) -> (TimeSystem, Duration, u32) {
        let (main, period) = (whole_seconds_up(left), Duration::from_secs(increment.as_secs()));
        if !increment.is_zero() && self.knows("kata-time_settings") {
            (TimeSystem::Fischer { main, increment }, left, 0)
        } else if period.is_zero() {
            (TimeSystem::Absolute(main), left, 0)
        } else {
            let spare = Duration::from_secs(left.saturating_sub(period).as_secs());
            let system = TimeSystem::Canadian { main: spare, period, stones: 1 };
            if spare.is_zero() { (system, left.min(period), 1) } else { (system, spare, 0) }
        }
    }

    /// The settings, and the arguments of `time_left`. Plain GTP has only one period.
    fn with_byo_yomi(&self, left: Duration, byo_yomi: ByoYomi) -> (TimeSystem, Duration, u32) {
        let main = if left.is_zero() { left } else { whole_seconds_up(left) };
        let period = Duration::from_secs(byo_yomi.period.as_secs().max(1));
        let (system, count) = if self.knows("kgs-time_settings") {
            let periods = byo_yomi.periods.max(1);
            (TimeSystem::Japanese { main, period, periods }, periods)
        } else {
            (TimeSystem::Canadian { main, period, stones: 1 }, 1)
        };
        if left.as_secs() == 0 { (system, period, count) } else { (system, left, 0) }
    }
}

/// Whether `later` is what time passing makes of `first`, so that `time_left` says enough.
fn can_become(first: TimeSystem, later: TimeSystem) -> bool {
    use TimeSystem::{Absolute, Canadian, Fischer, Japanese};
    match (first, later) {
        (Absolute(_), Absolute(_)) => true,
        (Fischer { increment, .. }, Fischer { increment: same, .. }) => increment == same,
        (
            Canadian { main, period, stones },
            Canadian { main: left, period: same, stones: as_many },
        ) => left <= main && (period, stones) == (same, as_many),
        (
            Japanese { main, period, periods },
            Japanese { main: left, period: same, periods: kept },
        ) => left <= main && period == same && kept <= periods,
        _ => false,
    }
}

fn whole_seconds_up(time: Duration) -> Duration {
    Duration::from_secs(time.as_secs().saturating_add((time.subsec_nanos() > 0).into()).max(1))
}
