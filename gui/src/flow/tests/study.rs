//! Looking back, variations, clocks, and a player who is elsewhere.

use heibai_records::{Margin, Verdict};
use heibai_rules::clock::Clock;

use super::*;
use crate::flow::study::Step;

impl Flow {
    pub fn main_line(&self) -> String {
        self.game().variant().move_list(self.tree().game().moves())
    }

    fn timed(control: &str, players: [Player; 2]) -> Self {
        let mut flow = Self::after("", players);
        flow.set_clocks(Some([Clock::new(control.parse().unwrap()); 2]));
        flow
    }

    fn seconds(&self) -> [u64; 2] {
        Color::BOTH.map(|color| self.clock(color).unwrap().left().as_secs())
    }
}

#[test]
fn a_move_that_was_taken_back_stays_as_a_variation() {
    let mut flow = Flow::after("f5 d6", TWO_PEOPLE);
    flow.undo();
    flow.click(point("f6"));
    flow.set_studied(true);
    flow.go(Step::Below);
    assert_eq!((flow.main_line().as_str(), flow.moves().as_str()), ("f5 f6", "f5 d6"));
    flow.go(Step::Above);
    assert_eq!(flow.moves(), "f5 f6");
}

#[test]
fn the_game_goes_on_while_the_person_looks_back_and_a_click_returns_to_it() {
    let mut flow = Flow::after("f5 d6 c3", AS_BLACK);
    flow.go(Step::Start);
    flow.reply("d3");
    assert_eq!((flow.moves().as_str(), flow.main_line().as_str()), ("", "f5 d6 c3 d3"));
    flow.click(point("c4"));
    assert_eq!((flow.moves().as_str(), flow.is_persons_turn()), ("f5 d6 c3 d3", true));
}

#[test]
fn study_leaves_the_game_waiting_as_it_was() {
    let mut flow = Flow::after("f5 d6 c3", AS_BLACK);
    flow.set_studied(true);
    flow.go(Step::Back);
    flow.click(point("c5"));
    flow.let_pass(1000);
    flow.click(point("f4"));
    assert!(flow.request().is_none());
    assert_eq!((flow.moves().as_str(), flow.main_line().as_str()), ("f5 d6 c5 f4", "f5 d6 c3"));
    flow.set_studied(false);
    flow.reply("d3");
    assert_eq!(flow.moves(), "f5 d6 c3 d3");
}

#[test]
fn a_variation_can_be_played_on_promoted_and_removed() {
    let mut flow = Flow::after("f5 d6", AS_BLACK);
    flow.set_studied(true);
    flow.go(Step::Back);
    flow.click(point("f6"));
    flow.promote();
    assert_eq!(flow.main_line(), "f5 f6");
    flow.remove();
    assert_eq!((flow.moves().as_str(), flow.main_line().as_str()), ("f5", "f5 d6"));
    flow.play_from_here();
    flow.reply("f4");
    assert_eq!(flow.main_line(), "f5 f4");
}

#[test]
fn steps_pass_over_a_forced_pass() {
    let mut flow = Flow::after(&format!("{BEFORE_PASS} c1 e3"), TWO_PEOPLE);
    let lengths = [Step::Back, Step::Back, Step::Forward].map(|step| {
        flow.go(step);
        flow.game().moves().len()
    });
    assert_eq!(lengths, [9, 7, 9]);
}

#[test]
fn clocks_start_with_the_first_move_and_stand_during_study() {
    let mut flow = Flow::timed("60+5", TWO_PEOPLE);
    flow.let_pass(30_000);
    flow.click(point("f5"));
    flow.let_pass(10_000);
    assert_eq!((flow.seconds(), flow.next_change()), ([65, 50], Some(Duration::from_secs(1))));
    flow.set_studied(true);
    flow.let_pass(100_000);
    assert_eq!((flow.seconds(), flow.next_change()), ([65, 50], None));
}

#[test]
fn an_engine_is_not_charged_for_the_pause_before_its_move_is_shown() {
    let mut flow = Flow::timed("10", AS_BLACK);
    flow.click(point("f5"));
    flow.reply("d6");
    assert_eq!(flow.seconds(), [10, 10]);
}

#[test]
fn the_last_period_loses_the_game_and_undo_goes_on_untimed() {
    let mut flow = Flow::timed("0+2x10", TWO_PEOPLE);
    flow.click(point("f5"));
    flow.let_pass(19_000);
    assert_eq!(flow.result(), None);
    flow.let_pass(1000);
    assert_eq!(flow.tree().verdict(), Some(Verdict::Win(Color::Black, Margin::Time)));
    flow.undo();
    assert_eq!(
        (flow.moves().as_str(), flow.result(), flow.clock(Color::White)),
        ("f5", None, None)
    );
}

#[test]
fn play_goes_on_after_a_loss_on_time_from_the_end_or_from_before_it() {
    for (step, moves) in [(Step::End, "f5 d6 c3"), (Step::Start, "")] {
        let mut flow = Flow::timed("10", TWO_PEOPLE);
        for name in ["f5", "d6", "c3"] {
            flow.click(point(name));
            flow.let_pass(1000);
        }
        flow.let_pass(10_000);
        flow.set_studied(true);
        flow.go(step);
        flow.play_from_here();
        flow.let_pass(1000);
        assert!(flow.is_persons_turn() && flow.clock(Color::White).is_none());
        assert_eq!(flow.moves(), moves);
    }
}

#[test]
fn undo_and_redo_cross_any_number_of_nodes_that_hold_no_move() {
    let notes = ";C[a note]".repeat(45_000);
    let tree = Tree::from_sgf(&format!("(;GM[1]SZ[9];B[ee]{notes};W[cc]{notes})")).unwrap();
    let mut flow = Flow::idle(tree, Instant::now());
    let seen = [Flow::undo, Flow::undo, Flow::redo, Flow::redo].map(|step| {
        step(&mut flow);
        flow.moves()
    });
    assert_eq!(seen, ["e5", "", "e5", "e5 c7"]);
}

#[test]
fn a_remote_player_is_asked_nothing_and_moves_from_outside() {
    let mut flow = Flow::after("f5", [Player::Person, Player::Remote]);
    flow.click(point("d6"));
    assert!(flow.request().is_none() && flow.moves() == "f5");
    assert_eq!(flow.play(Move::Place(point("a1"))), Err(Illegal::NoFlips));
    flow.play(Move::Place(point("d6"))).unwrap();
    assert!(flow.is_persons_turn());
}
