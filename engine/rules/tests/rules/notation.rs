//! Moves, move lists, FEN and OBF as people type them.

use heibai_rules::reversi::Problem;
use heibai_rules::{Game, Move, Position, Variant};

const START_OBF: &str = "---------------------------OX------XO--------------------------- X";

#[test]
fn move_lists_read_in_any_case_glued_or_apart() {
    let variant = Variant::default();
    for text in ["f5 d6 pass c3", "F5D6PASSC3", "f5,d6, PA\tc3", "f5d6psc3", "f5d60000c3"] {
        assert_eq!(variant.move_list(&variant.parse_moves(text).unwrap()), "f5 d6 pass c3");
    }
}

#[test]
fn what_is_not_a_move_is_quoted() {
    for text in ["i1", "a9", "a0", "a", "f55", "é5", "a+1", "f5d6"] {
        let error = Variant::default().parse_move(text).unwrap_err();
        assert_eq!(error.to_string(), format!("'{text}' is not a move on this board"));
    }
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let stuck = Position::from_fen(Variant::default(), "ox6/8/8/8/8/8/8/8 x").unwrap();
    let [written, left_out] = ["pass c1", "c1"].map(|list| {
        let mut game = Game::from_position(stuck.clone());
        game.play_list(list).unwrap();
        game
    });
    assert_eq!(written, left_out);
    assert_eq!(left_out.moves()[0], Move::Pass);
}

#[test]
fn a_refused_list_changes_nothing() {
    let mut game = Game::new(Variant::default());
    let error = game.play_list("f5 d6 a1").unwrap_err();
    assert_eq!(error.to_string(), "illegal move a1 for black (move 3): it flips nothing");
    assert_eq!(game, Game::new(Variant::default()));
}

#[test]
fn the_start_has_its_known_fen_and_obf() {
    let start = Position::start(Variant::default());
    assert_eq!(start.fen(), "8/8/8/3ox3/3xo3/8/8/8 x");
    for text in ["8/8/8/3OX3/3XO3/8/8/8\tX", START_OBF, &START_OBF.replace('X', "*")] {
        assert_eq!(Position::from_fen(Variant::default(), text).unwrap(), start);
    }
}

#[test]
fn a_bad_position_names_its_fault() {
    for (text, fault) in [
        ("8/8 x", "expected 8 rows, found 2"),
        ("8/8/8/3ox4/8/8/8/8 x", "row 4 does not hold exactly 8 squares"),
        ("8/7/8/8/8/8/8/8 x", "row 2 does not hold exactly 8 squares"),
        ("99999999999999/8/8/8/8/8/8/8 x", "row 1 does not hold exactly 8 squares"),
        ("8/8/8/3qx3/8/8/8/8 x", "unexpected character 'q'"),
        ("8/8/8/8/8/8/8/8", "the side to move, x or o, is missing"),
        ("8/8/8/8/8/8/8/8 xo", "expected the side to move, x or o, found 'xo'"),
        ("--XO X", "expected 64 squares and the side to move, found 5 characters"),
    ] {
        let error = Position::from_fen(Variant::default(), text).unwrap_err();
        assert_eq!(error.to_string(), format!("bad position: {fault}"));
    }
}

#[test]
fn a_problem_states_the_score_of_its_best_move() {
    let score =
        |tail: &str| format!("{START_OBF}{tail}").parse().map(|p: Problem| p.stated_score());
    assert_eq!(score("; D3:-2; F5:+4; % a comment"), Ok(Some(4)));
    assert_eq!(score(";"), Ok(None));
    assert!(score("; D3:lots").unwrap_err().to_string().starts_with("'D3:lots' is not"));
}
