//! GIB, NGF and UGF, and the SGF that servers write.

use heibai_records::{Collection, Hints, Info, NodeId, Tree};
use heibai_rules::RuleSet;

use crate::{details, moves, read, refusal};

const PLAYERS: [Info; 6] =
    [Info::Black, Info::BlackRank, Info::White, Info::WhiteRank, Info::Result, Info::Date];

fn komi(tree: &Tree) -> f32 {
    tree.variant().komi().points()
}

#[test]
fn gib_has_its_handicap_komi_players_and_result() {
    let text = r"\HS
\[GAMEWHITENAME=white (3D)\]
\[GAMEBLACKNAME=black (two)(1K)\]
\[GAMEINFOMAIN=GTIME:600-30-3,GRLT:1,ZIPSU:25,GONGJE:5\]
\[GAMETAG=S1,C2026:01:02:03:04\]
\HE
\GS
INI 0 1 3 &4
STO 0 2 2 15 15
SKI 0 3
STO 0 4 2 2 5
\GE";
    let tree = read(text);
    assert_eq!(
        details(&tree, PLAYERS),
        ["black (two)", "1K", "white", "3D", "W+2.5", "2026-01-02"]
    );
    assert_eq!((moves(&tree).as_str(), komi(&tree)), ("q4 pass c14", 0.5));
    assert_eq!(tree[NodeId::ROOT].values("AB"), ["dd", "pd", "dp"]);
    assert_eq!(
        ["TM", "OT"].map(|name| tree[NodeId::ROOT].property(name).unwrap()),
        ["600", "3x30 byo-yomi"]
    );
    let tagged = read("\\HS\n\\[GAMETAG=S1,G65,W3,Z0\\]\n\\HE\n\\GS\n\\GE");
    assert_eq!((komi(&tagged), tagged.info(Info::Result)), (6.5, Some("B+R")));
    assert_eq!(
        refusal(text.replace("2 2 5", "2 2 19")),
        "line 11, column 1: STO 0 4 2 2 19 is not on the 19x19 board"
    );
    assert!(refusal(text.replace(r"\GE", "")).ends_with(r"cut short: expected \GE"));
}

#[test]
fn ngf_is_read_with_either_header() {
    let new = |handicap, result| {
        read(format!(
            "Title\n9\nwhite one   3D\nblack 9DP\nsite\n{handicap}\n0\n6\n20260102 [03:04]\n5\n{result}\n2\nPMABWFCCF\nPMACBAAAA\n"
        ))
    };
    let tree = new(2, "White wins by 2.5!");
    assert_eq!(details(&tree, PLAYERS), ["black", "9p", "white one", "3d", "W+2.5", "2026-01-02"]);
    assert_eq!(
        (moves(&tree).as_str(), komi(&tree), tree.variant().handicap()),
        ("e8 pass", 6.0, 2)
    );
    assert_eq!(komi(&new(0, "")), 6.5);
    for (sentence, result) in
        [("White loses on time", "B+T"), ("Black wins by resign!", "B+R"), ("백 3집반승", "W+3.5")]
    {
        assert_eq!(new(0, sentence).info(Info::Result), Some(result));
    }
    let old = read(
        "GI赛\nGI甲 初段\nGI乙 五段\nGI\nGI\nGI2026-1-2\nGI19\nGI0\nGI0\nGI6\nGI2\nPMABBREER\nPMACWEEEE\nGI1\nIDB[2] 白中盘胜[EndTxt]\n",
    );
    assert_eq!(details(&old, PLAYERS), ["甲", "初段", "乙", "五段", "W+R", "2026-01-02"]);
    assert_eq!(
        (moves(&old).as_str(), old[old.end_of(NodeId::ROOT)].comment()),
        ("r16 d16", "白中盘胜")
    );
}

