//! A match's progress on standard error: a bar on a terminal, and plain lines elsewhere.

use std::time::{Duration, Instant};

use anyhow::Result;
use heibai_arena::{Event, Standing};
use indicatif::{FormattedDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::eprint_line;

const BAR_INTERVAL: Duration = Duration::from_millis(200);
const LINE_INTERVAL: Duration = Duration::from_secs(2);

pub struct Progress {
    bar: ProgressBar,
    /// The games to play, unless only a test ends the match.
    length: Option<u64>,
    played_before: u64,
    started: Instant,
    next_update: Instant,
}

impl Progress {
    pub fn start(standing: &Standing, length: Option<u64>) -> Result<Self> {
        let played_before = standing.games();
        if played_before > 0 {
            eprint_line(format_args!("resuming after {played_before} games"));
        }
        let template =
            if length.is_some() { "{spinner} {bar:16} {wide_msg}" } else { "{spinner} {wide_msg}" };
        let bar = ProgressBar::new(length.unwrap_or_default())
            .with_style(ProgressStyle::with_template(template)?)
            .with_position(played_before)
            .with_message("playing the first game")
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(BAR_INTERVAL);
        }
        let started = Instant::now();
        Ok(Self { bar, length, played_before, started, next_update: started })
    }

    pub fn show(&mut self, Event { standing, forfeit, .. }: &Event) {
        if let Some(forfeit) = forfeit {
            self.bar.suspend(|| eprint_line(forfeit));
        }
        // Games can end faster than anyone reads, and the statistics are not free.
        let now = Instant::now();
        if now < self.next_update && Some(standing.games()) != self.length {
            return;
        }
        let line = self.describe(standing);
        if self.bar.is_hidden() {
            eprint_line(line);
            self.next_update = now + LINE_INTERVAL;
        } else {
            self.bar.set_position(standing.games());
            self.bar.set_message(line);
            self.next_update = now + BAR_INTERVAL;
        }
    }

    fn describe(&self, standing: &Standing) -> String {
        let (games, score) = (standing.games(), standing.report().headline());
        let Some(length) = self.length else { return format!("{games} games, {score}") };
        let share_left = (length - games) as f64 / (games - self.played_before) as f64;
        let left = FormattedDuration(self.started.elapsed().mul_f64(share_left));
        format!("{games}/{length} games, {score}, {left} left")
    }
}
