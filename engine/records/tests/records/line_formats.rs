//! GGF, OBF, PSQ, WTHOR and match results as trees, and what each writer leaves out.

use heibai_records::{Collection, Format, Hints, Info, NodeId};
use heibai_rules::RuleSet;

use crate::{moves, open, read, refusal, write};

const AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";

#[test]
fn ggf_survives_a_trip_through_sgf() {
    let text = "(;GM[Othello]PC[GGS/os]DT[947375357]PB[a]PW[b]RB[1720]RE[-12.5:r]KM[-3.1]TI[15:00//02:00]\
        TY[8k]BO[8 ---------------------------O*------***-------------------------- O]W[D6/1.5/2]B[C3];)\n";
    let tree = read(read(format!("1 {text}")).to_sgf());
    assert_eq!(
        [Info::Date, Info::Result].map(|info| tree.info(info).unwrap()),
        ["2000-01-08", "W+R"]
    );
    assert_eq!(write(&[tree], Format::Ggf).unwrap(), (text.to_owned(), vec![]));
    assert!(
        refusal("(;GM[Othello]\nB[F5]W[A1];)").starts_with("line 2, column 6: illegal move a1")
    );
    assert!(refusal("(;GM[Amazons]TY[10];)").ends_with("is Amazons, not Othello"));
}

#[test]
fn obf_keeps_its_scores() {
    let line = format!("{AFTER_F5}; D6:+0; F4:-6;\n");
    let games = open(
        format!("Problems\n% two\n{line}\n\"{AFTER_F5}\",D6:+0,F4:-6\n{AFTER_F5}X"),
        &Hints::default(),
    );
    let [Ok(first), Ok(second), Err(third)] = &games.unwrap()[..] else {
        panic!("not three lines")
    };
    assert_eq!(first, second);
    assert!(third.starts_with("game 3, line 6, column 1: bad position"));
    assert_eq!(write(&[read(first.to_sgf())], Format::Obf).unwrap(), (line, vec![]));
}

#[test]
fn psq_has_names_times_and_any_size() {
    let tree =
        read("Piskvorky 20x20, 0:0, 1\r\n10,10,456\r\n20,1\r\nfirst.exe\r\nsecond.exe\r\n0\r\n");
    assert_eq!((moves(&tree).as_str(), tree.info(Info::Black)), ("j11 t20", Some("second.exe")));
    let text = "Piskvorky 20x20, 0:0, 0\n10,10,456\n20,1,0\nsecond.exe\nfirst.exe\n0\n";
    assert_eq!(write(&[tree], Format::Psq).unwrap(), (text.to_owned(), vec![]));
    for (text, message) in [
        ("Piskvorky 15x15, 0:0, 0\n16,1,0", "line 2, column 1: 16,1 is not on the 15x15 board"),
        (
            "Piskvorky 15x15, 0:0, 0\n1,1,0\n2,x,0\n3,3,0",
            "line 3, column 1: expected x,y,ms, found '2,x,0'",
        ),
        ("Piskvorky 20x30, 0:0, 0\n", "line 1, column 1: a 20x30 board is not supported"),
    ] {
        assert_eq!(refusal(text), message);
    }
}

#[test]
fn wthor_takes_its_names_from_the_files_beside_it() {
    let header = [20, 26, 1, 2, 2, 0, 0, 0, 0, 0, 0xea, 7, 8, 0, 0, 0];
    let game = [&[0, 0, 1, 0, 7, 0, 40, 32, 56, 64][..], &[0; 58]].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("base.wtb");
    std::fs::write(&path, [&header[..], &game, &game[..30]].concat()).unwrap();
    std::fs::write(folder.path().join("WTHOR.JOU"), [&[0; 36][..], b"Andr\xe9", &[0; 15]].concat())
        .unwrap();
    let base = Collection::open(&path, &Hints::default()).unwrap();
    let tree = base.game(0).unwrap();
    let details =
        [Info::Black, Info::White, Info::Date, Info::Result].map(|i| tree.info(i).unwrap());
    assert_eq!((moves(&tree).as_str(), details), ("f5 d6", ["André", "Player 7", "2026", "B+16"]));
    assert!(
        base.game(1)
            .unwrap_err()
            .to_string()
            .ends_with("game 2, byte 114: the file ends before its last game does")
    );
}

#[test]
fn a_match_opens_as_a_collection() {
    let text = r#"{"version":1,"game":"reversi","index":0,"black":"(;B[aa])","white":"b","moves":["f5"],"result":"black","reason":"crash","detail":"b ended"}
{"version":1,"game":"go","size":9,"rules":"japanese","komi":0.5,"handicap":2,"moves":["e5","pass","pass"],"result":"white","reason":"end","score":[0,0.5]}
{"version":2}
{"version":1,"game":"go","mo"#;
    let games = open(text, &Hints::default()).unwrap();
    let [Ok(reversi), Ok(go), Err(newer), Err(torn)] = &games[..] else { panic!("{games:?}") };
    assert_eq!(
        (reversi.info(Info::Result), reversi[reversi.end_of(NodeId::ROOT)].comment()),
        (Some("B+F"), "b ended")
    );
    assert_eq!((go.variant().rules(), go.info(Info::Result)), (RuleSet::Japanese, Some("W+0.5")));
    assert_eq!(go.game().position().fen(), "9/9/6x2/9/4o4/9/2x6/9/9 x");
    assert!(
        newer.contains("version 2") && torn.starts_with("game 4, line 4, column 28: bad JSON"),
        "{torn}"
    );
}

#[test]
fn indented_json_is_not_taken_for_a_move_list() {
    let text = "[\n {\n  \"moves\": [\n   \"f5\",\n   \"d6\"\n  ]\n }\n]";
    assert!(refusal(text).ends_with("one JSON object a line"));
}

#[test]
fn writers_say_what_they_cannot_hold() {
    let rich = read("(;GM[2]PB[a];B[fe]C[good]TR[aa](;W[df];AB[aa];B[cc])(;W[ff]))");
    let (text, notes) = write(&[rich, read("f5f6e6")], Format::MoveList).unwrap();
    assert_eq!(text, "f5d6\n\nf5f6e6\n");
    let things = [
        "comments",
        "marks",
        "setup or illegal moves, and the play after them",
        "the players' names",
        "variations",
    ];
    assert_eq!(
        notes,
        things.map(|what| format!("a move list cannot hold {what}: left out of 1 of 2 games"))
    );
    for (text, format, message) in [
        ("(;B[aa])", Format::Ggf, "GGF cannot hold a game of go"),
        (
            AFTER_F5,
            Format::MoveList,
            "a move list cannot hold a game that starts from a set-up position",
        ),
        ("f5", Format::Wthor, "WTHOR can be read, but not written"),
    ] {
        assert_eq!(write(&[read(text)], format).unwrap_err(), message);
    }
}

#[test]
fn a_damaged_last_stone_is_not_taken_for_a_name() {
    let error = refusal("Piskvorky 15x15, 11:11, 0\n8,8,0\n10,x,0\na\nb\n0\n");
    assert_eq!(error, "line 3, column 1: expected x,y,ms, found '10,x,0'");
}

#[test]
fn a_match_line_with_no_size_has_that_of_its_fen() {
    let tree = read(r#"{"version":1,"game":"go","fen":"3/1x1/3 o","moves":["a1"]}"#);
    assert_eq!(tree.game().position().fen(), "3/1x1/o2 x");
}
