//! The timing of the board: the flip, and the pauses that let a person follow the game.

use std::time::Duration;

use heibai_rules::Point;

use crate::platform::time::Instant;

/// How long captured stones take to turn over.
const FLIP: Duration = Duration::from_millis(200);
/// The least time from a move to the computer's next, so that the eye can tell the two apart.
pub const REPLY_PAUSE: Duration = Duration::from_millis(350);
pub const WATCH_PAUSE: Duration = Duration::from_millis(500);
/// Long enough to read that a side has passed.
pub const PASS_PAUSE: Duration = Duration::from_millis(1000);
/// From the last move to the result, so that a double click does not wipe the board.
pub const RESULT_PAUSE: Duration = Duration::from_millis(500);
/// How long the window says that a new game has begun.
const RESTART_NOTICE: Duration = Duration::from_millis(1200);

pub struct Animation {
    pub now: Instant,
    /// Whether flips are shown.
    pub is_enabled: bool,
    /// When the last move was played. `None` after a jump, which is not animated.
    pub moved_at: Option<Instant>,
    /// A click that waits for the flip to end.
    pub queued_click: Option<Point>,
    /// When this game took the place of another.
    pub restarted_at: Option<Instant>,
    /// Whether a stone has been put down whose sound has not been played.
    pub has_new_stone: bool,
}

impl Animation {
    pub fn new(now: Instant) -> Self {
        Self {
            now,
            is_enabled: true,
            moved_at: None,
            queued_click: None,
            restarted_at: None,
            has_new_stone: false,
        }
    }

    /// How far the last move's flip has come, from 0 to 1, while it lasts.
    pub fn flip(&self) -> Option<f32> {
        let elapsed = self.now.saturating_duration_since(self.moved_at?);
        (self.is_enabled && elapsed < FLIP).then(|| elapsed.div_duration_f32(FLIP))
    }

    /// What is left of a pause that began with the last move.
    pub fn pause_left(&self, pause: Duration) -> Option<Duration> {
        self.time_until(self.moved_at? + pause)
    }

    pub fn restart_notice_left(&self) -> Option<Duration> {
        self.time_until(self.restarted_at? + RESTART_NOTICE)
    }

    fn time_until(&self, end: Instant) -> Option<Duration> {
        Some(end.saturating_duration_since(self.now)).filter(|left| !left.is_zero())
    }
}
