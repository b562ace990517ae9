//! `tune`.

use std::process::Stdio;

use heibai_tests::wait_until;

use super::*;

/// Each option starts at least 0.35 of its range from its best value.
fn tune(folder: &Folder, games: usize) -> String {
    folder.write("book.txt", "f5");
    let command = format!("cmd={}", shell_words::quote(env!("CARGO_BIN_EXE_mock-tunable")));
    format!(
        "tune --games {games} --openings book.txt --out tune.jsonl --engine {} \
         --param A=30,0,100 --param B=100,-500,500 --param C=0.25,0,1",
        shell_words::quote(&command)
    )
}

#[test]
fn three_noisy_options_are_tuned_to_their_best_across_a_kill() {
    let folder = Folder::new();
    let line = tune(&folder, 4000);
    let mut runner =
        folder.command(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("some steps are kept", || folder.read("tune.jsonl").lines().count() > 100);
    runner.kill().unwrap();
    runner.wait().unwrap();
    let kept = folder.read("tune.jsonl");
    folder.write("tune.jsonl", &kept[..kept.len() - 30]);

    let result = folder.json(&line);
    println!("{result}");
    for (name, best, range) in [("A", 70.0, 100.0), ("B", -300.0, 1000.0), ("C", 0.6, 1.0)] {
        assert!((result["values"][name].as_f64().unwrap() - best).abs() < 0.1 * range, "{result}");
    }
    assert!(result["values"]["A"].is_i64());
    assert_eq!(folder.read("tune.jsonl").lines().count(), 2000);
    assert_eq!(folder.json(&line), result);
}

#[test]
fn a_longer_run_goes_on_as_if_unbroken() {
    let folder = Folder::new();
    folder.run(&tune(&folder, 20));
    let line = tune(&folder, 40);
    let values = folder.run(&line);
    assert!(values.starts_with("A=") && values.lines().count() == 3, "{values}");
    assert_eq!(folder.run(&line.replace("tune.jsonl", "unbroken.jsonl")), values);
    let trials = |file| {
        Vec::from_iter(
            folder.read(file).lines().map(|line| line.split("values").next().map(str::to_owned)),
        )
    };
    assert_eq!(trials("tune.jsonl"), trials("unbroken.jsonl"));
    folder.run(&format!("{} --concurrency 3", tune(&folder, 80)));
    assert_eq!(folder.read("tune.jsonl").lines().count(), 40);
    assert!(folder.fail(&line.replace("A=30", "A=31"), 1).contains("settings (parameters)"));
}

#[test]
fn what_cannot_be_tuned_is_named() {
    let processes = ProcessLog::default();
    for (flags, status, cause) in [
        ("--engine --param Level=5,1,11", 1, "refused `setoption name Level value 11`"),
        ("--engine --param Depth=5,1,9", 1, "unknown option"),
        ("--engine --param Level=0,1,9", 2, "START from MIN to MAX"),
        ("--engine --param Level=5,1,9 --param level=5,1,9", 2, "two parameters are named"),
        ("--engine --engine --param Level=5,1,9", 2, "exactly one --engine"),
        (&format!("{} --param Typo=5,1,9", mock("", &processes)), 0, "lists no option Typo"),
    ] {
        let stderr = Folder::new().fail(&format!("tune --games 2 --depth 1 {flags}"), status);
        assert!(stderr.contains(cause), "{stderr}");
    }
}
