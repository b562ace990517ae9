//! The progress of a match or a tuning on standard error: a bar on a terminal, and plain lines elsewhere.

use std::time::{Duration, Instant};

use anyhow::Result;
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
    pub fn start(played_before: u64, length: Option<u64>) -> Result<Self> {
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

    pub fn print(&self, line: &str) {
        self.bar.suspend(|| eprint_line(line));
    }

    pub fn show(&mut self, games: u64, summary: impl FnOnce() -> String) {
        // Games can end faster than anyone reads, and the statistics are not free.
        let now = Instant::now();
        if now < self.next_update && Some(games) != self.length {
            return;
        }
        let line = self.describe(games, &summary());
        if self.bar.is_hidden() {
            eprint_line(line);
            self.next_update = now + LINE_INTERVAL;
        } else {
            self.bar.set_position(games);
            self.bar.set_message(line);
            self.next_update = now + BAR_INTERVAL;
        }
    }

    fn describe(&self, games: u64, summary: &str) -> String {
        let Some(length) = self.length else { return format!("{games} games, {summary}") };
        let share_left = length.saturating_sub(games) as f64 / (games - self.played_before) as f64;
        let left = FormattedDuration(self.started.elapsed().mul_f64(share_left));
        format!("{games}/{length} games, {summary}, {left} left")
    }
}
