//! Gomoku in the native protocol and the subcommands, and its refusal everywhere else.

use heibai_tests::{Conversation, engine, run};

fn start(flags: &str) -> Conversation {
    Conversation::start(engine().args(flags.split_whitespace()))
}

#[test]
fn size_and_rules_keep_each_other_and_the_game_resets_both() {
    for options in
        [["BoardSize value 7", "Rules value renju"], ["Rules value RENJU", "BoardSize value 7"]]
    {
        let mut engine = start("");
        for option in ["Game value gomoku"].iter().chain(&options) {
            engine.send(&format!("setoption name {option}"));
        }
        engine.send("position fen 7/3x3/3x3/1xx4/7/7/7 o\nquery forbidden").expect("response d4");
        engine.send("setoption name Game value gomoku\nperft 1").expect("nodes 225");
        engine.send("position startpos moves f8 a1 g8 a3 h9 a5 h10 a7\nquery forbidden");
        engine.expect("response");
    }
}

#[test]
fn flags_choose_the_variant_in_any_order_and_on_either_side_of_a_subcommand() {
    for line in [
        "--rules renju --size 9 --game gomoku perft 2",
        "--size 9 perft 2 --game gomoku",
        "perft 2 --size 9 --set game=gomoku",
    ] {
        assert_eq!(start(line).finish().lines, ["6480"], "{line}");
    }
}

#[test]
fn a_forbidden_point_is_no_legal_move() {
    let mut engine = start("--game gomoku --rules renju");
    let moves = "position startpos moves f8 a1 g8 a3 h9 a5 h10 a7";
    let legal = engine.send(&format!("{moves}\nquery legal")).line();
    assert!(legal.contains(" i8") && !legal.contains(" h8"));
    engine.send(&format!("{moves} h8")).expect("info string error: ... a double three");
}

#[test]
fn a_subcommand_or_dialect_without_the_game_refuses_it_by_name() {
    for (flags, input, cause) in [
        (
            "--game gomoku",
            "nboard 2\n",
            "the nboard protocol cannot play gomoku: use one of ugi, gomocup",
        ),
        ("--game gomoku", "name\n", "the gtp protocol cannot play gomoku"),
        ("--game gomoku --protocol gtp", "", "the gtp protocol cannot play gomoku"),
        ("--game reversi", "START 15\n", "the gomocup protocol cannot play reversi"),
        ("--game gomoku solve -", "", "solve is for reversi"),
        ("--game gomoku match --engine --engine proto=nboard", "", "cannot play gomoku"),
        ("match --engine --engine proto=gomocup", "", "cannot play reversi"),
    ] {
        let finished = run(engine().args(flags.split(' ')), input);
        assert_eq!((finished.status, finished.lines.len()), (Some(2), 0), "{flags}");
        assert!(finished.errors.contains(cause), "{flags}: {}", finished.errors);
    }
    let lines = run(&mut engine(), "list_games\nset_game Gomoku\n").lines;
    assert_eq!(lines, ["= Othello", "Go", "", "? unsupported game", ""]);
}
