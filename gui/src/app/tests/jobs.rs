//! What the app's queries come to in an engine's terms.

use heibai_protocol::Limits;

use super::*;
use crate::engines::{INSTANT_CEILING, Job, QueryKind};
use crate::settings::{Computer, Style};

fn job(flags: &str, change: impl FnOnce(&mut Computer)) -> Job {
    let app = App::in_dir(&tempfile::tempdir().unwrap(), &format!("--human white {flags}"));
    let request = app.flow().request().unwrap();
    let mut computer = app.computer(request.role);
    change(&mut computer);
    Job::new(app.query(request.role).unwrap(), &computer, &app.engine_options(request.role))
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

#[test]
fn a_gtp_engine_is_told_the_clock_itself() {
    let limits = job("--game go --engine gnugo --protocol gtp --clock 300+5", |_| {}).limits;
    let own = limits.clocks[Color::Black.index()].unwrap();
    assert_eq!(
        (own.remaining.as_secs(), own.increment.as_secs(), limits.move_time),
        (300, 5, None)
    );
}

#[test]
fn every_use_of_the_built_in_engine_in_go_has_the_chosen_network() {
    let (mut app, dir) = fresh("--network small");
    let network = |app: &App, role| app.engine_options(role).network;
    for role in
        [EngineRole::Opponent, EngineRole::Adviser, EngineRole::Analyst, EngineRole::Reviewer]
    {
        assert_eq!(network(&app, role).as_deref(), Some("small"));
    }
    app.act(Action::SetGoNetwork(Some("none".into())));
    assert_eq!(
        network(&App::in_dir(&dir, "--game go"), EngineRole::Adviser).as_deref(),
        Some("none")
    );
    app.act(Action::Switch(GameKind::Gomoku));
    assert_eq!(network(&app, EngineRole::Opponent), None);
}

#[test]
fn the_computer_can_be_kept_from_resigning_and_let_ponder() {
    let (mut app, _dir) = fresh("--game go --size 5 --level 10");
    assert!(app.query(EngineRole::Opponent).is_none());
    let setup = Setup { never_resign: true, ponder: true, ..app.current.setup.clone() };
    app.act(Action::Start(app.flow().game().variant(), Box::new(setup)));
    let (role, query) = (EngineRole::Opponent, app.query(EngineRole::Opponent).unwrap());
    assert!(matches!(query.kind, QueryKind::Ponder(None)));
    let job = Job::new(query, &app.computer(role), &app.engine_options(role));
    assert!(job.options.contains(&("Resign", "false".to_owned())));
    app.act(Action::ToggleStudy);
    assert!(app.query(role).is_none());
}
