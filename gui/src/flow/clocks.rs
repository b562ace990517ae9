//! When the players' clocks run, and what happens when one runs out.

use std::time::Duration;

use heibai_records::{Margin, Verdict};
use heibai_rules::Color;
use heibai_rules::clock::Clock;

use super::{Flow, Question, Run};

impl Flow {
    pub fn clock(&self, color: Color) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[color.index()])
    }

    /// Clocks stand until the next move, so that nobody loses time before they sit down.
    pub fn set_clocks(&mut self, clocks: Option<[Clock; 2]>) {
        (self.clocks, self.clocks_started) = (clocks, false);
    }

    /// The side whose time is passing. An engine is not charged for the pause after its answer.
    pub fn running_clock(&self) -> Option<Color> {
        let is_answered = self.question.as_ref().is_some_and(Question::is_answered);
        let waits = self.waits() || self.run == Run::Paused || is_answered;
        self.clocks.and(self.mover()).filter(|_| self.clocks_started && !waits)?;
        Some(self.game_in_play().position().to_move())
    }

    pub(super) fn charge(&mut self, elapsed: Duration) {
        // A network game's clocks are kept elsewhere.
        let running = self.running_clock().filter(|_| !self.is_bound());
        if let (Some(color), Some(clocks)) = (running, &mut self.clocks) {
            let clock = &mut clocks[color.index()];
            *clock = clock.after(elapsed);
            if clock.has_run_out() {
                self.end(Verdict::Win(color.opponent(), Margin::Time));
            }
        }
    }

    pub(super) fn press_clock(&mut self, mover: Color) {
        if let Some(clocks) = &mut self.clocks {
            clocks[mover.index()].end_turn();
            self.clocks_started = true;
        }
    }

    /// A game that is taken up again after a loss on time goes on without clocks.
    pub(super) fn drop_spent_clocks(&mut self) {
        self.clocks.take_if(|clocks| clocks.iter().any(|clock| clock.has_run_out()));
    }

    /// How long until the running clock shows another second.
    pub(super) fn next_tick(&self) -> Option<Duration> {
        let nanos = self.clock(self.running_clock()?)?.reading().time.subsec_nanos();
        Some(if nanos == 0 { Duration::from_secs(1) } else { Duration::new(0, nanos) })
    }
}
