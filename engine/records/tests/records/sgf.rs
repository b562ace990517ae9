//! SGF as servers and other programs write it.

use heibai_records::{Collection, ErrorKind, Hints, Info, Mark, NodeId};
use heibai_rules::{Color, Point, RuleSet};

use crate::{moves, open, read, refusal};

fn warnings(text: &str) -> Vec<String> {
    let collection = Collection::from_bytes(text.into(), &Hints::default()).unwrap();
    collection.game_with_warnings(0).unwrap().1.iter().map(ToString::to_string).collect()
}

#[test]
fn untidy_files_read_like_a_clean_one() {
    let clean = read("(;GM[1]FF[4]SZ[9]C[a\nb];B[cc];W[];B[dd])");
    for text in [
        "From: me :-) (see below) (;-)\r\n\r\n(\r\n;GaMe[1] SiZe [9]\r\nComment[a\r\nb];Black[cc];White[tt];B[dd])\r\nbye",
        "\u{feff}(;gm[1]sz[9:9]c[a\rb];b[CC];w[pass];b[dd])\u{1a}",
        "(GM[1]SZ[9]KM[]C[a]C[\\\nb](;B[cc](;W[](;B[dd]))))",
        "(;SZ[9]C[a\n\rb]B[cc]W[]B[dd])",
    ] {
        assert_eq!(read(text), clean, "{text}");
    }
}

#[test]
fn the_root_gives_the_rules_and_the_komi() {
    for (root, rules, komi) in [
        ("", RuleSet::Japanese, 0.0),
        ("RU[chinese]KM[7,5]", RuleSet::Chinese, 7.5),
        ("RU[AGA]KM[-5]", RuleSet::Aga, -5.0),
        ("RU[Ing]KM[8]", RuleSet::Chinese, 8.0),
        ("RU[NZ]KM[7 points]", RuleSet::NewZealand, 7.0),
        ("RU[Ing]KM[3.75]", RuleSet::Chinese, 7.5),
        ("RU[Korean]KM[6目半]", RuleSet::Japanese, 6.5),
        ("RU[Tromp-Taylor]KM[325.0]", RuleSet::TrompTaylor, 325.0),
        ("RU[Stone scoring]KM[325]", RuleSet::Japanese, 6.5),
        ("AP[foxwq]KM[375]", RuleSet::Japanese, 7.5),
        ("AP[foxwq]KM[650]", RuleSet::Japanese, 6.5),
        ("AP[foxwq]KM[50]", RuleSet::Japanese, 0.5),
        ("KM[50]", RuleSet::Japanese, 50.0),
        ("GM[4]RU[4]", RuleSet::Renju, 0.0),
        ("GM[4]RU[1]", RuleSet::Standard, 0.0),
        ("GM[4]", RuleSet::Freestyle, 0.0),
    ] {
        let tree = read(format!("(;{root})"));
        assert_eq!(
            (tree.variant().rules(), tree.variant().komi().points()),
            (rules, komi),
            "{root}"
        );
        assert_eq!(read(tree.to_sgf()), tree, "{root}");
    }
    for rules in ["RU[AGA]", "RU[NZ]", "RU[Ing]"] {
        assert!(read(format!("(;{rules})")).to_sgf().contains(rules));
    }
    assert_eq!(
        warnings("(;RU[mine])"),
        ["line 1, column 3: the rules 'mine' are unknown: read as japanese"]
    );
}

#[test]
fn every_way_of_writing_a_handicap_gives_one_position() {
    let fen = |text| read(text).game().position().fen();
    let expected = fen("(;SZ[9]HA[2]AB[gc][cg];W[ee])");
    for text in
        ["(;SZ[9]HA[2];AB[gc][cg];W[ee])", "(;SZ[9]HA[2];B[gc];B[cg];W[ee])", "(;SZ[9]HA[2];W[ee])"]
    {
        assert_eq!(fen(text), expected, "{text}");
    }
    assert_eq!(fen("(;SZ[3]HA[2]AB[aa:ba])"), "xx1/3/3 o");
    assert_eq!(fen("(;SZ[3]AB[aa:ba];AE[aa]AW[cc]PL[W])"), "1x1/3/2o o");
}

