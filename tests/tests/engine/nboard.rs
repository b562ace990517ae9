//! The engine's side of NBoard, through the real program.

use heibai_tests::{Conversation, engine, matches};

/// Black has no move, and White then ends the game with c1.
const BLACK_MUST_PASS: &str =
    "BO[8 O*------ -------- -------- -------- -------- -------- -------- -------- *]";

fn start(depth: u32, properties: &str) -> Conversation {
    let mut engine = Conversation::start(&mut engine());
    engine.send("nboard 2").expect("set myname Heibai");
    engine.send(&format!("set depth {depth}\nset game (;GM[Othello]{properties};)"));
    engine
}

fn chosen_move(engine: &mut Conversation) -> String {
    engine.send("go").until("=== *").pop().unwrap()[4..6].to_owned()
}

#[test]
fn go_chooses_a_move_and_does_not_play_it() {
    let mut engine = start(3, "B[F5]");
    for _ in 0..2 {
        assert!("F4 D6 F6".contains(&chosen_move(&mut engine)));
    }
    engine.send("move F6/0.5/1.2");
    assert!("D3 C4 E6 F7".contains(&chosen_move(&mut engine)));
}

#[test]
fn a_forced_pass_may_be_sent_or_left_out() {
    let mut engine = start(3, BLACK_MUST_PASS);
    assert_eq!(chosen_move(&mut engine), "PA");
    assert_eq!(chosen_move(engine.send("move PA")), "C1");
    let lines = start(3, BLACK_MUST_PASS).send("move C1\nanalyze").until("status");
    assert_eq!(lines[1..4], ["analysis 2 -64.00", "analysis 1 -64.00", "analysis 0 -64.00"]);
}

#[test]
fn hint_values_as_many_moves_as_asked_and_only_for_that_search() {
    let mut engine = start(2, "B[F5]");
    let mut deepest = |command, end| {
        let lines = engine.send(command).until(end);
        lines.iter().filter(|line| matches("search * * 0 2", line)).count()
    };
    assert_eq!(deepest("hint 60", "status"), 3);
    assert_eq!(deepest("hint 2", "status"), 2);
    assert_eq!(deepest("go", "=== *"), 1);
    start(64, BLACK_MUST_PASS).send("move PA\nhint 1").until("search C1 64.00 0 100%");
}

#[test]
fn no_hint_of_a_shallower_search_stays_on_nboards_board() {
    for (depth, count) in (2..8).flat_map(|depth| [(depth, 1), (depth, 2)]) {
        let lines = start(depth, "B[F5]W[D6]B[C3]").send(&format!("hint {count}")).until("status");
        // As in NBoard's `Hints.Add`.
        let (mut board, mut last_depth) = (std::collections::HashMap::new(), "");
        for line in lines.iter().filter(|line| line.starts_with("search")) {
            let words: Vec<_> = line.split(' ').collect();
            if words[4] != last_depth {
                board.retain(|_, depth| *depth == last_depth);
            }
            last_depth = words[4];
            board.insert(&words[1][..2], last_depth);
        }
        assert_eq!(
            Vec::from_iter(board.into_values()),
            vec![depth.to_string(); count],
            "{lines:?}"
        );
    }
}

#[test]
fn analyze_values_every_position_and_keeps_the_game() {
    let mut engine = start(2, "B[F5]W[F6]");
    engine.send("analyze").expect("status * ...");
    for plies in [2, 1, 0] {
        engine.expect(&format!("analysis {plies} *"));
    }
    engine.expect("status");
    assert!("D3 C4 E6 F7".contains(&chosen_move(&mut engine)));
}

#[test]
fn ping_ends_thinking_before_its_pong() {
    for command in ["go", "hint 4", "analyze"] {
        let mut engine = start(60, "B[F5]");
        engine.send(command).line();
        engine.send("ping 7").until("pong 7");
        engine.send("learn").expect("learned");
    }
}

#[test]
fn the_games_clock_bounds_a_deep_search() {
    let mut engine = start(60, "TI[99:00:00]B[F5//356399.5]W[F6]");
    assert!("D3 C4 E6 F7".contains(&chosen_move(&mut engine)));
}

#[test]
fn a_refused_game_gives_no_move_until_another_is_set() {
    for bad in ["move A1", "move Z9", "set game (;GM[Othello]BO[4 ---- -O*- -*O- ---- *];)"] {
        let mut engine = start(1, "");
        engine.send("set contempt 0\nunknown words").send(bad).expect("status error: * ...");
        engine.send("go").expect("=== PA");
        engine.expect("status error: * ...");
        engine.send("set game (;GM[Othello];)");
        assert!("D3 C4 F5 E6".contains(&chosen_move(&mut engine)));
    }
}
