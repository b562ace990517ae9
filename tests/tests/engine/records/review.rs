//! `heibai-engine review`.

use heibai_records::{NodeId, Tree};
use heibai_tests::program;
use serde_json::{Value, json};

use super::Folder;

/// The end of a game, with 12 empty squares. Its moves are far from the best.
pub const ENDGAME: &str = "x1oxxxxx/oxoooooo/1oxooooo/xooxxoxo/ooooxoxo/o1xxoooo/1o1ooox1/x1o5 x \
    moves f8 c7 b6 h8 h7 g8 a7 a3 b1 d8 e8 b8";
/// White leaves an open three alone, and loses.
pub const OPEN_THREE: &str =
    "(;GM[4]SZ[9]PB[Ann]C[mine];B[cf];W[cg];B[df];W[dg];B[ef];W[aa]C[why?];B[ff];W[bf];B[gf])";

fn report(folder: &Folder, flags: &str, record: &str) -> Value {
    serde_json::from_str(&folder.output(&format!("review - --json {flags}"), record)).unwrap()
}

fn column(report: &Value, field: &str) -> Vec<Value> {
    report["moves"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn an_endgames_losses_are_exact_in_every_dialect_that_has_values() {
    let folder = Folder::with(&[]);
    let own = report(&folder, "", ENDGAME);
    let solved: Value = serde_json::from_str(
        &folder.output("solve - --json", ENDGAME.split(" moves").next().unwrap()),
    )
    .unwrap();
    assert_eq!(own["start"]["lead"].as_f64(), solved["score"].as_f64());
    let mut lead = own["start"]["lead"].as_f64().unwrap();
    for row in own["moves"].as_array().unwrap() {
        let (loss, after) = (row["loss"].as_f64().unwrap(), row["lead"].as_f64().unwrap());
        assert_eq!(after, if row["color"] == "black" { lead - loss } else { lead + loss }, "{row}");
        assert!(
            row["exact"] == true && loss >= 0.0 && (loss > 0.0) == (row["best"] != row["move"])
        );
        lead = after;
    }
    assert!(own["mistakes"].as_array().unwrap().len() >= 2);

    let engine = shell_words::quote(program("heibai-engine", "heibai-engine").to_str().unwrap())
        .into_owned();
    let nboard = report(&folder, &format!("--engine {engine} --protocol nboard"), ENDGAME);
    assert_eq!(column(&nboard, "loss"), column(&own, "loss"));
}

#[test]
fn an_engine_without_values_still_gives_its_choice() {
    let flags = format!("--engine {}", shell_words::quote(env!("CARGO_BIN_EXE_mock-engine")));
    let folder = Folder::with(&[]);
    let report = report(&folder, &flags, "f5 f4");
    assert_eq!(column(&report, "best"), [json!("d3"), json!("f4")]);
    assert_eq!(column(&report, "loss"), [Value::Null, Value::Null]);
    let text = folder.output(&format!("review - {flags}"), "f5 f4");
    assert!(text.contains("White made the engine's choice in 1 of 1 moves."), "{text}");
}

#[test]
fn a_gomoku_blunder_is_reported_and_annotated_once() {
    let folder = Folder::with(&[("game.sgf", OPEN_THREE)]);
    let text = folder.output("review game.sgf --nodes 2000 --out game.sgf", "");
    assert!(text.starts_with("Game 1: Ann - White, gomoku\n"), "{text}");
    assert!(text.contains("white a9 loses "), "{text}");

    let tree = Tree::from_sgf(&folder.read("game.sgf")).unwrap();
    assert_eq!(tree.game(), Tree::from_sgf(OPEN_THREE).unwrap().game());
    assert!(tree[NodeId::ROOT].comment().starts_with("mine\nReview: Black lost "));
    let blunder = &tree[tree.main_line().nth(6).unwrap()];
    assert!(blunder.comment().starts_with("why?\nReview: "), "{}", blunder.comment());
    assert_eq!(
        (blunder.property("SBKV"), tree[blunder.parent().unwrap()].children().len()),
        (Some("100.0"), 2)
    );
    assert_eq!(
        Tree::from_sgf(&folder.output("review game.sgf --nodes 2000 --out -", "")),
        Ok(tree)
    );
}

#[test]
fn a_collection_of_all_three_games_gets_a_line_each() {
    let text =
        format!("(;GM[2];B[fe])(;GM[3]){OPEN_THREE}(;GM[1]SZ[5]KM[0.5];B[cc];B[cb];W[];B[])");
    let folder = Folder::with(&[("games.sgf", &text)]);
    assert_eq!(folder.output("review games.sgf --nodes 300 --out report.jsonl", ""), "");
    let heading = |line| {
        let report: Value = serde_json::from_str(line).unwrap();
        assert!(column(&report, "loss").iter().all(|loss| loss.as_f64() >= Some(0.0)), "{report}");
        json!([report["index"], report["unit"], column(&report, "winrate").len()])
    };
    let report = folder.read("report.jsonl");
    let headings: Value = report.lines().map(heading).collect();
    assert_eq!(headings, json!([[1, "discs", 1], [3, "percent", 9], [4, "points", 4]]));
}

#[test]
fn a_failure_says_why_and_leaves_no_file() {
    let folder = Folder::with(&[("game.txt", "f5")]);
    let crashing = shell_words::join([env!("CARGO_BIN_EXE_mock-engine"), "crash"]);
    for (flags, status, cause) in [
        ("--out a.ggf", 2, "GGF cannot hold a review"),
        ("--threads 0", 2, "from 1 to 256"),
        ("--engine no-such-engine --out a.sgf", 1, "cannot start `no-such-engine`"),
        (
            &format!("--engine {} --out a.sgf", shell_words::quote(&crashing)),
            1,
            "game 1: the engine ended",
        ),
        ("--depth 1 --out game.txt", 1, "game.txt is left as it was"),
    ] {
        folder.fails(&format!("review game.txt {flags}"), status, cause);
    }
    assert_eq!((folder.files(), folder.read("game.txt").as_str()), (1, "f5"));
}

#[test]
fn handicap_stones_are_no_mistakes() {
    let text = "(;SZ[5]HA[2];B[aa];B[ee];W[ea])";
    let report = Folder::with(&[]).output("review - --json --nodes 200", text);
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    let forced = [0, 1, 2].map(|index| report["moves"][index]["forced"] == true);
    assert_eq!(forced, [true, true, false]);
    assert_eq!(report["summary"]["black"]["total_loss"], 0.0);
}

#[test]
fn a_flag_need_suit_only_some_game_of_a_collection() {
    let text = "(;GM[2];B[fe])(;GM[4];B[aa])";
    let reports = Folder::with(&[]).output("review - --json --nodes 50 --size 9", text);
    assert!(reports.lines().nth(1).unwrap().contains(r#""game":"gomoku","size":9"#), "{reports}");
}

#[test]
#[ignore = "needs the system package gnugo"]
fn a_game_that_the_engine_refuses_is_skipped() {
    let gnugo = "--engine '/usr/games/gnugo --mode gtp --level 1' --protocol gtp";
    let text = "(;SZ[25];B[aa])(;SZ[5];B[cc])";
    let finished = Folder::with(&[]).call(&format!("review - --json {gnugo}"), text);
    assert_eq!((finished.status, finished.lines.len()), (Some(0), 1), "{}", finished.errors);
    assert!(finished.errors.starts_with("skipped: game 1: "), "{}", finished.errors);
}