#[test]
fn moves_against_ko_or_suicide_rules_are_played_with_a_warning() {
    let ko = "(;SZ[4]AB[ba][ab][bc]AW[ca][db][cc][bb];B[cb];W[bb];B[dd])";
    assert_eq!(
        warnings(ko),
        [
            "line 1, column 46: illegal move b3 for white (move 2): the ko may not be taken back at once"
        ]
    );
    let game = read(ko).game();
    assert_eq!(game.position().fen(), "1xo1/xo1o/1xo1/3x o");
    assert_eq!(Color::BOTH.map(|side| game.position().as_go().unwrap().prisoners(side)), [1, 1]);

    let game = read("(;SZ[3]RU[NZ]AB[aa]AW[ab][bb][ca];B[ba])").game();
    assert_eq!(game.position().fen(), "2o/oo1/3 o");
    assert_eq!(game.position().as_go().unwrap().prisoners(Color::White), 2);
    assert_eq!(read("(;SZ[2]AB[aa]AW[ab][ba])").game().position().fen(), "1o/o1 x");
    assert!(warnings("(;B[aa](;W[bb])(;W[aa]))")[0].ends_with("the square is taken"));
}

#[test]
fn reversi_passes_are_put_in_and_gomoku_rules_are_inferred() {
    let root = "GM[2]AE[dd:ee]AW[aa][ac]AB[ba][bc]PL[B]";
    let tree = read(format!("(;{root}(;W[ca];W[cc];B[];W[])(;W[cc]))"));
    assert_eq!(tree.game().moves().len(), 4);
    assert_eq!(tree, read(format!("(;{root};B[](;W[ca];B[];W[cc];B[];W[])(;W[cc]))")));
    assert_eq!(moves(&read("(;GM[2];B[fe];W[D6])")), "f5 d6");

    let overline =
        "(;GM[4];B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ee];B[fa];W[ff];B[da];W[hh])";
    assert_eq!(read(overline).variant().rules(), RuleSet::Standard);
    assert_eq!(moves(&read("(;GM[4]SZ[20];B[tt])")), "t1");
}

#[test]
fn old_marks_and_unknown_properties_are_kept() {
    let tree = read(r"(;SZ[9]L[aa][bb]M[cc]XY[1][\]\\]GN[x])");
    let label = |at, text: &str| (Point::new(at, at), Mark::Label(text.into()));
    assert_eq!(
        tree.marks(NodeId::ROOT),
        [(Point::new(2, 2), Mark::Cross), label(0, "a"), label(1, "b")]
    );
    assert_eq!(read(tree.to_sgf())[NodeId::ROOT].values("XY"), ["1", r"]\"]);
}

#[test]
fn an_escaped_colon_stays_escaped_where_a_plain_one_could_part_a_value() {
    let mut tree = read(r"(;AP[a\:b:1]C[c\:d]XY[e:f][g\:h:\]]a1B[])");
    assert_eq!(tree[NodeId::ROOT].values("XY"), ["e:f", "g:h:]"]);
    tree.set_info(Info::Black, "i:j");
    let text = tree.to_sgf();
    assert!(text.ends_with("A1B[]AP[a\\:b:1]C[c:d]PB[i:j]XY[e:f][g\\:h:\\]])\n"), "{text}");
    assert_eq!(read(text), tree);
}

#[test]
fn only_the_setup_chains_without_a_liberty_are_taken_off() {
    let fen = |text| read(text).game().position().fen();
    assert_eq!(fen("(;SZ[4]AB[aa:dd]AW[ba:bd]AE[aa]AE[dd])"), "1o2/1o2/1o2/1o2 x");
    assert_eq!(fen("(;SZ[4]AB[aa:ad][ca:dc][cd]AW[bd:ba])"), "1oxx/1oxx/1oxx/1ox1 x");
    assert_eq!(read("(;SZ[25]AB[aa:yx][ay:xy])").game().position().stones().count(), 624);
}

#[test]
fn damage_is_reported_with_its_place_and_cause() {
    for (text, message) in [
        (
            "(;SZ[9]\n;B[cc]\n ;W[cc])",
            "line 3, column 2: illegal move c7 for white (move 2): the square is taken",
        ),
        ("(;PB[黑]SZ[9];B[jj])", "line 1, column 14: B[jj] is not on the 9x9 board"),
        ("(;SZ[9]AB[aa:zz])", "line 1, column 8: AB[aa:zz] is not on the 9x9 board"),
        ("(;B[aa];W[b", "line 1, column 10: this '[' is never closed"),
        ("(;B[aa];W[bb]\n", "line 1, column 14: the game is cut short: expected ')'"),
        ("(;B[aa];W;B[bb])", "line 1, column 9: expected '[' after 'W'"),
        ("(;B[aa]];W[bb])", "line 1, column 8: expected a property, ';', '(' or ')', found ']'"),
        ("(;B[aa]);W[bb])", "line 1, column 8: this ')' ends the game, but more moves follow"),
        (
            "(;GM[2];B[fe];B[dc])",
            "line 1, column 14: illegal move d3 for black (move 2): it is the other side's turn",
        ),
        ("(;SZ[big])", "line 1, column 3: SZ[big] is not a board size"),
        ("(;SZ[19:9])", "line 1, column 3: a 19x9 board is not supported"),
        ("\0\u{1}\u{2}\0x", "it is not a text file or a WTHOR base"),
    ] {
        assert_eq!(refusal(text), message);
    }
    assert!(
        refusal("").starts_with("no game found")
            && refusal("Dear Sir,\n").starts_with("no game found")
    );
}

#[test]
fn a_bad_game_does_not_stop_a_collection() {
    let text = "(;GM[1]PB[a])\n(;GM[3])\n(;GM[1]SZ[37])\n(;GM[1];B[aa]\n(;GM[4]PB[Ünal]PW[b]EV[Open];B[hh])";
    let games = open(text, &Hints::default()).unwrap();
    assert_eq!(
        games.iter().map(Result::is_ok).collect::<Vec<_>>(),
        [true, false, false, false, true]
    );
    assert!(games[1].as_ref().unwrap_err().starts_with("game 2, line 2, column 3: GM[3] (chess)"));
    assert_eq!(games[4].as_ref().unwrap().info(Info::Black), Some("Ünal"));

    let collection = Collection::from_bytes(text.into(), &Hints::default()).unwrap();
    let kinds = [2, 3, 5].map(|index| collection.game(index).unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::Unsupported, ErrorKind::Damaged, ErrorKind::Unreadable]);
    let summary = collection.summary(4).unwrap();
    assert!(summary.moves == 1 && summary.matches("open ÜN") && !summary.matches("open cup"));
}

#[test]
fn depth_is_limited_and_never_recursed_on() {
    let nested =
        |depth: usize| format!("(;SZ[2]{}{})", "(;B[]".repeat(depth), "(;))".repeat(depth));
    let on_a_small_stack = std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let tree = read(nested(99_999));
        assert_eq!(tree.walk().count(), 199_999);
        assert!(tree.clone() == tree && tree.to_sgf().len() > 700_000);
        assert!(refusal(nested(100_000)).ends_with("nested deeper than the limit of 100,000"));
    });
    on_a_small_stack.unwrap().join().unwrap();
}

