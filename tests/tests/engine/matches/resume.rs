//! Matches that are cut short and taken up again.

use std::process::{Child, Stdio};

use heibai_tests::wait_until;

use super::*;
#[cfg(unix)]
use crate::termination::signal;

const SHORT: &str = "match --games 4 --depth 1 --out run.jsonl --engine name=a --engine name=b";

/// A match whose mock hangs once, some games in.
fn match_that_hangs(mock_flags: &str, processes: &ProcessLog) -> String {
    let mock = mock(&format!("hang --after 100 --once hung {mock_flags}"), processes);
    format!("match --games 10 --depth 1 --timeout 600000 --out run.jsonl --engine {mock}")
}

fn start_and_wait_for_the_hang(folder: &Folder, line: &str) -> Child {
    let runner = folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    wait_until("the mock hangs", || folder.path("hung").exists());
    runner.unwrap()
}

#[test]
fn a_killed_match_resumes_past_a_torn_line() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let line = match_that_hangs("", &processes);
    let mut runner = start_and_wait_for_the_hang(&folder, &line);
    wait_until("three games are kept", || folder.read("run.jsonl").matches('\n').count() >= 3);
    assert!(folder.fail(&line, 1).contains("run.jsonl is in use by another match"));
    runner.kill().unwrap();
    runner.wait().unwrap();
    if cfg!(target_os = "linux") {
        processes.assert_all_gone();
    }

    let kept = folder.read("run.jsonl");
    folder.write("run.jsonl", &kept[..kept.len() - 100]);
    folder.run(&line);
    folder.run(&line.replace("run.jsonl", "unbroken.jsonl"));
    assert_played_out(&folder.games("run.jsonl"), 10);
    assert_eq!(folder.games("run.jsonl"), folder.games("unbroken.jsonl"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_standing_and_leaves_no_engine() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let line = match_that_hangs("--wrapped", &processes);
    let runner = start_and_wait_for_the_hang(&folder, &line);
    signal(&runner, "INT");
    let output = runner.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    processes.assert_all_gone();

    // The game that was cut short is not held against anyone.
    let games = folder.games("run.jsonl");
    assert_played_out(&games, games.len());
    let heading = format!("heibai against mock: {} games\nScore ", games.len());
    assert!(String::from_utf8(output.stdout).unwrap().starts_with(&heading));
    assert_eq!(folder.json(&line)["games"], 10);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_or_a_quit_leaves_no_engine() {
    for name in ["HUP", "QUIT"] {
        let (folder, processes) = (Folder::new(), ProcessLog::default());
        let line = match_that_hangs("--wrapped", &processes);
        let mut runner = start_and_wait_for_the_hang(&folder, &line);
        // The tests may run under `nohup` or in the background, and an ignored signal stays so.
        signal(&runner, name);
        signal(&runner, "TERM");
        assert_eq!(runner.wait().unwrap().code(), Some(1), "{name}");
        processes.assert_all_gone();
    }
}

#[cfg(unix)]
#[test]
fn suspending_the_runner_costs_no_engine_its_time() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let mock = mock("slow --once thinking", &processes);
    let line = format!("match --games 1 --movetime 1000 --out run.jsonl {mock} --engine depth=1");
    let mut runner =
        folder.command(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the mock thinks", || folder.path("thinking").exists());
    signal(&runner, "STOP");
    std::thread::sleep(std::time::Duration::from_millis(2500));
    signal(&runner, "CONT");
    assert!(runner.wait().unwrap().success());
    assert_played_out(&folder.games("run.jsonl"), 1);
    let game: Value = serde_json::from_str(&folder.read("run.jsonl")).unwrap();
    assert!(game["ms"][0].as_f64().unwrap() < 2500.0, "{game}");
}

#[test]
fn a_half_played_pair_keeps_its_recorded_opening() {
    let folder = Folder::new();
    folder.run(SHORT);
    let mut second = folder.games("run.jsonl").swap_remove(1);
    second["opening"] = 20.into();
    folder.write("run.jsonl", &format!("{second}\n"));
    folder.run(SHORT);
    let games = folder.games("run.jsonl");
    assert_played_out(&games, 4);
    assert_eq!(opening(&games[0]), opening(&second));
}

#[test]
fn other_settings_are_refused_but_more_games_are_not() {
    let folder = Folder::new();
    folder.run(SHORT);
    folder.write("book.txt", "f5");
    let before = folder.read("run.jsonl") + "{\"version\":1,\"ga";
    folder.write("run.jsonl", &before);
    for (line, part) in [
        (SHORT.replace("--depth 1", "--depth 2"), "(limits)"),
        (SHORT.replace("--games 4", "--games 2"), "(more than 2 games)"),
        (format!("{SHORT} option.Style=greedy"), "(engines)"),
        (format!("{SHORT} --level 3"), "(engines)"),
        (format!("{SHORT} --seed 2"), "(seed)"),
        (format!("{SHORT} --openings book.txt"), "(openings)"),
        (format!("{SHORT} --shard 1/2"), "(not in shard 1/2)"),
    ] {
        let stderr = folder.fail(&line, 1);
        assert!(stderr.contains(&format!("different settings {part}")), "{stderr}");
        assert_eq!(folder.read("run.jsonl"), before);
    }
    folder.run(&SHORT.replace("--games 4", "--games 6 --concurrency 2 --game reversi"));
    assert_played_out(&folder.games("run.jsonl"), 6);
}
