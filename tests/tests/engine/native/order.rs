//! What the native protocol promises about order: searches, lines that wait, and the ways to end.

use std::io::Write;
use std::process::Stdio;

use heibai_tests::{Conversation, engine, run};

/// A search that no machine finishes.
const ENDLESS: &str = "go depth 60";

/// The first word of each line that is not a search's report.
fn verbs(lines: &[String]) -> Vec<&str> {
    let answers = lines.iter().filter(|line| !line.starts_with("info depth"));
    answers.filter_map(|line| line.split(' ').next()).collect()
}

#[test]
fn isready_is_answered_during_a_search_which_goes_on() {
    for go in ["go infinite", ENDLESS] {
        let mut engine = Conversation::start(&mut engine());
        engine.send(go).until("info depth 2 ...");
        for _ in 0..2 {
            assert_eq!(verbs(&engine.send("query p1turn\nisready").until("readyok")), ["readyok"]);
        }
        let lines = engine.send("stop\nisready").until("readyok");
        assert_eq!(verbs(&lines), ["bestmove", "response", "response", "readyok"]);
    }
}

#[test]
fn a_script_sent_at_once_is_answered_as_if_typed() {
    let script = "go infinite\nisready\nstop\nisready\ngo infinite\nisready\nquit\n";
    let finished = run(&mut engine(), script);
    let answers = verbs(&finished.lines);
    assert_eq!(answers, ["readyok", "bestmove", "readyok", "readyok", "bestmove"]);
}

#[test]
fn with_no_search_running_readyok_follows_all_earlier_answers() {
    let mut engine = Conversation::start(&mut engine());
    for _ in 0..50 {
        engine.send("go depth 1").until("bestmove *");
        let lines = engine.send("perft 7\nquery fen\nnonsense\nisready").until("readyok");
        assert_eq!(verbs(&lines), ["nodes", "response", "info", "readyok"]);
    }
}

#[test]
fn other_commands_wait_their_turn() {
    let script = "go depth 7 searchmoves d3\nposition startpos moves f5\nquery p1turn\ngo depth 7 searchmoves f6";
    let mut lines = run(&mut engine(), script).lines;
    lines.retain(|line| !line.starts_with("info") || line.starts_with("info depth 7 "));
    assert_eq!(lines.len(), 5, "both searches reach their depth: {lines:?}");
    assert_eq!([&lines[1], &lines[2], &lines[4]], ["bestmove d3", "response false", "bestmove f6"]);
}

#[test]
fn stop_ends_every_earlier_search_and_no_later_one() {
    let mut engine = Conversation::start(&mut engine());
    engine.send(&format!("stop\n{ENDLESS}\ngo infinite\ngo movetime 9999999\nstop\nisready"));
    assert_eq!(verbs(&engine.until("readyok")), ["bestmove", "bestmove", "bestmove", "readyok"]);
    let lines = engine.send("go depth 6").until("bestmove *");
    assert!(lines[lines.len() - 2].starts_with("info depth 6 "));
}

#[test]
fn quit_ends_every_earlier_search_and_ignores_what_follows() {
    let mut engine = Conversation::start(&mut engine());
    engine.send(&format!("{ENDLESS}\ngo infinite\nquery fen\nquit\nisready\nquery fen"));
    let finished = engine.wait();
    assert_eq!(verbs(&finished.lines), ["bestmove", "bestmove", "response"]);
    assert!(!finished.lines.contains(&"bestmove none".to_owned()));
    assert_eq!(finished.status, Some(0));
}

#[test]
fn an_infinite_search_holds_its_move_back_even_when_solved() {
    let mut engine = Conversation::start(&mut engine());
    engine.send("position fen ox6/8/8/8/8/8/8/8 o\ngo infinite").until("info ... exact ...");
    assert_eq!(verbs(&engine.send("isready").until("readyok")), ["readyok"]);
    assert_eq!(verbs(&engine.send("stop").until("bestmove c1")), ["bestmove"]);
}

#[test]
fn at_the_end_of_input_limited_searches_finish_and_infinite_ones_stop() {
    let finished = run(&mut engine(), "go infinite\ngo infinite\ngo depth 8");
    assert_eq!(verbs(&finished.lines), ["bestmove"; 3]);
    assert!(finished.lines[finished.lines.len() - 2].starts_with("info depth 8 "));
    assert_eq!(finished.status, Some(0));
    assert_eq!(run(&mut engine(), "").status, Some(0));
}

#[test]
fn perft_counts_and_a_long_one_can_be_given_up() {
    assert_eq!(run(&mut engine(), "perft 0\nperft 9").lines, ["nodes 1", "nodes 3005288"]);
    let mut engine = Conversation::start(&mut engine());
    engine.send("perft 6\nperft 30\nstop").expect("nodes 8200");
    engine.expect("info string error: perft was stopped");
    engine.send("perft 255\nquit");
    assert_eq!(engine.wait().status, Some(0));
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    for script in ["go infinite", ENDLESS, "isready", "nboard 2", "name"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = engine();
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{script}").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0), "{script}");
    }
}

#[test]
fn a_flood_behind_an_infinite_search_ends_it_and_loses_no_line() {
    let padded = format!("query p1turn{}\n", " ".repeat(100_000));
    let mut engine = Conversation::start(&mut engine());
    engine.send("go infinite").send(&padded.repeat(200)).until("bestmove *");
    assert_eq!(engine.finish().lines, ["response true"; 200]);
}

#[test]
fn pondering_holds_its_move_until_a_hit_or_a_stop() {
    let mut engine = Conversation::start(&mut engine());
    for end in ["ponderhit", "stop"] {
        // Without pondering, the time limit would end the search before depth 3 is reported.
        engine.send("go ponder depth 3 movetime 0").until("info depth 3 ...");
        engine.send("isready").expect("readyok");
        engine.send(end).until("bestmove *");
    }
    engine.send("go ponder p1time 0 p2time 0 byoyomi 20 periods 3").until("info depth 8 ...");
    engine.send("ponderhit").until("bestmove *");
    // A late hit is not kept for the next search, which the end of input then stops.
    engine.send("ponderhit\ngo ponder nodes 1\nisready").until("readyok");
    let lines = engine.finish().lines;
    assert_eq!(lines.iter().filter(|line| line.starts_with("bestmove")).count(), 1);
}
