//! What the app's queries come to in an engine's terms.

use heibai_protocol::Limits;

use super::*;
use crate::engines::{INSTANT_CEILING, Job};
use crate::settings::{Computer, Style};

fn job(flags: &str, change: impl FnOnce(&mut Computer)) -> Job {
    let app = App::in_dir(&tempfile::tempdir().unwrap(), &format!("--human white {flags}"));
    let request = app.flow().request().unwrap();
    let mut computer = app.computer(request.role);
    change(&mut computer);
    Job::new(app.query(request.role).unwrap(), &computer)
}

#[test]
fn thinking_time_matters_only_at_full_strength() {
    let time = |flags| job(flags, |computer| computer.think_ms = 100).limits.move_time;
    assert_eq!(time("--level 9"), Some(INSTANT_CEILING));
    assert_eq!(time("--level 10"), Some(Duration::from_millis(100)));
}

#[test]
fn an_engine_keeps_within_its_clock() {
    for (clock, ms) in [("600", 1000), ("3", 100), ("3+1", 600), ("0+1x0.6", 320)] {
        let limits = job(&format!("--level 10 --clock {clock}"), |_| {}).limits;
        assert_eq!(limits.move_time, Some(Duration::from_millis(ms)), "{clock}");
    }
}

#[test]
fn the_computer_may_resign_in_go() {
    assert!(job("--game go", |_| {}).options.contains(&("Resign", "true".to_owned())));
}

#[test]
fn the_classic_style_has_a_depth_and_full_strength() {
    let job = job("--level 3", |computer| computer.style = Style::Classic);
    assert_eq!(job.limits, Limits::default().with_depth(4));
    let expected =
        [("Style", "classic"), ("Level", "10"), ("OwnBook", "true"), ("Resign", "false")];
    assert_eq!(job.options, expected.map(|(name, value)| (name, value.to_owned())));
}
