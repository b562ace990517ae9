//! Openings from records, and cut at a ply.

use super::*;

const MATCH: &str = "match --games 4 --depth 1 --engine --engine --out run.jsonl --openings";

fn openings(folder: &Folder, flags: &str) -> Vec<String> {
    let _ = fs::remove_file(folder.path("run.jsonl"));
    folder.run(&format!("{MATCH} {flags}"));
    folder.games("run.jsonl").iter().step_by(2).map(|game| opening(game).join(" ")).collect()
}

#[test]
fn every_format_gives_the_same_distinct_openings() {
    let folder = Folder::new();
    folder.write("plain.txt", "f5d6c3d3\nf5d6c5\nf5f6e6\n");
    folder.write("numbered.txt", "1. F5 D6 2. C3 D3\n\n1. F5 F6 2. E6\n");
    folder.run("convert plain.txt book.sgf");
    folder.run("convert plain.txt book.ggf");
    for file in ["plain.txt", "numbered.txt", "book.sgf", "book.ggf"] {
        assert_eq!(
            openings(&folder, &format!("{file} --opening-plies 2")),
            ["f5 d6", "f5 f6"],
            "{file}"
        );
    }
    assert_eq!(openings(&folder, "book.sgf"), ["f5 d6 c3 d3", "f5 d6 c5"]);

    fs::rename(folder.path("run.jsonl"), folder.path("old.jsonl")).unwrap();
    assert_eq!(openings(&folder, "old.jsonl --opening-plies 3"), ["f5 d6 c3", "f5 d6 c5"]);
    let stderr = folder.fail(&format!("{MATCH} old.jsonl"), 1);
    assert!(stderr.contains("already over: --opening-plies cuts it"), "{stderr}");
}

#[test]
fn a_record_is_replayed_under_the_matchs_rules_and_an_unfit_one_is_named() {
    let folder = Folder::new();
    folder
        .write("book.sgf", "(;GM[1]SZ[19];B[aa])(;GM[1]SZ[5]RU[Japanese]KM[0];B[cc];W[bb];B[dd])");
    let line =
        format!("{MATCH} book.sgf --opening-plies 2 --game go --size 5 --nodes 5 --max-moves 4");
    let stderr = folder.fail(&line, 0);
    assert!(
        stderr.contains(
            "1 of the 2 games in book.sgf are left out, such as game 1: it is go on 19x19"
        ),
        "{stderr}"
    );
    let game = &folder.games("run.jsonl")[0];
    assert!(opening(game) == ["c3", "b4"] && game["rules"] == "chinese" && game["fen"].is_null());
}

#[test]
fn a_list_with_a_bad_line_is_still_refused() {
    let folder = Folder::new();
    for text in ["f5d6\nf5f5", "f5d6\nMy openings", "f5d6\nf5,#N/A"] {
        folder.write("book.txt", text);
        let stderr = folder.fail(&format!("{MATCH} book.txt"), 1);
        assert!(stderr.contains("book.txt, line 2: "), "{stderr}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn shared_data_a_wthor_base_gives_openings() {
    let base = heibai_tests::shared_data("reversi/WTH_1977.wtb");
    let flags = format!("{} --opening-plies 8", shell_words::quote(base.to_str().unwrap()));
    let found = openings(&Folder::new(), &flags);
    assert!(found[0] != found[1] && found.iter().all(|moves| moves.split(' ').count() == 8));
}
