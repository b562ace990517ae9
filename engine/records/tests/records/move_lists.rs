//! Transcripts and move lists as people type and paste them.

use heibai_records::{Collection, ErrorKind, Hints};
use heibai_rules::{GameKind, Variant};

use crate::{moves, open, read, refusal};

#[track_caller]
fn lists(text: &str, hints: &Hints) -> Vec<String> {
    open(text, hints).unwrap().into_iter().map(|tree| moves(&tree.unwrap())).collect()
}

#[test]
fn typed_transcripts_read_alike() {
    for text in [
        "f5d6c3d3c4",
        "F5 D6, C3;D3\tC4 \r\n",
        "1. f5 d6 2. c3 d3 3. c4",
        "1.f52.d63.c34.d35.c4",
        "1) f5 d6\n2) c3 d3\n3) c4\n",
        "f5\nd6\nc3\nd3\nc4",
        "f5d6c3\nd3c4",
        "Game 2: f5d6c3d3c4",
        "Black: R2D2\nScore: 33/31\nf5d6c3d3c4",
        "棋谱：f5 d6 c3 d3 c4",
        "f5d6c3d3\n5. c4",
        "1,f5,d6\n,,\n2,c3,d3\n \n3,c4,\n",
        "My game, 2026/12/25\n\n# tiger\nf5-d6-c3-d3-c4 33-31 % won",
        "１．Ｆ５　ｄ６、ｃ３，ｄ３　Ｃ４。",
        "\"f5\",\"d6\",\"c3\",\"d3\",\"c4\"",
    ] {
        assert_eq!(moves(&read(text)), "f5 d6 c3 d3 c4", "{text}");
    }
}

#[test]
fn passes_may_be_written_or_left_out() {
    for pass in ["", " pass ", "PA", "ps", "0000", " -- ", "パス"] {
        let tree = read(format!("d3c3b3b2f5a3a1c1{pass}e3"));
        assert_eq!(moves(&tree), "d3 c3 b3 b2 f5 a3 a1 c1 pass e3", "{pass}");
    }
    let wipeout = read("e6f4e3f6g5d6e7f5c5 pass pass");
    assert_eq!(wipeout.verdict().unwrap().to_string(), "B+64");
}

#[test]
fn lines_are_games_unless_they_can_only_go_on() {
    assert_eq!(
        lists("f5d6\nc4e3\n\nGame 3\nf5f6\ne6f4\nd3c5", &Hints::default())[..2],
        ["f5 d6", "c4 e3"]
    );
    assert_eq!(
        lists("f5d6c3d3\nf5f6e6\nf4e3", &Hints::default()),
        ["f5 d6 c3 d3", "f5 f6 e6 f4 e3"]
    );
    assert_eq!(lists("1. f5 f6\n2. e6 f4", &Hints::default()), ["f5 f6 e6 f4"]);
    assert_eq!(lists("1. f5 d6\n2. f5 f6", &Hints::default()), ["f5 d6", "f5 f6"]);
    let gomoku = Hints::from(GameKind::Gomoku);
    assert_eq!(lists("h8i9\nj10k11\n", &gomoku), ["h8 i9", "j10 k11"]);
    assert_eq!(lists("1 H8 I9\n2 J10 K11\n\nh8\ng7", &gomoku), ["h8 i9 j10 k11", "h8 g7"]);
    assert_eq!(lists("q16 pass pass d4", &Hints::from(GameKind::Go)), ["q16 pass pass d4"]);
}

#[test]
fn a_slip_is_placed_and_another_game_is_asked_about() {
    assert!(
        refusal("f5 d6\nc3 d3\nc4 a1")
            .starts_with("line 3, column 4: illegal move a1 for white (move 6)")
    );
    assert!(
        refusal("f5d6c3d3\nf5d6c3d3c4 oops")
            .starts_with("game 2, line 2, column 12: 'oops' is not a move")
    );
    assert!(refusal("f5d6c3\nff5f6e6f4\nf5f4").contains("line 2, column 1: 'ff5f6e6f4' is not"));
    let error = Collection::from_bytes("h8i9j10\nh8h9".into(), &Hints::default()).unwrap_err();
    assert!(error.kind() == ErrorKind::Ambiguous && error.to_string().contains("pass --game"));
    assert!(refusal("pa".repeat(200_000)).contains("more moves than the limit of 10,000"));
    let stray = open("h8 9 j10", &Hints::from(GameKind::Gomoku)).unwrap().remove(0);
    assert_eq!(stray.unwrap_err(), "line 1, column 4: '9' is not a move");
}

#[test]
fn pasted_text_is_a_record_a_position_or_moves() {
    let go = Variant::new(GameKind::Go).with_size(9).unwrap();
    let board = ["--------"; 3].join("\n");
    for (text, game, fen) in [
        ("f5", GameKind::Reversi, "8/8/8/3ox3/3xxx2/8/8/8 o"),
        ("8/8/8/3ox3/3xo3/8/8/8 x moves f5", GameKind::Reversi, "8/8/8/3ox3/3xxx2/8/8/8 o"),
        (
            &format!("{board}\n---OX---\n---XXX--\n{board}\nO"),
            GameKind::Reversi,
            "8/8/8/3ox3/3xxx2/8/8/8 o",
        ),
        ("a1 J9", GameKind::Go, "8o/9/9/9/9/9/9/9/x8 x"),
        (" 3/1x1/3 o\n", GameKind::Go, "3/1x1/3 o"),
        ("(;GM[4]SZ[5];B[aa])", GameKind::Gomoku, "x4/5/5/5/5 o"),
    ] {
        let tree = Collection::from_pasted(text, go).unwrap().game(0).unwrap();
        assert_eq!((tree.variant().game(), tree.game().position().fen().as_str()), (game, fen));
    }
}
