//! `heibai-engine convert`.

use super::Folder;

#[test]
fn games_go_round_the_formats() {
    let folder = Folder::with(&[("typed.dat", "1. F5 D6 2. C3\r\n\r\nｆ５ｆ６ｅ６\r\n")]);
    for step in ["typed.dat a.SGF", "a.SGF b.ggf", "b.ggf c.txt"] {
        let finished = folder.call(&format!("convert {step}"), "");
        assert_eq!((finished.status, finished.errors.as_str()), (Some(0), ""), "{step}");
    }
    assert!(folder.read("a.SGF").contains("GM[2]SZ[8]\n;B[fe];W[df];B[cc])"));
    assert_eq!(folder.read("c.txt"), "f5d6c3\nf5f6e6\n");
    assert_eq!(folder.output("convert - - --to txt --only 2", &folder.read("b.ggf")), "f5f6e6");

    folder.output("convert - d.psq --game gomoku --size 20", "a1 t20 j10");
    assert!(folder.read("d.psq").starts_with("Piskvorky 20x20, 0:0, 0\n1,20,0\n20,1,0\n"));
    assert_eq!(folder.output("convert d.psq - --to txt", ""), "a1t20j10");
    let go = folder.output("--rules japanese convert - - --game go --size 9 --komi 0.5", "j9 pass");
    assert!(go.contains("GM[1]SZ[9]RU[Japanese]KM[0.5]\n;B[ia];W[])"), "{go}");
}

#[test]
fn a_match_converts_to_a_collection() {
    let folder = Folder::with(&[]);
    folder.output("match --games 2 --depth 1 --engine name=a --engine name=b --out run.jsonl", "");
    let games = folder.output("convert run.jsonl - --to ggf", "");
    let players = games.lines().map(|game| &game["(;GM[Othello]".len()..][..10]);
    assert_eq!(players.collect::<Vec<_>>(), ["PB[a]PW[b]", "PB[b]PW[a]"]);
}

#[test]
fn what_is_skipped_or_left_out_is_named() {
    let text = "(;GM[2];B[fe]C[good](;W[df])(;W[ff]))\n(;GM[3])\n(;GM[1];B[aa])\n(;GM[2];B[dc])";
    let folder = Folder::with(&[("in.sgf", text)]);
    let finished = folder.call("convert in.sgf out.ggf", "");
    assert_eq!((finished.status, folder.read("out.ggf").lines().count()), (Some(0), 2));
    assert_eq!(
        finished.errors.lines().collect::<Vec<_>>(),
        [
            "skipped: in.sgf: game 2, line 2, column 3: GM[3] (chess) is not Go (1), Reversi (2) or Gomoku (4)",
            "skipped: game 3: GGF cannot hold a game of go",
            "note: GGF cannot hold comments: left out of 1 of 2 games",
            "note: GGF cannot hold variations: left out of 1 of 2 games",
            "wrote 2 of 4 games",
        ]
    );
}

#[test]
fn a_failure_says_why_and_loses_nothing() {
    let torn = "(;GM[2];B[fe])\n(;GM[2];B[fe];W[d";
    let files =
        [("old.sgf", "old"), ("bad.sgf", "(;B[aa];W[aa])"), ("torn.sgf", torn), ("list", "h8 h9")];
    let folder = Folder::with(&files);
    for (arguments, status, cause) in [
        ("bad.sgf old.sgf", 1, "bad.sgf: line 1, column 8: illegal move a19 for white (move 2)"),
        ("absent old.sgf", 1, "cannot read absent: "),
        ("list old.sgf", 1, "pass --game"),
        ("list new.ggf --game gomoku", 1, "GGF cannot hold a game of gomoku"),
        ("torn.sgf torn.sgf", 1, "torn.sgf is left as it was"),
        ("torn.sgf old.sgf --only 3", 1, "it has no game 3"),
        ("torn.sgf absent/new.sgf", 1, "cannot write absent/new.sgf: "),
        ("torn.sgf new.doc", 2, "expected sgf, ggf, txt, obf or psq"),
        ("torn.sgf new.wtb", 2, "WTHOR can be read, but not written"),
        ("list new.sgf --game go --handicap 2", 2, "only the record can give a handicap"),
        ("list new.sgf --game go --rules renju", 2, "unknown rules 'renju'"),
    ] {
        folder.fails(&format!("convert {arguments}"), status, cause);
    }
    assert!(
        files.iter().all(|(name, text)| folder.read(name) == *text)
            && folder.files() == files.len()
    );

    folder.fails("convert torn.sgf new.txt", 1, "1 of 2 games could not be read");
    assert_eq!(folder.read("new.txt").trim(), "f5");
}

#[test]
fn a_file_is_not_written_over_if_it_holds_more_than_its_games() {
    for (name, text) in [
        ("heading.txt", "Tiger\nf5d6c3\n"),
        ("remark.txt", "f5d6c3 # nice\n"),
        ("before.sgf", "From a friend\n(;B[aa])"),
        ("after.sgf", "(;B[aa])\nThanks :)"),
    ] {
        let folder = Folder::with(&[(name, text)]);
        folder.fails(&format!("convert {name} {name}"), 1, "is left as it was");
        assert_eq!(folder.read(name), text);
    }
    let folder = Folder::with(&[("plain.txt", "F5 D6 C3\r\n\r\n")]);
    folder.output("convert plain.txt plain.txt", "");
    assert_eq!(folder.read("plain.txt"), "f5d6c3\n");
}
