//! One match in several files.

use super::*;

/// `greedy` draws its ties at random, and must draw alike in any shard.
const MATCH: &str =
    "match --games 12 --depth 1 --engine name=a --engine name=b option.Style=greedy";

fn report_without_times(folder: &Folder, files: &str) -> Value {
    let mut report = folder.json(&format!("report {files}"));
    for engine in report["engines"].as_array_mut().unwrap() {
        engine["ms_per_game"] = Value::Null;
        engine["nps"] = Value::Null;
    }
    report
}

#[test]
fn shards_merge_into_the_result_of_one_run() {
    let folder = Folder::new();
    folder.run(&format!("{MATCH} --out whole"));
    for shard in 1..=3 {
        folder.run(&format!("{MATCH} --shard {shard}/3 --out part{shard}"));
    }
    let merged = report_without_times(&folder, "part3 part1 part2");
    assert_eq!(merged, report_without_times(&folder, "whole"));
    folder.write("joined", &["part1", "part2", "part3"].map(|part| folder.read(part)).concat());
    assert_eq!(folder.games("joined"), folder.games("whole"));

    let uneven = folder.run("report part1 part2 part2");
    assert!(uneven.contains("Missing  4-5, 10-11 (4 in all)"), "{uneven}");
    assert!(uneven.contains("Doubled  2, 3, 8, 9 (4 in all"), "{uneven}");

    folder.run(&format!("{MATCH} --shard 3/3 --seed 5 --out other"));
    let stderr = folder.fail("report part1 other", 1);
    assert!(stderr.contains("other, line 1: it was played with different settings (seed)"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_gnu_parallel_recipe_works() {
    let manual = include_str!("../../../../docs/matches.md");
    let recipe = manual.split("```").find_map(|block| block.strip_prefix("sh\nparallel")).unwrap();
    let programs = PathBuf::from(engine().get_program()).parent().unwrap().display().to_string();
    let folder = Folder::new();
    let output = Command::new("sh")
        .args(["-ec", &format!("parallel{recipe}")])
        .env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()))
        .env("PARALLEL_HOME", folder.path(""))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report = folder.json("report shard-1.jsonl shard-2.jsonl shard-3.jsonl shard-4.jsonl");
    assert!(report["games"] == 40 && report["missing_count"] == 0, "{report}");
    assert!(String::from_utf8(output.stdout).unwrap().contains("best against greedy: 40 games"));
}
