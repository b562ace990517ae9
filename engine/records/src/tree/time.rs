//! A game's time control and the clocks after its moves, as SGF's `TM`, `OT`, `BL`, `WL`, `OB` and `OW`.

use std::time::Duration;

use heibai_rules::clock::{Clock, Overtime, TimeControl};

use super::{NodeId, Tree, points};

impl Tree {
    /// States the time that each side has. The overtime is worded as the Go servers word it.
    #[doc(hidden)]
    pub fn set_time_control(&mut self, control: TimeControl) {
        let overtime = match control.overtime() {
            Overtime::Increment(increment) => Some(format!("{} fischer", seconds(increment))),
            Overtime::ByoYomi { periods, period } => {
                Some(format!("{periods}x{} byo-yomi", seconds(period)))
            }
            Overtime::Canadian { stones, period } => {
                Some(format!("{stones}/{} Canadian", seconds(period)))
            }
            Overtime::None => None,
            _ => Some(control.to_string()),
        };
        self.set_property(NodeId::ROOT, "TM", [seconds(control.main())]);
        self.set_property(NodeId::ROOT, "OT", overtime);
    }

    /// States the clock of the side that made a node's move, as it stood after that move.
    #[doc(hidden)]
    pub fn set_clock(&mut self, id: NodeId, clock: Clock) {
        let Some((color, _)) = self[id].played else { return };
        let (side, reading) = (points::letter(color), clock.reading());
        let count = reading.periods.map(u32::from).or(reading.moves);
        self.set_property(id, &format!("{side}L"), [seconds(reading.time)]);
        self.set_property(id, &format!("O{side}"), count.map(|count| count.to_string()));
    }
}

/// To the millisecond.
fn seconds(time: Duration) -> String {
    (time.as_millis() as f64 / 1000.0).to_string()
}
