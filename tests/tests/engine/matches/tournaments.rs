//! Gauntlets, ratings, added engines and repeated games.

use std::collections::HashSet;

use serde_json::json;

use super::*;

const TWO: &str = "match --games 4 --out run.jsonl --engine name=a depth=2 --engine name=b depth=1";
const C: &str = "--engine name=c depth=1 option.Style=greedy";

#[test]
fn an_added_engine_and_more_games_play_only_what_is_missing() {
    let folder = Folder::new();
    folder.run(TWO);
    let before = folder.read("run.jsonl");
    let gauntlet = folder.run(&format!("{TWO} {C} --gauntlet"));
    assert!(gauntlet.starts_with("Gauntlet of 3 engines: 8 games"), "{gauntlet}");
    let longer = format!("{} {C}", TWO.replace("--games 4", "--games 6"));
    folder.run(&longer);
    folder.run(&longer.replace("run.jsonl", "whole.jsonl"));

    assert!(folder.read("run.jsonl").starts_with(&before));
    assert_played_out(&folder.games("run.jsonl"), 18);
    let pairings = |file| -> HashSet<_> {
        let key = |game: &Value| json!([game["black"], game["white"], opening(game)]).to_string();
        folder.games(file).iter().map(key).collect()
    };
    assert_eq!(pairings("run.jsonl"), pairings("whole.jsonl"));
    let report = folder.json("report run.jsonl");
    assert!(report["games"] == 18 && report["missing_count"] == 0, "{report}");
    for engine in report["engines"].as_array().unwrap() {
        for opponent in [0, 1].map(|number| &engine["opponents"][number]) {
            let games = ["wins", "draws", "losses"].map(|field| opponent[field].as_u64().unwrap());
            assert_eq!(games.iter().sum::<u64>(), 6);
        }
    }

    let whole = folder.read("run.jsonl");
    for (line, cause) in [
        (longer.replace("greedy", "classic"), "(engine \"c\")"),
        (longer.replace(C, ""), "(engine \"c\")"),
        (longer.replace("depth=2", "depth=3"), "(limits)"),
        (format!("{longer} --gauntlet"), "does not play"),
        (format!("{longer} --shard 1/2"), "engines cannot be added to a shard"),
    ] {
        let stderr = folder.fail(&line, 1);
        assert!(stderr.contains(cause) && folder.read("run.jsonl") == whole, "{stderr}");
    }
}

#[test]
fn a_test_on_repeated_games_is_given_up_undecided() {
    let folder = Folder::new();
    folder.write("book.txt", "f5d6\nf5f6");
    let line = "match --openings book.txt --max-moves 12 --sprt 0,50 --sprt-alpha 0.01 --sprt-beta 0.1 --out run.jsonl \
                --engine depth=2 --engine depth=1";
    assert!(folder.fail(line, 0).contains("only repeat their games"));
    let report = folder.json("report run.jsonl");
    assert_eq!(report["repeated"], report["games"].as_u64().unwrap() - 4);
    let test = &report["sprt"];
    assert!(
        test["verdict"].is_null()
            && test["pairs"] == 2
            && test["alpha"] == 0.01
            && test["beta"] == 0.1
    );
    assert_eq!(folder.json(line)["games"], report["games"]);
    assert!(folder.fail("report run.jsonl --sprt 0,5 --sprt-beta 1", 2).contains("below 0.5"));
}

/// The wins, draws and losses of each of five engines against each later one.
const TABLE: [[usize; 3]; 10] = [
    [117, 20, 63],
    [131, 18, 51],
    [160, 10, 30],
    [171, 8, 21],
    [104, 22, 74],
    [139, 14, 47],
    [150, 12, 38],
    [108, 24, 68],
    [139, 16, 45],
    [102, 20, 78],
];

/// From `ordo -a 0 -A e2 -z 200.24` of Ordo 1.2.6, which then uses the usual Elo scale.
const ORDO: [f64; 5] = [159.2, 60.7, 0.0, -102.3, -162.1];

#[test]
fn ratings_agree_with_ordo() {
    let pairings = (0..5).flat_map(|first| (first + 1..5).map(move |second| [first, second]));
    let games = pairings.zip(TABLE).flat_map(|(engines, counts)| {
        (0..3).flat_map(move |result| std::iter::repeat_n((engines, result), counts[result]))
    });
    let line = |(index, ([first, second], result)): (usize, ([usize; 2], usize))| {
        let (black, white, result) =
            if index % 2 == 0 { (first, second, result) } else { (second, first, 2 - result) };
        let result = ["black", "draw", "white"][result];
        let game = json!({"version": 1, "game": "reversi", "index": index, "black": format!("e{black}"),
            "white": format!("e{white}"), "moves": [], "result": result, "reason": "end"});
        format!("{game}\n")
    };
    let folder = Folder::new();
    folder.write("run.jsonl", &games.enumerate().map(line).collect::<String>());
    let report = folder.json("report run.jsonl --anchor e2=1500");
    for (engine, expected) in report["engines"].as_array().unwrap().iter().zip(ORDO) {
        assert!((engine["rating"].as_f64().unwrap() - 1500.0 - expected).abs() < 3.0, "{engine}");
    }
    let text = folder.run("report run.jsonl --anchor e2");
    assert!(
        text.contains("\n   3    +0.0 ")
            && text.contains("\n   2   36.5      -   57.5   73.0   78.0  e1\n"),
        "{text}"
    );
    assert!(folder.fail("report run.jsonl --anchor e9", 2).contains("no engine is named 'e9'"));
    assert!(
        folder.fail("match --engine --engine --anchor e9", 2).contains("no engine is named 'e9'")
    );
}
