//! The engine's side of GTP, through the real program.

mod go;

use heibai_rules::{Color, Game, Move, Outcome, Variant};
use heibai_tests::{Conversation, engine, run};

/// After these Black has no move, and White has two.
const TO_A_FORCED_PASS: [&str; 8] = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"];

struct Controller(Conversation);

impl Controller {
    fn start() -> Self {
        Self(Conversation::start(engine().args(["--game", "reversi", "--level", "2"])))
    }

    fn ask(&mut self, command: &str) -> String {
        self.0.send(command).until("").join("\n").trim_end().to_owned()
    }

    fn play_from_start(&mut self, moves: &[&str]) {
        assert_eq!(self.ask("clear_board"), "=");
        for (name, color) in moves.iter().zip(["b", "w"].iter().cycle()) {
            assert_eq!(self.ask(&format!("play {color} {name}")), "=");
        }
    }
}

#[test]
fn ids_are_echoed_and_comments_get_no_response() {
    let script = "# hello\r\n\r\n1 protocol_version\r\n2\tdance # no\n \nname\n3\n9 quit\nname\n";
    let finished = run(&mut engine(), script);
    let responses = "=1 2\n\n?2 unknown command\n\n= Heibai\n\n?3 unknown command\n\n=9 \n";
    assert_eq!((finished.lines.join("\n").as_str(), finished.status), (responses, Some(0)));
}

#[test]
fn every_required_command_is_listed_and_known() {
    let mut gtp = Controller::start();
    let listed = gtp.ask("list_commands");
    let required = "protocol_version name version known_command list_commands quit boardsize \
        clear_board komi play genmove";
    for name in required.split(' ') {
        assert!(listed.split_whitespace().any(|known| known == name), "{name}");
        assert_eq!(gtp.ask(&format!("known_command {name}")), "= true");
    }
    assert_eq!(gtp.ask("known_command dance"), "= false");
}

#[test]
fn a_refused_command_changes_nothing() {
    let mut gtp = Controller::start();
    gtp.play_from_start(&["f5"]);
    let board = gtp.ask("showboard");
    for (command, response) in [
        ("boardsize 19", "? unacceptable size"),
        ("set_game Amazons", "? unsupported game"),
        ("play white a1", "? illegal move"),
        ("play white pass", "? illegal move"),
        ("play black f6", "? illegal move"),
        ("genmove black", "? it is not black's turn"),
        ("play green f6", "? syntax error: 'green' is not a valid colour"),
        ("komi", "? syntax error: missing komi"),
    ] {
        assert_eq!(gtp.ask(command), response);
        assert_eq!(gtp.ask("showboard"), board);
    }
    assert!("= f4= d6= f6".contains(&gtp.ask("reg_genmove white")));
    assert_eq!(gtp.ask("showboard"), board);
    assert_eq!([gtp.ask("undo"), gtp.ask("undo")], ["=", "? cannot undo"]);
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    let mut gtp = Controller::start();
    let mut boards = Vec::new();
    for pass in [Some(("play b PASS", "=")), Some(("genmove b", "= pass")), None] {
        gtp.play_from_start(&TO_A_FORCED_PASS);
        if let Some((command, response)) = pass {
            assert_eq!(gtp.ask(command), response);
        }
        assert_eq!(gtp.ask("play w e3"), "=");
        boards.push(gtp.ask("showboard"));
        for _ in 0..=pass.iter().len() {
            assert_eq!(gtp.ask("undo"), "=");
        }
        assert_eq!(gtp.ask("gogui-rules_legal_moves"), "= pass");
        assert!("= e3= f6".contains(&gtp.ask("genmove w")));
    }
    assert!(boards.iter().all(|board| *board == boards[0]));
}

#[test]
fn a_whole_game_is_legal_and_scored_for_its_winner() {
    let (mut gtp, mut game) = (Controller::start(), Game::new(Variant::default()));
    let (mut color, mut passes) = (Color::Black, 0);
    while passes < 2 {
        let played = game.variant().parse_move(&gtp.ask(&format!("genmove {color}"))[2..]).unwrap();
        passes = if played == Move::Pass { passes + 1 } else { 0 };
        assert!(game.play(played).is_ok() || (passes > 0 && game.position().outcome().is_some()));
        color = color.opponent();
    }
    let winner = match game.position().outcome().unwrap() {
        Outcome::Win(Color::Black) => "= B+",
        Outcome::Win(Color::White) => "= W+",
        Outcome::Draw => "= 0",
    };
    assert!(gtp.ask("final_score").starts_with(winner));
}

#[test]
fn a_wipeout_gives_the_winner_the_empty_squares() {
    let mut gtp = Controller::start();
    gtp.play_from_start(&["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4", "pass", "pass"]);
    assert_eq!(gtp.ask("final_score"), "= B+64");
    assert_eq!(gtp.ask("gogui-rules_legal_moves"), "=");
    assert_eq!(gtp.ask("gogui-rules_final_result"), "= Black wins. Black 13, White 0.");
}

#[test]
fn gogui_gets_the_board_with_row_8_first_and_points_in_capitals() {
    let mut gtp = Controller::start();
    gtp.play_from_start(&["d3"]);
    let rows = "........ ........ ........ ...XO... ...XX... ...X.... ........ ........";
    assert_eq!(gtp.ask("gogui-rules_board"), format!("= {}", rows.replace(' ', "\n")));
    assert_eq!(gtp.ask("gogui-rules_legal_moves"), "= C3 E3 C5");
    assert_eq!(gtp.ask("gogui-rules_side_to_move"), "= white");
    assert_eq!(gtp.ask("gogui-rules_game_id"), "= Othello");
    assert_eq!(gtp.ask("gogui-rules_board_size"), "= 8");
}

#[test]
fn time_left_overrules_the_time_settings() {
    let mut gtp = Controller(Conversation::start(engine().args(["--game", "reversi"])));
    assert_eq!(gtp.ask("time_settings 9999999 0 0"), "=");
    for (color, left) in [("b", "1 0"), ("w", "1 25"), ("b", "0 0")] {
        assert_eq!(gtp.ask(&format!("time_left {color} {left}")), "=");
        assert_eq!(gtp.ask(&format!("genmove {color}")).len(), "= f5".len());
    }
}
