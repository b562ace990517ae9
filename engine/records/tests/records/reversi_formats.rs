//! PGN, Othello Quest's JSON, printed boards, and GGF as NBoard reads it.

use heibai_records::{Format, Hints, Info, NodeId};

use crate::{details, moves, open, read, refusal, write};

const AFTER_F5: &str = "---------------------------OX------XXX-------------------------- O";

#[test]
fn pgn_has_tags_comments_and_several_games() {
    let text = r#"Club games
[Event "The \"Cup\""] [Site "?"]
[Date "2026.1.??"]
[Black "Ann"]
[BlackElo "2100"]
[Result "30-34"]

1. F5 {first: 1. a1} D6!? $1 (1... f6 (1... f4)) 2. C3 ; last
*
[FEN "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1"]
1. d6 0-1"#;
    let games = open(text, &Hints::default()).unwrap();
    let [Ok(first), Ok(second)] = &games[..] else { panic!("{games:?}") };
    let infos = [Info::Event, Info::Place, Info::Date, Info::Black, Info::BlackRank, Info::Result];
    assert_eq!(details(first, infos), ["The \"Cup\"", "", "2026-01", "Ann", "2100", "W+4"]);
    let comments: Vec<_> = first.main_line().map(|id| first[id].comment()).collect();
    assert_eq!(
        (moves(first).as_str(), comments),
        ("f5 d6 c3", vec!["", "first: 1. a1", "", "last"])
    );
    assert_eq!(second.game().position(), read("f5d6").game().position());
    assert_eq!(second.info(Info::Result), Some("W+"));
    assert!(refusal("[Event \"x\"]\n1. e4 e5 2. Nf3").ends_with("this PGN is a game of chess"));
}

#[test]
fn othello_quest_has_players_passes_and_a_result() {
    let turns = "d3 c3 b3 b2 f5 a3 a1 c1 - e3"
        .split(' ')
        .map(|name| format!(r#"{{"m": "{name}", "t": 5}},"#));
    let game = format!(
        r#"{{"created": "2026-01-02T03:04:05Z", "players": [{{"name": "a", "oldR": 1500.4}}, {{"id": "b"}}],
        "position": {{"moves": [{} {{"s": "LOSE:TIMEUP"}}]}}}}"#,
        String::from_iter(turns)
    );
    let tree = read(&game);
    assert_eq!(moves(&tree), "d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    let infos = [Info::Black, Info::BlackRank, Info::White, Info::Date, Info::Result];
    assert_eq!(details(&tree, infos), ["a", "1500", "b", "2026-01-02", "W+T"]);
    assert_eq!(
        open(format!("[{game}, {game}]"), &Hints::default()).unwrap(),
        [Ok(tree.clone()), Ok(tree)]
    );
    assert!(
        refusal(r#"{"gtype": "go9", "position": {"moves": []}}"#).ends_with("is go9, not Reversi")
    );
}

#[test]
fn a_printed_board_has_its_side_to_move_and_any_moves_after_it() {
    let rows = |prefix: &str, beside: &str| -> String {
        let row = |index: usize| {
            let squares: String = AFTER_F5[8 * index..][..8]
                .replace('X', "*")
                .chars()
                .flat_map(|c| [c, ' '])
                .collect();
            format!(
                "{prefix}{0} {squares}{0}{1}\n",
                index + 1,
                if index == 1 { beside } else { "" }
            )
        };
        format!(
            "{prefix}  A B C D E F G H\n{}{prefix}  A B C D E F G H\n",
            String::from_iter((0..8).map(row))
        )
    };
    for board in [
        rows("| ", "") + "|\n|O to move\n",
        rows("", " O to move"),
        rows(" ", "") + "White to move\n",
        format!("{AFTER_F5}\n"),
        format!("{AFTER_F5} "),
        format!("{AFTER_F5}; "),
    ] {
        assert_eq!(read(&board), read(AFTER_F5), "{board}");
        for played in ["d6c3d3", "1. D6 C3\n2. D3\n"] {
            let tree = read(format!("{board}{played}"));
            assert_eq!(moves(&tree), "d6 c3 d3", "{board}");
            assert_eq!(tree.game().position(), read("f5d6c3d3").game().position());
        }
    }
    assert!(refusal(rows("| ", "")).contains("side to move"));
}

#[test]
fn an_unused_obf_entry_is_passed_over() {
    assert_eq!(
        read(format!("{AFTER_F5}; D6:+0; --:-127;"))[NodeId::ROOT].values("SCORES"),
        ["d6:+0"]
    );
}

#[test]
fn ggf_has_only_the_ratings_and_results_that_nboard_takes() {
    let ggf = |text: &str| write(&[read(text)], Format::Ggf).unwrap();
    let (text, notes) = ggf("(;GM[2]BR[1720.5]WR[3d]RE[B+];B[fe])");
    assert!(text.starts_with("(;GM[Othello]RB[1720.5]RE[+64.000:r]TY[8]"), "{text}");
    assert_eq!(notes, ["GGF cannot hold details such as the event: left out"]);
    assert!(
        ggf("(;GM[Othello]RW[?]RE[-4.000:s]B[f5];)").0.starts_with("(;GM[Othello]RE[-4.000]TY[8]")
    );
}
