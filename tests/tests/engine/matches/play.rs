//! Matches between engines that behave.

use std::collections::HashSet;

use super::*;

#[test]
fn games_come_in_pairs_on_different_openings() {
    let folder = Folder::new();
    let result = folder.json(
        "match --games 12 --depth 2 --concurrency 2 --out run.jsonl \
         --engine name=best --engine 'name=贪 \"心\"' option.Style=greedy",
    );
    let games = folder.games("run.jsonl");
    assert_played_out(&games, 12);
    for pair in games.chunks(2) {
        assert!(pair[0]["black"] == "best" && pair[1]["white"] == "best");
        assert!(pair[0]["white"] == "贪 \"心\"" && pair[0].get("fen").is_none());
        assert_eq!(opening(&pair[0]), opening(&pair[1]));
    }
    assert_eq!(games.iter().map(opening).collect::<HashSet<_>>().len(), 6);
    let wins = games.iter().filter(|game| game[game["result"].as_str().unwrap()] == "best");
    assert_eq!(result["wins"], wins.count());
    assert!(result["engines"][0]["ms_per_game"].as_f64().unwrap() > 0.0);
    assert_eq!(folder.json("report run.jsonl")["elo"], result["elo"]);
}

#[test]
fn three_dialects_play_a_round_robin() {
    let folder = Folder::new();
    let table = folder.run(
        "match --games 2 --depth 2 --out run.jsonl --engine name=u --engine name=n proto=nboard \
         --engine name=g proto=gtp option.Style=greedy",
    );
    assert_played_out(&folder.games("run.jsonl"), 6);
    assert!(table.starts_with("Round robin of 3 engines: 6 games\nRank  Rating"), "{table}");
    let report = folder.json("report run.jsonl");
    let engines = report["engines"].as_array().unwrap();
    assert!(
        engines.iter().zip(["u", "n", "g"]).all(|(e, name)| e["name"] == name && e["games"] == 4)
    );
}

#[test]
fn openings_come_from_a_file() {
    let folder = Folder::new();
    let fen = "8/8/8/3ox3/3xxx2/8/8/8 o";
    folder.write("book.txt", &format!("\u{feff}F5D6\r\n{fen}\r\n"));
    folder.run("match --games 4 --depth 1 --openings book.txt --out run.jsonl --engine --engine");
    let games = folder.games("run.jsonl");
    assert_played_out(&games, 4);
    assert_eq!(opening(&games[1]), ["f5", "d6"]);
    assert_eq!(games[2]["fen"], fen);
    let stderr =
        folder.fail("match --openings book.txt --level 1 --depth 1 --engine --engine proto=gtp", 1);
    assert!(stderr.contains("gtp has no way to start from a set-up position"), "{stderr}");
}

#[test]
fn a_verdict_ends_the_match_for_good() {
    let folder = Folder::new();
    let line =
        "match --sprt -20,150 --depth 3 --out run.jsonl --engine option.Style=greedy --engine";
    let result = folder.json(line);
    assert_eq!(result["sprt"]["verdict"], "H0");
    assert_eq!(result["missing_count"], 0);
    assert_eq!(folder.json(line)["games"], result["games"]);
    assert_eq!(folder.json("report run.jsonl")["sprt"], result["sprt"]);
}

#[test]
fn the_log_holds_the_conversation_and_the_clocks() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let mock = mock("", &processes);
    folder.run(&format!(
        "match --games 4 --tc 60+1 --log talk.log {mock} --engine name=ours depth=1"
    ));
    let log = folder.read("talk.log");
    for line in [
        " 1 mock < a banner\n",
        " 1 # game 1: ours against mock\n",
        " 1 mock > go p1time 60000 p2time 60000 p1inc 1000 p2inc 1000\n",
        " 1 ours > go depth 1\n",
        " 1 ours < bestmove ",
    ] {
        assert!(log.contains(line), "{line}");
    }
    assert_eq!(processes.starts(), 1);
    processes.assert_all_gone();
}

#[test]
fn wrong_usage_is_explained() {
    for (flags, cause) in [
        ("--engine", "at least two engines"),
        ("--engine name=a --engine name=a", "two engines are named 'a'"),
        ("--engine --engine colour=red", "--engine colour=red"),
        ("--engine --engine --shard 3/2", "K from 1 to N"),
        ("--engine --engine --shard 1/2 --sprt 0,5", "give --sprt to `report`"),
        ("--engine --engine --engine --games 3", "must be even"),
    ] {
        let stderr = Folder::new().fail(&format!("match {flags}"), 2);
        assert!(stderr.contains(cause), "{stderr}");
    }
}
