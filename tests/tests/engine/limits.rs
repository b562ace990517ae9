//! Input past each limit, with the program's address space capped by `ulimit`.

use std::fs::{self, File};
use std::process::Command;

use heibai_tests::{Conversation, engine, run};
use serde_json::Value;
use tempfile::TempDir;

/// Room for the program, its default table and a file of the largest size.
const CAP_MIB: u64 = 320;
const GAMES: [&str; 3] = ["reversi", "gomoku", "go"];

fn capped(mebibytes: u64, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!(r#"ulimit -v {} && exec "$0" "$@""#, mebibytes << 10);
    command.args(["-c", &script]).arg(engine().get_program());
    // Each further arena of glibc's allocator reserves 64 MiB, which makes the room left vary.
    command.env("MALLOC_ARENA_MAX", "1").env_remove("HEIBAI_CPU");
    command.args(shell_words::split(arguments).unwrap());
    command
}

#[track_caller]
fn assert_moves(engine: &mut Conversation) {
    let answer = engine.send("go depth 2").until("bestmove *").pop().unwrap();
    assert_ne!(answer, "bestmove none");
}

#[track_caller]
fn assert_ends_well(engine: Conversation) {
    let finished = engine.finish();
    assert_eq!((finished.status, finished.errors.as_str()), (Some(0), ""));
}

#[test]
fn a_line_longer_than_the_memory_is_skipped_in_every_dialect() {
    const CAP_MIB: u64 = 128;
    let mebibyte = "x".repeat(1 << 20);
    for (start, refusal, probe, answer) in [
        ("setoption name ", "info string error:", "go depth 1", "bestmove *"),
        ("nboard 2\nset depth ", "status error:", "set depth 1\ngo", "=== *"),
        ("7 play black ", "?7 syntax error:", "name", "= Heibai"),
        ("START 15\nTURN ", "ERROR", "BEGIN", "7,7"),
    ] {
        let mut engine = Conversation::start(&mut capped(CAP_MIB, ""));
        engine.write(start);
        (0..2 * CAP_MIB).for_each(|_| _ = engine.write(&mebibyte));
        engine.send("").until(&format!("{refusal} the line is longer than the limit of 1 MiB"));
        engine.send(probe).until(answer);
        assert_ends_well(engine);
    }
}

#[test]
fn an_engines_line_longer_than_the_memory_is_refused_only_if_it_is_the_answer() {
    let mock = |fault| {
        let command =
            shell_words::join([env!("CARGO_BIN_EXE_mock-engine"), fault, "--once", fault]);
        shell_words::quote(&format!("cmd={command}")).into_owned()
    };
    let folder = TempDir::new().unwrap();
    for (fault, reason) in [("long-remark", "end"), ("long-answer", "illegal")] {
        let line = format!("match --games 1 --out - --engine {} --engine depth=1", mock(fault));
        let finished = run(capped(CAP_MIB, &line).current_dir(&folder), "");
        assert_eq!(finished.status, Some(0), "{}", finished.errors);
        let game: Value = serde_json::from_str(&finished.lines[0]).unwrap();
        assert_eq!(game["reason"], reason);
        assert_eq!(finished.errors.contains("limit of 1 MiB"), reason == "illegal");
    }
}

#[test]
fn a_game_of_endless_passes_is_refused() {
    let refusal = "the game is longer than the limit of 10000 moves";
    let mut engine = Conversation::start(&mut capped(CAP_MIB, "--game go"));
    engine.send(&format!("position startpos moves {}", "pa".repeat(500_000)));
    engine.expect(&format!("info string error: {refusal}"));
    assert_moves(engine.send("position startpos"));

    let mut engine = Conversation::start(&mut capped(CAP_MIB, ""));
    engine.send(&"play b pass\n".repeat(10_001)).until(&format!("? {refusal}"));
    engine.send("name").until("= Heibai");
}

#[test]
fn too_many_threads_are_refused_and_the_most_are_not() {
    for game in GAMES {
        let mut engine = Conversation::start(&mut capped(CAP_MIB, &format!("--game {game}")));
        engine.send("setoption name Threads value 257");
        engine.expect("info string error: Threads: '257' is not a whole number from 1 to 256");
        engine.send("setoption name Threads value 256\nisready").expect("readyok");
        assert_moves(&mut engine);
        assert_ends_well(engine);
    }
}

/// An engine with room for the stack of the thread that reads its input, and for no other.
fn without_threads(flags: &str) -> Conversation {
    let stack = CAP_MIB << 20;
    Conversation::start(capped(2 * CAP_MIB, flags).env("RUST_MIN_STACK", stack.to_string()))
}

#[test]
fn a_search_goes_on_without_the_threads_that_cannot_start() {
    for game in GAMES {
        let mut engine = without_threads(&format!("--game {game} --threads 256"));
        engine.send("go nodes 2000").until("bestmove *");
        assert_ends_well(engine);
    }
    let mut engine = without_threads("--size 5");
    engine.send("lz-analyze").expect("? cannot start a thread: ...");
    engine.send("name").until("= Heibai");
    assert_ends_well(engine);
}

#[test]
fn a_hash_that_cannot_be_allocated_is_refused_and_the_largest_that_can_leaves_room() {
    for game in GAMES {
        let mut engine = Conversation::start(&mut capped(CAP_MIB, &format!("--game {game}")));
        let mut is_taken = |megabytes: &u64| {
            engine.send("setoption name Hash value 1");
            engine.send(&format!("setoption name Hash value {megabytes}\nisready"));
            let [refusal, _] = &engine.until("readyok")[..] else { return true };
            assert!(refusal.contains(&format!("Hash: cannot allocate a table of {megabytes} MB")));
            false
        };
        let largest = (1..=CAP_MIB).rev().find(&mut is_taken).unwrap();
        assert!(largest < CAP_MIB && largest > CAP_MIB / 2, "{largest}");
        engine.send("setoption name Hash value 4096").expect("info string error: Hash: ...");
        assert_moves(engine.send("setoption name Threads value 2"));
        assert_ends_well(engine);

        let finished = run(&mut capped(CAP_MIB, &format!("--game {game} --hash 4096")), "go");
        assert_eq!(finished.status, Some(2));
        assert!(finished.errors.contains("Hash: cannot allocate a table of 4096 MB"));
    }
}

#[test]
fn a_gomocup_memory_limit_that_cannot_be_used_changes_nothing() {
    let mut engine = Conversation::start(&mut capped(CAP_MIB, ""));
    engine.send("START 15\nINFO max_memory 70000000\nINFO Hash 4096").expect("OK");
    for bytes in ["8000000000", "0"] {
        engine.send(&format!("INFO max_memory {bytes}"));
        engine.expect("MESSAGE INFO ignored: cannot allocate a table of 4096 MB: ...");
    }
    assert!(engine.send("INFO max_depth 2\nTURN 7,7").expect("*").contains(','));
    assert_ends_well(engine);
}

#[test]
fn huge_and_endless_files_are_refused_and_kept() {
    const HUGE: u64 = 4 << 30;
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    File::create(path("huge")).unwrap().set_len(HUGE).unwrap();
    fs::write(path("many"), "a1\n".repeat(1_000_001)).unwrap();
    fs::write(path("wide"), "pa".repeat(1 << 20)).unwrap();
    fs::write(path("long"), "pa".repeat(500_000)).unwrap();
    let go_match = "match --game go --engine --engine";
    for (command, files, cause) in [
        ("solve", "huge /dev/zero", "limit of 64 MiB"),
        ("solve", "wide", "line 1: the line is longer than the limit of 1 MiB"),
        ("report", "huge /dev/zero", "line 1: it is longer than the limit of 1 MiB"),
        (&format!("{go_match} --out"), "huge", "line 1: it is longer than the limit of 1 MiB"),
        (&format!("{go_match} --openings"), "huge /dev/zero", "limit of 64 MiB"),
        (&format!("{go_match} --openings"), "many", "limit is 1000000 lines"),
        (&format!("{go_match} --openings"), "wide", "limit of 1 MiB"),
        (&format!("{go_match} --openings"), "long", "limit of 10000 moves"),
    ] {
        for file in files.split(' ') {
            let finished = run(capped(CAP_MIB, command).arg(file).current_dir(&folder), "");
            assert_eq!(finished.status, Some(1), "{command} {file}: {}", finished.errors);
            assert!(finished.errors.contains(cause), "{command} {file}: {}", finished.errors);
        }
    }
    assert_eq!(path("huge").metadata().unwrap().len(), HUGE);
}

#[test]
fn the_first_table_leaves_room_to_search_however_little_there_is() {
    // The program's own code counts against the cap.
    let loads = |&cap: &u64| capped(cap, "--version").output().unwrap().status.success();
    let least = (4..CAP_MIB).find(loads).unwrap();
    let caps = (least + 8..=least + 32).step_by(4);
    for (cap, game) in caps.flat_map(|cap| GAMES.map(|game| (cap, game))) {
        let mut engine = Conversation::start(&mut capped(cap, &format!("--game {game}")));
        engine.send("go depth 1 nodes 20").until("bestmove *");
        assert_ends_well(engine);
    }
}