#[test]
fn ugf_has_its_own_handicap_stones_and_encoding() {
    let text = "[Header]\r\nLang=SJIS\r\nDate=2026/01/02,03:04\r\nRule=CHN\r\nSize=9\r\nHdcp=2,-5.50\r\nWinner=W,C\r\n\
        PlayerB=山田,1k,,\r\nPlayerW=b,2d\r\n[Data]\r\nAA,B1,0,0\r\nGG,B1,0,0\r\nEB,W1,1,0\r\nYA,B1,2,0\r\n[Figure]\r\nx";
    let tree = read(encoding_rs::SHIFT_JIS.encode(text).0);
    assert_eq!(details(&tree, PLAYERS), ["山田", "1k", "b", "2d", "W+R", "2026-01-02"]);
    assert_eq!(
        (moves(&tree).as_str(), komi(&tree), tree.variant().rules()),
        ("e2 pass", -5.5, RuleSet::Chinese)
    );
    assert_eq!(tree.game().position().fen(), "9/9/6x2/9/9/9/9/4o4/x8 o");
    assert!(
        refusal(text.replace("Lang=SJIS", "Crypt=1")).ends_with("encrypted UGF is not supported")
    );
}

#[test]
fn foxs_komi_follows_its_handicap_and_its_rules() {
    for (root, points) in [
        ("KM[0]HA[0]RU[Japanese]", 6.5),
        ("KM[0]RU[Chinese]", 7.5),
        ("KM[325]HA[0]RU[Chinese]", 6.5),
        ("KM[0]HA[1]", 0.5),
        ("KM[375]HA[2]RU[Chinese]", 0.5),
        ("KM[650]HA[3]", 0.5),
        ("KM[325]HA[2]RU[Chinese]", 6.5),
        ("KM[-650]", -6.5),
        ("KM[0.0]", 0.0),
    ] {
        let tree = read(format!("(;GM[1]SZ[19]{root}AP[GNU Go:3.8]AP[foxwq])"));
        assert_eq!((komi(&tree), komi(&read(tree.to_sgf()))), (points, points), "{root}");
    }
}

#[test]
fn rules_are_saved_only_if_something_named_them() {
    for text in ["(;SZ[9];B[aa])", "(;GM[4];B[aa])", "Piskvorky 15x15, 0:0, 0\n1,1,0"] {
        assert!(!read(text).to_sgf().contains("RU["), "{text}");
    }
    assert!(read("(;RU[Japanese])").to_sgf().contains("RU[Japanese]"));
    let mut hints = Hints::default();
    hints.rules = Some("chinese".into());
    let hinted = Collection::from_bytes("(;SZ[9])".into(), &hints).unwrap().game(0).unwrap();
    assert!(hinted.to_sgf().contains("RU[Chinese]"));
}

#[test]
fn a_bare_bracket_stays_in_its_name_or_comment() {
    for comment in [
        "w [3k]: hi\nb [2k]: (good) luck",
        "Al[1k]: hi\nBob[2k]: yo :)",
        "see [1]",
        "(see [a]) ok",
        "ha :] ha",
        "sad :[",
    ] {
        let tree = read(format!(
            "(;SZ[9]PB[b [2k]]PW[w];B[ee]C[{comment}](;W[gc]C[{comment}]\n---\n;B[aa])(;W[cc]))"
        ));
        let first = tree.main_line().nth(1).unwrap();
        assert_eq!((tree[first].comment(), tree[first].children().len()), (comment, 2));
        assert_eq!((tree.info(Info::Black), moves(&tree).as_str()), (Some("b [2k]"), "e5 g7 a9"));
        assert_eq!(read(tree.to_sgf()), tree);
    }
}

#[test]
fn stray_text_between_nodes_is_left_out_with_a_warning() {
    for stray in ["-----", "Page 2 of 3", "=== 黑 ===\n\n> "] {
        let text = format!("(;SZ[9];B[ee]\n{stray}\nC[kept]\n{stray}\n;W[gc])");
        let games = Collection::from_bytes(text.into(), &Hints::default()).unwrap();
        let (tree, warnings) = games.game_with_warnings(0).unwrap();
        assert_eq!(tree, read("(;SZ[9];B[ee]C[kept];W[gc])"));
        assert!(warnings[0].to_string().starts_with("line 2, column 1: text outside any property"));
        assert!(games.has_more_than_games());
    }
}
