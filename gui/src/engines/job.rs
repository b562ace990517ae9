//! A question of the flow, in the terms of an engine: options, limits and a deadline.

use std::time::Duration;

use heibai_protocol::Limits;
use heibai_rules::Game;

use crate::flow::Ticket;
use crate::level::Level;
use crate::setup::{Computer, Effort, Style};

/// A ceiling for players that answer at once. It is far enough off not to weaken them.
const INSTANT_CEILING: Duration = Duration::from_secs(2);
/// How late an engine may be before it counts as hung.
const GRACE: Duration = Duration::from_secs(5);
/// The same for a search to a depth, whose time nobody knows.
const DEPTH_PATIENCE: Duration = Duration::from_secs(120);

/// An option's name and value.
pub type Setting = (&'static str, String);

pub struct Job {
    pub ticket: Ticket,
    pub game: Game,
    /// Each is set only if the engine lists it.
    pub options: Vec<Setting>,
    pub limits: Limits,
    pub deadline: Duration,
}

impl Job {
    pub fn new(ticket: Ticket, game: &Game, computer: &Computer) -> Self {
        let timed = |time| (Limits { move_time: Some(time), ..Limits::default() }, time + GRACE);
        let (limits, deadline) = match computer.effort() {
            Effort::Instant => timed(INSTANT_CEILING),
            Effort::Time => timed(Duration::from_millis(computer.think_ms.max(1).into())),
            Effort::Depth => {
                let depth = computer.depth.clamp(1, *computer.depths(game.variant().game()).end());
                (Limits { depth: Some(depth.into()), ..Limits::default() }, DEPTH_PATIENCE)
            }
        };
        Self { ticket, game: game.clone(), options: options(computer), limits, deadline }
    }
}

fn options(computer: &Computer) -> Vec<Setting> {
    let book = ("OwnBook", "true".to_owned());
    let level = ("Level", computer.level.to_string());
    let style = ("Style", computer.style.name().to_owned());
    match (&computer.engine, computer.style) {
        (None, Style::Best) => vec![book, style, level],
        (None, _) => vec![book, style, ("Level", Level::FULL.to_string())],
        // Another engine's levels need not end at ours, and its default is its best.
        (Some(_), _) if computer.level == Level::FULL => vec![book],
        (Some(_), _) => vec![book, level],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::App;

    fn job(flags: &str, change: impl FnOnce(&mut Computer)) -> Job {
        let app = App::in_dir(&tempfile::tempdir().unwrap(), &format!("--human white {flags}"));
        let question = app.flow.question().unwrap();
        let mut computer = app.computer(question.seat);
        change(&mut computer);
        Job::new(question.ticket, app.flow.game(), &computer)
    }

    #[test]
    fn thinking_time_matters_only_at_full_strength() {
        let time = |flags| job(flags, |computer| computer.think_ms = 100).limits.move_time;
        assert_eq!(time("--level 9"), Some(INSTANT_CEILING));
        assert_eq!(time("--level 10"), Some(Duration::from_millis(100)));
    }

    #[test]
    fn the_classic_style_has_a_depth_and_no_handicap() {
        let job = job("--level 3", |computer| computer.style = Style::Classic);
        assert_eq!(job.limits, Limits { depth: Some(4), ..Limits::default() });
        let expected = [("OwnBook", "true"), ("Style", "classic"), ("Level", "10")];
        assert_eq!(job.options, expected.map(|(name, value)| (name, value.to_owned())));
    }
}
