//! Matches against an engine that misbehaves.

use super::*;

/// Our side, with time to spare whatever the match's flags say.
const OURS: &str = "--engine name=ours depth=1 movetime=60000";

/// Plays a pair, and checks that the mock lost both games for this reason. Returns its starts.
#[track_caller]
fn assert_loses(fault: &str, flags: &str, reason: &str) -> usize {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let mock = mock(fault, &processes);
    let result = folder.json(&format!("match --games 2 --out run.jsonl {flags} {OURS} {mock}"));
    assert!(result["wins"] == 2 && result["clean_sweep"] == true && result["elo"].is_f64());
    for game in folder.games("run.jsonl") {
        assert_eq!(game["reason"], reason, "{game}");
    }
    processes.assert_all_gone();
    processes.starts()
}

#[test]
fn a_crash_loses_and_the_engine_is_restarted() {
    assert_eq!(assert_loses("crash --after 3", "", "crash"), 2);
}

#[test]
fn a_hang_loses_on_time_even_under_a_wrapper() {
    assert_eq!(assert_loses("hang --wrapped", "--timeout 200", "time"), 2);
}

#[test]
fn overrunning_a_clock_or_a_movetime_loses() {
    assert_loses("slow", "--tc 0.3+0.01 --margin 200", "time");
    assert_loses("slow", "--movetime 50 --margin 50", "time");
}

#[test]
fn an_illegal_or_unreadable_move_loses() {
    assert_eq!(assert_loses("illegal", "", "illegal"), 2);
    assert_eq!(assert_loses("garbage", "", "illegal"), 2);
}

#[test]
fn resigning_needs_no_restart() {
    assert_eq!(assert_loses("resign", "", "resign"), 1);
}

#[test]
fn an_endless_flood_loses_on_time() {
    for flood in ["flood", "endless-line", "flood-stderr"] {
        assert_loses(flood, "--timeout 200", "time");
    }
}

#[test]
fn a_flood_that_ends_costs_nothing_and_does_not_fill_the_log() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let mock = mock("flood-then-move --once flooded", &processes);
    folder.run(&format!("match --games 1 --out run.jsonl --log talk.log {OURS} {mock}"));
    assert_played_out(&folder.games("run.jsonl"), 1);
    assert!(folder.read("talk.log").len() < 4 << 20);
}

#[test]
fn the_match_goes_on_after_a_forfeit() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let mock = mock("crash --once crashed", &processes);
    let result = folder.run(&format!("match --games 4 --out run.jsonl {OURS} {mock}"));
    let games = folder.games("run.jsonl");
    assert!(
        games
            .iter()
            .map(|game| &game["reason"])
            .eq(&["crash", "end", "end", "end"].map(Value::from))
    );
    assert!(games[0]["detail"].as_str().unwrap().contains("out of cheese"));
    assert!(result.contains("Forfeits mock: 0 on time, 0 by an illegal move, 1 by a crash"));
    assert_eq!(processes.starts(), 2);
}

#[test]
fn an_engine_that_cannot_start_stops_the_match() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let mock = mock("", &processes);
    for (words, cause) in [
        ("'cmd=./no-such-engine -x'", "cannot start `./no-such-engine -x`"),
        ("option.Level=99", "refused `setoption name Level value 99`"),
    ] {
        let stderr = folder.fail(&format!("match --out run.jsonl {mock} --engine {words}"), 1);
        assert!(stderr.contains(cause), "{stderr}");
        assert_eq!(folder.read("run.jsonl"), "");
    }
    processes.assert_all_gone();
}
