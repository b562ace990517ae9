//! Matches in Go: the count, the move limit, komi and handicaps.

use serde_json::json;

use super::*;

/// Black has 28 points once the White stone at b3 is taken off, and White has 21.
const SETTLED: &str = "3xo2/1x1xo2/3xo2/1x1xo2/1o1xo2/1x1xo2/3xo2 x";

/// The `--engine` flag for an engine that only passes, and calls the wrong stones dead.
fn passing_engine() -> String {
    let command = shell_words::join([env!("CARGO_BIN_EXE_mock-gtp"), "final_status_list"]);
    format!("--engine proto=gtp {}", shell_words::quote(&format!("cmd={command}")))
}

#[test]
fn stones_left_on_the_board_are_judged_by_neither_player() {
    let folder = Folder::new();
    folder.write("book.txt", SETTLED);
    for (rules, dead, score, result) in [
        ("chinese", json!(["b3"]), [28.0, 21.5], "black"),
        ("japanese", json!(["b3"]), [19.0, 14.5], "black"),
        ("tromp-taylor", json!([]), [10.0, 22.5], "white"),
    ] {
        folder.run(&format!(
            "match --game go --size 7 --komi 0.5 --rules {rules} --games 1 --openings book.txt \
             --out {rules} {0} {0}",
            passing_engine()
        ));
        let game = &folder.games(rules)[0];
        assert_eq!([&game["dead"], &game["score"]], [&dead, &json!(score)], "{rules}");
        assert!(game["result"] == result && game["reason"] == "end" && game["fen"] == SETTLED);
    }
}

#[test]
fn a_handicap_match_is_played_out_and_resumes_only_on_the_same_terms() {
    let folder = Folder::new();
    let command = |flags| {
        format!(
            "match --game go --size 7 --level 1 --set Resign=false --games 2 --out run.jsonl \
             --engine --engine proto=gtp {flags}"
        )
    };
    folder.run(&command("--komi -1.5 --handicap 2"));
    let games = folder.games("run.jsonl");
    assert_played_out(&games, 2);
    assert!(games[0]["komi"] == -1.5 && games[0]["handicap"] == 2 && games[0]["fen"].is_null());
    assert_eq!(opening(&games[0]), opening(&games[1]));
    for (flags, part) in [
        ("--komi 1.5 --handicap 2", "(komi)"),
        ("--komi -1.5", "(handicap)"),
        ("--komi -1.5 --handicap 2 --max-moves 9", "(limits)"),
    ] {
        assert!(folder.fail(&command(flags), 1).contains(part), "{flags}");
    }
}

#[test]
fn at_the_move_limit_go_is_counted_and_other_games_are_drawn() {
    let folder = Folder::new();
    for (game, flags, result) in [("go", "--size 7 --komi 60", "white"), ("reversi", "", "draw")] {
        folder.run(&format!(
            "match --game {game} {flags} --max-moves 16 --depth 1 --games 1 --out {game} \
             --engine --engine"
        ));
        let line = &folder.games(game)[0];
        assert_eq!(moves(line).len(), 16);
        assert!(line["move_limit"] == true && line["reason"] == "end" && line["result"] == result);
    }
}

#[test]
fn a_resigned_game_has_no_score() {
    let folder = Folder::new();
    folder.write("book.txt", "d4");
    folder.run(
        "match --game go --size 7 --komi 100 --set Resign=true --depth 4 --games 1 \
         --openings book.txt --out run.jsonl --engine --engine",
    );
    let game = &folder.games("run.jsonl")[0];
    assert!(game["reason"] == "resign" && game["result"] == "white" && game["score"].is_null());
}