#[test]
fn the_variations_of_a_damaged_game_are_not_taken_for_games() {
    for (text, cause) in [
        ("(;GM1]SZ[9];B[aa](;W[bb])(;W[cc]))", "line 1, column 3: expected '[' after 'GM1'"),
        ("Z[9];B[aa](;W[bb])(;W[cc]))", "line 1, column 5: expected '(;'"),
        (";B[aa];W[bb])", "line 1, column 1: expected '(;'"),
        ("(;SZ[9];B[aa](;W[bb]))(;W[cc])(;W[dd]))", "column 22: this ')' ends the game"),
        ("(;PB[a];B[aa](;W[bb])(;W[cc])", "the game is cut short"),
    ] {
        let games = open(format!("{text}\n(;PB[b];B[pd])"), &Hints::default()).unwrap();
        let [Err(error), Ok(next)] = games.as_slice() else { panic!("{text}: {games:?}") };
        assert!(error.contains(cause), "{text}: {error}");
        assert_eq!(moves(next), "q16");
    }
}

#[test]
fn a_stray_komi_in_a_game_without_one_stays_in_its_node() {
    for game in ["GM[2]SZ[8]", "GM[4]SZ[15]"] {
        let tree = read(format!("(;{game}C[root];KM[6]C[second])"));
        let comments: Vec<_> = tree.main_line().map(|id| tree[id].property("C")).collect();
        assert_eq!(comments, [Some("root"), Some("second")], "{game}");
    }
}

#[test]
fn a_root_in_two_nodes_or_with_spelled_line_ends_reads_like_a_clean_one() {
    let clean = read("(;GM[1]SZ[9]KM[6.5];B[ee])");
    for text in ["(;FF[4];GM[1]SZ[9]KM[6.5];B[ee])", r"(;GM[1]\r\nSZ[9]KM[6.5]\n;B[ee]\r\n)"] {
        assert_eq!(read(text), clean, "{text}");
    }
}
