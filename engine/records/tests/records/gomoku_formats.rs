//! The files of Piskvork, Yixin, RenjuNet, RenLib and PlayOK.

use heibai_records::{Collection, Format, Hints, Info, Mark, NodeId};
use heibai_rules::{GameKind, Point, RuleSet};

use crate::{details, moves, open, read, refusal, write};

const NAMES: [Info; 2] = [Info::Black, Info::White];

#[test]
fn the_last_line_of_a_psq_gives_its_rules() {
    for (tail, rules, names) in [
        ("a.exe\nb.exe\n-1\n2,Renju", RuleSet::Renju, ["a.exe", "b.exe"]),
        ("-1\n1,Standard\n", RuleSet::Standard, ["", ""]),
        ("0,Freestyle", RuleSet::Freestyle, ["", ""]),
        ("homo-1\nhomo-Ann\n0", RuleSet::Freestyle, ["", "Ann"]),
    ] {
        let tree = read(format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n{tail}"));
        assert_eq!((tree.variant().rules(), details(&tree, NAMES)), (rules, names), "{tail}");
    }
}

#[test]
fn piskvork_is_told_to_run_only_programs() {
    for (root, names) in
        [("", ""), ("PW[Ann]", "homo-1\nhomo-Ann\n"), ("PB[pbrain-x]", "pbrain-x\nhomo-2\n")]
    {
        let (text, _) = write(&[read(format!("(;GM[4]{root};B[hh])"))], Format::Psq).unwrap();
        assert_eq!(text, format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n{names}0\n"));
    }
}

#[test]
fn rec_counts_from_zero_on_20x20() {
    let tree = read("pbrain-a.exe\r\nhomo-2\r\n0,0,0\r\n19,1,250\r\n0\r\n");
    assert_eq!((moves(&tree).as_str(), details(&tree, NAMES)), ("a20 t19", ["pbrain-a.exe", ""]));
}

#[test]
fn yixins_positions_are_known_by_their_content() {
    assert_eq!(moves(&read([3, 112, 1, 210])), "h8 a14 o15");
    assert_eq!(moves(&read("9\n9\n2\n4 4\n0 8\n")), "e5 i9");
    assert!(refusal("9\n9\n3\n4 4\n0 8\n").ends_with("the file ends before its stones do"));
}

#[test]
fn rif_games_take_their_details_from_the_tables() {
    let text = r#"<?xml version="1.0"?><database><!-- <game> -->
<rule id="1" name="RIF" category="1"/><rule id="7" name="Gomoku - Swap 2" category="2"/>
<player id="1" name="Ann" surname="O&apos;Neil"/><player id="2" surname="Bo"/>
<tournament id="3" name="Tea & cake" start="2026-01-02"/>
<game tournament="3" round="F2" rule="1" black="1" white="2" bresult="0"><move>h8
 i9</move><info>a &lt; b</info></game>
<game rule="1"><move>h8 h99</move></game>
<game rule="7" bresult="0.5"><move/></game></database>"#;
    let games = open(text, &Hints::default()).unwrap();
    let [Ok(renju), Err(error), Ok(gomoku)] = &games[..] else { panic!("{games:?}") };
    let infos = [Info::Black, Info::White, Info::Event, Info::Date, Info::Round, Info::Result];
    assert_eq!(details(renju, infos), ["Ann O'Neil", "Bo", "Tea & cake", "2026-01-02", "F2", "W+"]);
    assert_eq!((moves(renju).as_str(), renju[NodeId::ROOT].comment()), ("h8 i9", "a < b"));
    assert_eq!(
        [renju, gomoku].map(|tree| tree.variant().rules()),
        [RuleSet::Renju, RuleSet::Standard]
    );
    assert_eq!(gomoku.info(Info::Result), Some("0"));
    assert!(error.starts_with("game 2, line 7, column 25: "), "{error}");
}

#[test]
fn a_renlib_library_keeps_its_variations_comments_and_marks() {
    let nodes: [&[u8]; 6] = [
        b"\x00\x08hi\0\0",
        b"\x78\x10",
        b"\x79\x89\x00\x01title\x08\xba\xda\xb7\xbd\0\0A\0",
        b"\x01\x40",
        b"\x68\xc3\x00\x01b\0",
        b"\x69\x60p{\xf2\0",
    ];
    let bytes = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &nodes.concat()].concat();
    let mut hints = Hints::default();
    hints.encoding = "gbk".parse().ok();
    let tree = open(&bytes, &hints).unwrap().remove(0).unwrap();
    assert_eq!((moves(&tree).as_str(), tree.variant().rules()), ("h8 i8 a15", RuleSet::Renju));
    let comments: Vec<_> = tree.walk().map(|id| tree[id].comment()).collect();
    assert_eq!(comments, ["hi", "", "title\n黑方", "", "pär"]);
    let label = |column, row, text: &str| (Point::new(column, row), Mark::Label(text.into()));
    let marks = tree.marks(tree.main_line().nth(1).unwrap());
    assert_eq!(marks, [(Point::new(7, 7), Mark::Triangle), label(8, 7, "A"), label(7, 6, "b")]);
    assert!(
        Collection::from_bytes(bytes.clone(), &Hints::default())
            .unwrap()
            .guessed_encoding()
            .is_some()
    );
    assert_eq!(refusal(&bytes[..35]), "byte 28: the file ends inside a node");
}

#[test]
fn playoks_swap2_choices_are_no_moves_and_may_swap_the_seats() {
    let gomoku = Hints::from(GameKind::Gomoku);
    for (list, black, result) in [
        ("1. h8 h9 2. h6 white 3. -- i7 4. g7 f6 0-1", "a", "W+"),
        ("1. h8 h9 2. h6 black 3. i7 g7\n4. f6 0-1", "b", "B+"),
    ] {
        let tagged = read(format!("[Black \"a\"]\n[White \"b\"]\n[GameType \"61,15\"]\n\n{list}"));
        assert_eq!(tagged.info(Info::Black), Some(black));
        for tree in [tagged, open(list, &gomoku).unwrap().remove(0).unwrap()] {
            assert_eq!(
                (moves(&tree).as_str(), tree.info(Info::Result)),
                ("h8 h9 h6 i7 g7 f6", Some(result))
            );
        }
    }
}

#[test]
fn a_numbered_list_is_one_game_wherever_it_is_wrapped() {
    let list = "1. h8 i9 2. j8 i8 3. i7 g9 4. h9 h10 5. g8 f8 1-0";
    let gaps: Vec<_> = list.match_indices(' ').map(|(at, _)| at).collect();
    for (&first, &second) in
        gaps.iter().flat_map(|first| gaps.iter().map(move |second| (first, second)))
    {
        let mut text = list.to_owned();
        [first, second].iter().for_each(|&at| text.replace_range(at..=at, "\n"));
        let games =
            open(format!("{text}\n1. a1 b2 2. c3 d4"), &Hints::from(GameKind::Gomoku)).unwrap();
        let [Ok(game), Ok(next)] = &games[..] else { panic!("{text}: {} games", games.len()) };
        assert_eq!(
            (moves(game).as_str(), game.info(Info::Result)),
            ("h8 i9 j8 i8 i7 g9 h9 h10 g8 f8", Some("B+")),
            "{text}"
        );
        assert_eq!(moves(next), "a1 b2 c3 d4");
    }
}
