//! The flow's timing: the flip, and the pauses that let a person follow the game.

use std::time::{Duration, Instant};

use heibai_rules::{Move, Outcome};

use super::{Answer, Flow, Run};
use crate::games::features;

/// How long captured stones take to turn over.
const FLIP: Duration = Duration::from_millis(200);
/// The least time from a move to the computer's next, so that the eye can tell the two apart.
const REPLY_PAUSE: Duration = Duration::from_millis(350);
const WATCH_PAUSE: Duration = Duration::from_millis(500);
/// Long enough to read that a side has passed.
const PASS_PAUSE: Duration = Duration::from_millis(1000);
/// From the last move to the result, so that a double click does not wipe the board.
const RESULT_PAUSE: Duration = Duration::from_millis(500);
/// How long the window says that a new game has begun.
const RESTART_NOTICE: Duration = Duration::from_millis(1200);

impl Flow {
    /// How far the last move's flip has come, from 0 to 1, while it lasts.
    pub fn flip(&self) -> Option<f32> {
        let elapsed = self.now.saturating_duration_since(self.moved_at?);
        let flips = features(self.game().variant().game()).flips;
        (flips && self.animated && elapsed < FLIP).then(|| elapsed.div_duration_f32(FLIP))
    }

    /// The result, while it is to be shown over the board.
    pub fn announced(&self) -> Option<Outcome> {
        let is_aside = self.result_put_aside || self.waits() || self.is_elsewhere();
        self.outcome().filter(|_| !is_aside && self.wait(RESULT_PAUSE).is_none())
    }

    /// Notes that this game has just taken the place of another.
    pub fn note_restart(&mut self) {
        self.restarted_at = Some(self.now);
    }

    pub fn has_just_restarted(&self) -> bool {
        self.left_of(RESTART_NOTICE, self.restarted_at).is_some()
    }

    /// How long until [`Flow::advance`] has something to do. `None` while it only waits for others.
    pub fn next_change(&self) -> Option<Duration> {
        let notice_ends = self.left_of(RESTART_NOTICE, self.restarted_at);
        self.next_step().into_iter().chain(notice_ends).chain(self.next_tick()).min()
    }

    fn next_step(&self) -> Option<Duration> {
        if self.flip().is_some() {
            Some(Duration::ZERO)
        } else if self.result().is_some() {
            self.wait(RESULT_PAUSE)
        } else {
            self.question.as_ref()?.answer?;
            Some(self.wait(self.reply_pause()).unwrap_or_default())
        }
    }

    /// Lets time pass, and plays whatever was waiting for it.
    pub fn advance(&mut self, now: Instant) {
        self.charge(now.saturating_duration_since(self.now));
        self.now = now;
        if let Some(point) = self.held_click.take() {
            self.click(point);
        }
        if self.wait(self.reply_pause()).is_none()
            && let Some(answer) = self.question.as_ref().and_then(|question| question.answer)
        {
            if self.run == Run::OneMove {
                self.run = Run::Paused;
            }
            match answer {
                Answer::Play(played) => drop(self.play(played)),
                Answer::Resign => self.resign(self.game_in_play().position().to_move()),
            }
        }
    }

    /// What is left of a pause that began with the last move.
    fn wait(&self, pause: Duration) -> Option<Duration> {
        self.left_of(pause, self.moved_at)
    }

    fn left_of(&self, pause: Duration, start: Option<Instant>) -> Option<Duration> {
        let left = (start? + pause).saturating_duration_since(self.now);
        (!left.is_zero()).then_some(left)
    }

    fn reply_pause(&self) -> Duration {
        match self.game_in_play().moves().last() {
            Some(Move::Pass) => PASS_PAUSE,
            _ if self.is_watched() && self.run == Run::Freely => WATCH_PAUSE,
            _ => REPLY_PAUSE,
        }
    }
}
