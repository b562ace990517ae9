//! Signals and closed pipes end the work, and leave nothing behind.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use heibai_tests::{ProcessLog, engine, wait_until};

pub fn signal(process: &Child, name: &str) {
    let arguments = ["-c", r#"kill -s "$0" "$1""#, name, &process.id().to_string()];
    assert!(Command::new("sh").args(arguments).status().unwrap().success());
}

fn start(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

fn wait_for_exit(process: &mut Child) {
    wait_until("the process ends", || process.try_wait().unwrap().is_some());
}

#[test]
fn silent_work_ends_when_both_pipes_close() {
    for script in [
        "ugi\nperft 40\n",
        "START 15\nINFO timeout_turn 86400000\nTURN 3,4\n",
        "time_settings 0 86400 1\nplay b c3\ngenmove w\n",
    ] {
        let mut process = start(&mut engine());
        process.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        output.read_line(&mut String::new()).unwrap();
        drop(output);
        wait_for_exit(&mut process);
    }
    let mut process = start(engine().args(["perft", "40"]));
    process.stdout = None;
    wait_for_exit(&mut process);
}

#[test]
fn an_interrupted_conversion_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.sgf"), "(;B[aa])\n".repeat(300_000)).unwrap();
    let files = || folder.path().read_dir().unwrap().count();
    let mut process = start(engine().args(["convert", "in.sgf", "out.sgf"]).current_dir(&folder));
    wait_until("the output is begun", || files() == 2);
    signal(&process, "INT");
    assert_eq!((process.wait().unwrap().code(), files()), (None, 1));
}

#[test]
fn an_interrupted_review_leaves_no_engine() {
    let (folder, processes) = (tempfile::tempdir().unwrap(), ProcessLog::default());
    std::fs::write(folder.path().join("in.txt"), "f5d6c3").unwrap();
    let log = processes.path().display().to_string();
    let mock = ["hang", "--once", "hung", "--wrapped", "--process-log", &log];
    let mock = shell_words::join([env!("CARGO_BIN_EXE_mock-engine")].into_iter().chain(mock));
    let mut process =
        start(engine().args(["review", "in.txt", "--engine", &mock]).current_dir(&folder));
    wait_until("the mock hangs", || folder.path().join("hung").exists());
    signal(&process, "TERM");
    process.wait().unwrap();
    processes.assert_all_gone();
}
