//! The views of Go.

use heibai_protocol::client::Judgement;

use super::*;
use crate::flow::tests::go::{KO, WALLS};

#[test]
fn a_capture_shows_a_prisoner_and_a_ko_and_the_ko_says_why_it_is_refused() {
    for (language, prisoners, point, reason) in [
        ("en", "Black: Prisoners 1", "B3, ko", "B3 is a ko: play elsewhere first"),
        ("zh-TW", "黑方：提子 1", "B3，劫", "B3 是劫：須先在別處下一手"),
    ] {
        let mut window =
            open_after(&format!("--game go --size 5 --mode two-player --lang {language}"), KO);
        window.click(point);
        assert!(window.sees(prisoners) && window.sees(reason));
    }
}

#[test]
fn two_passes_lead_to_a_count_that_is_corrected_and_accepted() {
    let mut window = open_after("--size 5 --rules japanese --mode two-player", WALLS);
    window.click("Pass");
    assert!(window.sees("Black passes"));
    window.press(Key::P);
    assert!(window.sees("Finding the dead stones"));
    let id = window.app().query(EngineRole::Adviser).unwrap().id;
    let judgement = Judgement::new(Vec::new(), None);
    window.app().handle_event(EngineRole::Adviser, Event::Judgement(id, judgement));
    window.settle();
    window.click("A3, white");
    for label in
        ["A3, dead white", "Territory", "Prisoners", "Komi", "11", "11.5", "White leads by 0.5"]
    {
        assert!(window.sees(label), "{label}");
    }
    window.click("Accept");
    assert!(window.sees("White wins") && window.sees("11 – 11.5") && window.sees("By 0.5"));
}

#[test]
fn a_records_territory_is_shown_with_the_stones_in_it_dead() {
    let mut window = open("");
    window.app().act(Action::Paste("(;GM[1]SZ[5];B[cc];W[aa]TB[aa:eb])".into()));
    assert!(window.sees("A5, dead white") && window.sees("C3, black"));
    assert_eq!(window.app().flow().territory().len(), 10);
    window.press(Key::ArrowLeft);
    assert_eq!(window.app().flow().territory(), []);
}

#[test]
fn an_estimate_comes_on_request_and_goes_with_the_next_move() {
    let mut window = open_after("--game go --size 5 --mode two-player", "c3");
    window.click("Estimate");
    let id = window.app().query(EngineRole::Adviser).unwrap().id;
    let judgement = Judgement::new(Vec::new(), Some(vec![0.5; 25]));
    window.app().handle_event(EngineRole::Adviser, Event::Judgement(id, judgement));
    assert!(window.sees("Estimate: Black leads by 5"));
    window.click("B2, legal move");
    assert!(!window.sees("Estimate: Black leads by 5"));
}

#[test]
fn the_dialog_chooses_the_board_the_handicap_and_a_clock() {
    let mut window = open("--game go");
    for button in ["19×19 · Chinese", "9×9"] {
        window.click(button);
    }
    window.choose("Rules", "Japanese");
    window.choose("Handicap", "3 stones");
    window.click("Freely");
    window.choose("Clock", "Byo-yomi");
    window.click("Start game");
    assert!(window.sees("Handicap stones to place: 3") && window.sees("Black: 10:00"));
    window.click("Use the usual points");
    assert!(window.sees("C3, black") && window.sees("The computer is thinking"));
    assert_eq!(window.app().flow().game().variant().komi().points(), 0.5);
}

#[test]
fn either_side_may_resign() {
    let mut window = open_after("--game go --size 5", "c3");
    let id = window.app().flow().request().unwrap().id;
    window.app().handle_event(EngineRole::Opponent, Event::Answer(id, crate::flow::Answer::Resign));
    assert!(window.sees("You win") && window.sees("White resigned"));
    window.press(Key::R);
    window.click("Resign");
    assert!(window.sees("The computer wins") && window.sees("Black resigned"));
}

#[test]
fn at_any_size_the_buttons_are_clear_of_each_other() {
    check_buttons("--game go --size 5 --mode watch", 5 * 5 + 4);
}

#[test]
fn a_canadian_clock_from_a_flag_is_shown_and_stays_in_the_dialog() {
    let mut window = open("--game go --size 5 --clock 0+25/300");
    window.click("Mode: vs computer");
    assert_eq!(
        window.get_by_role_and_label(Role::ComboBox, "Clock").value().unwrap(),
        "Canadian byo-yomi"
    );
    window.click("Start game");
    assert!(window.sees("Black: 5:00 /25"));
}

#[test]
fn a_level_shows_its_rank_and_the_persons_rank_suggests_a_handicap() {
    let mut window = open("--game go --level 1");
    assert!(window.sees("Level 1 · about 27 kyu"));
    window.key_press_modifiers(Modifiers::COMMAND, Key::N);
    window.settle();
    window.choose("Your rank", "24 kyu");
    window.click("Suggested");
    window.click("Start game");
    let variant = window.app().flow().game().variant();
    assert_eq!((variant.handicap(), variant.komi().points()), (3, 0.5));
    assert!(window.sees("Your turn") && window.sees("White"));

    window.app().act(Action::SetGoNetwork(Some("none".to_owned())));
    assert!(window.sees("Level 1 · Beginner"));
}
