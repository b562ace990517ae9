//! The latest lines of the conversation with the engines.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use heibai_protocol::client::{Direction, Observer};
use heibai_rules::lock;

use crate::flow::EngineRole;
use crate::platform::task::Waker;

const MAX_LINES: usize = 2000;
const MAX_CHARS: usize = 500;

#[derive(Clone)]
pub struct Line {
    pub role: EngineRole,
    pub direction: Direction,
    pub text: String,
}

/// Shared by the window and the engines' threads.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    lines: VecDeque<Line>,
    is_shown: bool,
}

impl Transcript {
    pub fn len(&self) -> usize {
        lock(&self.0).lines.len()
    }

    pub fn lines(&self, range: Range<usize>) -> Vec<Line> {
        lock(&self.0).lines.iter().take(range.end).skip(range.start).cloned().collect()
    }

    pub fn clear(&self) {
        lock(&self.0).lines.clear();
    }

    /// A new line wakes the window only while the transcript is shown.
    pub fn set_shown(&self, is_shown: bool) {
        lock(&self.0).is_shown = is_shown;
    }

    /// What records the conversation with the engine in one role.
    pub fn observer(&self, role: EngineRole, wake: Waker) -> Observer {
        let state = self.0.clone();
        Arc::new(move |direction, text| {
            // GTP ends each answer with an empty line.
            if text.trim().is_empty() {
                return;
            }
            let line = Line { role, direction, text: printable(text) };
            let mut state = lock(&state);
            if state.lines.len() == MAX_LINES {
                state.lines.pop_front();
            }
            state.lines.push_back(line);
            let is_shown = state.is_shown;
            // Waking takes a lock that the window holds while it reads the lines.
            drop(state);
            if is_shown {
                wake();
            }
        })
    }
}

fn printable(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut kept: String = chars.by_ref().take(MAX_CHARS).collect();
    kept.extend(chars.next().map(|_| '…'));
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_leaves_only_the_start_of_the_latest_lines() {
        let transcript = Transcript::default();
        let observe =
            transcript.observer(EngineRole::Opponent, Arc::new(|| panic!("it is not shown")));
        for number in 0..MAX_LINES + 5 {
            observe(Direction::Received, &format!("line\t{number}"));
        }
        observe(Direction::Stderr, &"白".repeat(100_000));
        let lines = transcript.lines(0..usize::MAX);
        assert_eq!((lines.len(), lines[0].text.as_str()), (MAX_LINES, "line 6"));
        assert_eq!(lines[MAX_LINES - 1].text, "白".repeat(MAX_CHARS) + "…");
    }
}
