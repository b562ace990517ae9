//! Each move's data, and what depends on it: records, adjudication and pondering.

use heibai_records::{Collection, Hints};

use super::*;

fn lines(folder: &Folder) -> Vec<Value> {
    folder.read("run.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_move_has_its_data_in_the_results_the_report_and_the_records() {
    let (folder, processes) = (Folder::new(), ProcessLog::default());
    let mock = mock("slow --once slept", &processes);
    folder.write("book.txt", "8/8/8/3ox3/3xxx2/8/8/8 o moves d6");
    let line = format!(
        "match --games 1 --openings book.txt --out run.jsonl --margin 60000 --records games.sgf \
         --engine depth=2 {mock} movetime=50"
    );
    folder.run(&line);
    let report = folder.json(&line.replace("--games 1", "--games 2"));
    let [ours, mock] = [0, 1].map(|engine| &report["engines"][engine]);
    assert!(ours["mean_depth"].as_f64().unwrap() > 1.8 && ours["nps"].as_f64().unwrap() > 0.0);
    assert!(ours["longest_overrun_ms"].is_null() && mock["mean_depth"].is_null(), "{report}");
    assert!(mock["longest_overrun_ms"].as_f64().unwrap() >= 150.0, "{report}");

    let games = lines(&folder);
    let thinking = games[1]["thinking"].as_array().unwrap();
    assert_eq!(thinking.len(), moves(&games[1]).len());
    assert!(thinking[0].is_null() && thinking[1..].iter().all(|it| it["ms"].is_f64()));
    let (first, centi) = (&thinking[2], thinking[2]["score"].as_f64().unwrap());
    assert!(thinking[1]["score"].is_null() && first["depth"] == 2 && first["nodes"].is_u64());

    let records = Collection::open(&folder.path("games.sgf"), &Hints::default()).unwrap();
    let tree = records.game(1).unwrap();
    let node = &tree[tree.main_line().filter(|&id| tree[id].played().is_some()).nth(2).unwrap()];
    assert_eq!(node.property("V").unwrap().parse(), Ok(-centi / 100.0));
    assert!(
        node.comment().starts_with(&format!("score {centi}, depth 2, {} nodes, ", first["nodes"]))
    );
    assert_eq!(folder.run("convert run.jsonl -"), folder.read("games.sgf"));
    let seconds = first["ms"].as_f64().unwrap() / 1000.0;
    let noted =
        format!("W[{}/{:.2}/{seconds:.3}]", moves(&games[1])[2].to_uppercase(), centi / 100.0);
    assert!(folder.run("convert run.jsonl - --to ggf").contains(&noted), "{noted}");
}

#[test]
fn files_that_would_mislead_or_be_lost_are_named() {
    let (folder, line) = (Folder::new(), "match --games 1 --depth 1 --engine --engine");
    folder.write("book.txt", "f5");
    assert!(folder.fail(&format!("{line} --out games.sgf"), 0).contains("--out writes JSON Lines"));
    for (flags, cause) in [
        ("--records games.pgn", "one of the extensions sgf,"),
        ("--records games.psq", "cannot hold a game of reversi"),
        ("--records ./book.txt --openings book.txt", "a file of its own"),
        ("--records new.sgf --out new.sgf", "a file of its own"),
    ] {
        assert!(folder.fail(&format!("{line} {flags}"), 2).contains(cause), "{flags}");
    }
    assert_eq!(folder.read("book.txt"), "f5");
}

#[test]
fn both_engines_scores_adjudicate_a_game() {
    let line = "match --games 2 --out run.jsonl --engine depth=4 --engine depth=1";
    let folder = Folder::new();
    folder.run(&format!("{line} --adjudicate-win 3,600"));
    for game in lines(&folder) {
        let thinking = game["thinking"].as_array().unwrap();
        let last: Vec<_> =
            thinking.iter().rev().filter_map(|it| it["score"].as_i64()).take(6).collect();
        assert!(game["reason"] == "adjudicated" && last.iter().all(|score| score.abs() >= 600));
        let black_moved_last = moves(&game).len() % 2 == 1;
        assert_eq!(
            game["result"],
            if (last[0] > 0) == black_moved_last { "black" } else { "white" }
        );
    }
    assert!(folder.run("convert run.jsonl -").contains("\nAdjudicated]"));
    assert!(folder.fail(line, 1).contains("different settings (adjudicate-win)"));

    let folder = Folder::new();
    assert_eq!(folder.json(&format!("{line} --adjudicate-draw 2,6400"))["draws"], 2);
    assert!(lines(&folder).iter().all(|it| moves(it).len() == opening(it).len() + 4));
}

#[test]
fn every_clock_reaches_the_engine_in_its_dialect() {
    for (tc, told) in [
        ("2/60", ["go p1time 60000 p2time 60000 p1inc 0 p2inc 0 movestogo 2", " movestogo 1"]),
        ("600+5x30", ["go p1time 630000 p2time 600000 p1inc 30000 p2inc 0", "p1inc 30000"]),
        ("0+2/20", ["go movetime 9000", "go movetime 1"]),
    ] {
        let (folder, processes) = (Folder::new(), ProcessLog::default());
        let mock = mock("", &processes);
        folder.run(&format!(
            "match --games 1 --tc {tc} --log log --out run.jsonl {mock} --engine depth=1"
        ));
        assert_played_out(&folder.games("run.jsonl"), 1);
        assert!(told.iter().all(|line| folder.read("log").contains(line)), "{tc}");
    }
    for (tc, told) in [
        ("60+3x10", "kgs-time_settings byoyomi 60 10 3"),
        ("60+5/10", "time_settings 60 10 5"),
        ("5/60", "time_left black 60 5"),
    ] {
        let folder = Folder::new();
        folder.run(&format!(
            "match --game go --size 5 --level 1 --games 1 --tc {tc} --log log --out run.jsonl --engine proto=gtp --engine"
        ));
        assert!(lines(&folder)[0]["detail"].is_null() && folder.read("log").contains(told), "{tc}");
    }
}

#[test]
fn engines_ponder_and_each_search_gets_one_answer() {
    for game in ["reversi", "gomoku --size 9", "go --size 5"] {
        let folder = Folder::new();
        folder.run(&format!(
            "match --game {game} --games 2 --depth 3 --nodes 2000 --ponder --log log --out run.jsonl \
             --engine name=a --engine name=b"
        ));
        assert_played_out(&folder.games("run.jsonl"), 2);
        let log = folder.read("log");
        let count = |text| log.matches(text).count();
        assert!(count(" > ponderhit") > 0 && count(" > stop") > 0, "{game}");
        assert_eq!(count(" ponder\n"), count(" > ponderhit") + count(" > stop"));
        assert_eq!(count(" > go "), count(" < bestmove "));
    }
}
