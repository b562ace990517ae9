//! The two players' clocks.

use std::time::Duration;

use heibai_rules::Color;
use heibai_rules::clock::Clock;

#[derive(Clone, Copy)]
pub struct Clocks {
    pub sides: [Clock; 2],
    /// Clocks stand until the first move, so that nobody loses time before they are ready.
    pub is_started: bool,
}

impl Clocks {
    pub fn stopped(sides: [Clock; 2]) -> Self {
        Self { sides, is_started: false }
    }

    /// Takes time from one side, and returns whether that side has run out.
    pub fn charge(&mut self, color: Color, elapsed: Duration) -> bool {
        let clock = &mut self.sides[color.index()];
        *clock = clock.after(elapsed);
        clock.has_run_out()
    }

    pub fn end_turn(&mut self, mover: Color) {
        self.sides[mover.index()].end_turn();
        self.is_started = true;
    }

    pub fn has_run_out(&self) -> bool {
        self.sides.iter().any(|clock| clock.has_run_out())
    }

    /// How long until a side's clock shows another second.
    pub fn next_tick(&self, color: Color) -> Duration {
        let nanos = self.sides[color.index()].reading().time.subsec_nanos();
        if nanos == 0 { Duration::from_secs(1) } else { Duration::new(0, nanos) }
    }
}
