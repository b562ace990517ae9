//! Gomocup's messages, and the position that its stones make.

use heibai_protocol::gomocup::{Command, Reply, Setting, Stone, game_of};
use heibai_rules::{Color, GameKind, Point, RuleSet, Variant};

#[test]
fn messages_are_written_as_they_were_read() {
    let commands = "START 20;RECTSTART 30,20;RESTART;BEGIN;TURN 3,14;BOARD;0,1,2;DONE;PLAY 1,2;\
        TAKEBACK 7,7;ABOUT;YXSTOP;END;INFO timeout_turn 0;INFO timeout_match 0;INFO rule 4;\
        INFO time_left 2147483647;INFO max_memory 367001600;INFO max_depth 6;INFO max_node 9;\
        INFO time_increment 50;INFO rule 8;INFO folder C:\\My Games";
    for line in commands.split(';') {
        assert_eq!(Command::parse(line).unwrap().to_string(), line);
    }
    let about = r#"name="One, two", version="3""#;
    for line in ["OK", "3,14", "SUGGEST 0,0", "MESSAGE 7,7", "ERROR why", "UNKNOWN what", about] {
        assert_eq!(Reply::parse(line).unwrap().unwrap().to_string(), line);
    }
}

#[test]
fn case_and_spaces_do_not_matter() {
    assert_eq!(Command::parse(" turn\t3 , 14 "), Ok(Command::Turn(Point::new(3, 14))));
    assert_eq!(Command::parse("1 ,2, 1"), Command::parse("1,2,1"));
    assert_eq!(Command::parse("info RULE 5"), Ok(Command::Info(Setting::Rules(RuleSet::Renju))));
    assert_eq!(Reply::parse("3, 14 "), Ok(Some(Reply::Move(Point::new(3, 14)))));
}

#[test]
fn a_banner_is_no_reply_and_a_move_off_every_board_is_an_error() {
    for line in ["PentaZen 0.5, by someone", "", "2024", "say \"hello\""] {
        assert_eq!(Reply::parse(line), Ok(None), "{line}");
    }
    assert!(["-1,-1", "300,2", "1,2,3"].iter().all(|line| Reply::parse(line).is_err()));
}

#[test]
fn the_engines_colour_comes_from_the_counts_and_in_renju_from_the_order() {
    for (rules, stones, color) in [
        ("renju", "", Color::Black),
        ("renju", "0,0,2", Color::White),
        ("renju", "0,0,1 1,0,2", Color::Black),
        ("renju", "0,0,2 1,0,2 2,0,1 3,0,1", Color::Black),
        ("renju", "0,0,2 1,0,1 2,0,2 3,0,1", Color::White),
        ("freestyle", "0,0,2 1,0,1", Color::Black),
        ("freestyle", "0,0,1 1,0,2 2,0,2", Color::White),
    ] {
        let variant = Variant::new(GameKind::Gomoku).with_rules(rules).unwrap();
        let stones: Vec<Stone> = stones.split_whitespace().map(|it| it.parse().unwrap()).collect();
        assert_eq!(game_of(&stones, variant).unwrap().position().to_move(), color, "{stones:?}");
    }
}

#[test]
fn stones_are_a_games_moves_if_they_can_be_played_by_turns() {
    let variant = Variant::new(GameKind::Gomoku).with_size(5).unwrap();
    let stones = ["4,0,2", "1,1,2", "0,1,1"].map(|it| it.parse().unwrap());
    assert_eq!(variant.move_list(game_of(&stones, variant).unwrap().moves()), "e5 a4 b4");
    let uneven = game_of(&stones[..2], variant).unwrap();
    assert_eq!(uneven.custom_start().as_deref(), Some("4x/1x3/5/5/5 o"));
}
