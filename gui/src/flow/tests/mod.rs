//! The flow, driven with no window and no engine.

mod edit;
pub mod go;
mod study;

use std::time::{Duration, Instant};

use heibai_records::Tree;
use heibai_rules::gomoku::Foul;
use heibai_rules::{Color, Game, GameKind, Illegal, Move, Outcome, Point, Variant};

use crate::flow::ids::RequestId;
use crate::flow::request::{Answer, EngineRole, Player};
use crate::flow::state::Flow;

/// Black's next move, f4, wipes White out.
pub const BEFORE_WIPEOUT: &str = "d3 c3 b3 d2 e1 d6 d7 e3";
/// After White's next move, c1, Black must pass.
pub const BEFORE_PASS: &str = "d3 c3 b3 b2 f5 a3 a1";
/// In Gomoku, Black wins at g8 or l8.
pub const BEFORE_FIVE: &str = "h8 a1 i8 a3 j8 a5 k8 a7";
/// In Renju, h8 would give Black two open threes.
pub const BEFORE_DOUBLE_THREE: &str = "f8 a1 g8 a3 h9 a5 h10 a7";

const COMPUTER: Player = Player::Engine(EngineRole::Opponent);
const AS_BLACK: [Player; 2] = [Player::Person, COMPUTER];
const AS_WHITE: [Player; 2] = [COMPUTER, Player::Person];
const TWO_PEOPLE: [Player; 2] = [Player::Person; 2];
const WATCHED: [Player; 2] = [
    Player::Engine(EngineRole::Watched(Color::Black)),
    Player::Engine(EngineRole::Watched(Color::White)),
];

fn game(moves: &str) -> Game {
    let mut game = Game::new(Variant::default());
    game.play_list(moves).unwrap();
    game
}

pub fn point(name: &str) -> Point {
    point_in(Variant::default(), name)
}

fn point_in(variant: Variant, name: &str) -> Point {
    match variant.parse_move(name) {
        Ok(Move::Place(point)) => point,
        other => panic!("{other:?}"),
    }
}

fn play(name: &str) -> Answer {
    Answer::Play(Move::Place(point(name)))
}

impl Flow {
    fn after(moves: &str, players: [Player; 2]) -> Self {
        Self::new(Tree::from_game(&game(moves)), players, Instant::now())
    }

    fn renju_after(moves: &str, players: [Player; 2]) -> Self {
        let mut game = Game::new(Variant::new(GameKind::Gomoku).with_rules("renju").unwrap());
        game.play_list(moves).unwrap();
        Self::new(Tree::from_game(&game), players, Instant::now())
    }

    pub fn point(&self, name: &str) -> Point {
        point_in(self.game().variant(), name)
    }

    fn let_pass(&mut self, milliseconds: u64) {
        self.advance(self.animation.now + Duration::from_millis(milliseconds));
    }

    fn id(&self) -> RequestId {
        self.request().unwrap().id
    }

    fn reply(&mut self, name: &str) {
        self.answer(self.id(), play(name)).unwrap();
        self.let_pass(2000);
    }

    pub fn moves(&self) -> String {
        self.game().variant().move_list(self.game().moves())
    }
}

#[test]
fn only_a_legal_click_on_the_persons_turn_plays() {
    let mut flow = Flow::after("", AS_BLACK);
    flow.click(point("a1"));
    flow.click(point("f5"));
    flow.let_pass(1000);
    flow.click(point("d6"));
    flow.let_pass(1000);
    assert_eq!(flow.moves(), "f5");
}

#[test]
fn a_flip_takes_a_fifth_of_a_second_and_a_click_waits_for_it() {
    let mut flow = Flow::after("", TWO_PEOPLE);
    flow.click(point("f5"));
    flow.click(point("d6"));
    flow.let_pass(100);
    assert_eq!((flow.moves().as_str(), flow.flip()), ("f5", Some(0.5)));
    flow.let_pass(100);
    assert_eq!((flow.moves().as_str(), flow.flip()), ("f5 d6", Some(0.0)));
    flow.let_pass(200);
    assert_eq!(flow.next_change(), None);
}

#[test]
fn with_animation_off_nothing_waits() {
    let mut flow = Flow::after("", TWO_PEOPLE);
    flow.set_animated(false);
    flow.click(point("f5"));
    flow.click(point("d6"));
    assert_eq!((flow.moves().as_str(), flow.flip()), ("f5 d6", None));
}

#[test]
fn an_instant_reply_is_shown_after_the_flip() {
    let mut flow = Flow::after("", AS_BLACK);
    flow.click(point("f5"));
    flow.answer(flow.id(), play("d6")).unwrap();
    flow.let_pass(200);
    assert_eq!(flow.moves(), "f5");
    assert_eq!(flow.next_change(), Some(Duration::from_millis(150)));
    flow.let_pass(150);
    assert_eq!(flow.moves(), "f5 d6");
}

#[test]
fn a_reply_to_an_undone_position_is_dropped_even_if_it_comes_up_again() {
    let mut flow = Flow::after("f5", AS_BLACK);
    let stale = flow.id();
    flow.undo();
    flow.redo();
    flow.answer(stale, play("d6")).unwrap();
    flow.let_pass(2000);
    assert_eq!(flow.moves(), "f5");
    flow.reply("f6");
    assert_eq!(flow.moves(), "f5 f6");
}

#[test]
fn an_illegal_reply_is_handed_back_and_the_game_is_kept() {
    let mut flow = Flow::after("f5", AS_BLACK);
    assert_eq!(flow.answer(flow.id(), Answer::Play(Move::Pass)), Err(Move::Pass));
    flow.let_pass(2000);
    assert_eq!(flow.moves(), "f5");
}

#[test]
fn undo_and_redo_go_by_the_persons_turns() {
    let mut flow = Flow::after("f5 d6 c3 d3 c4", AS_WHITE);
    flow.undo();
    assert_eq!(flow.moves(), "f5 d6 c3");
    flow.undo();
    assert_eq!(flow.moves(), "f5");
    assert!(!flow.can_undo());
    flow.redo();
    assert_eq!(flow.moves(), "f5 d6 c3");
    flow.click(point("g5"));
    assert!(!flow.can_redo());
}

#[test]
fn a_forced_pass_plays_itself_and_is_announced() {
    let mut flow = Flow::after(BEFORE_PASS, AS_BLACK);
    flow.reply("c1");
    assert_eq!(flow.moves(), format!("{BEFORE_PASS} c1 pass"));
    assert_eq!(flow.passed(), Some(Color::Black));
    flow.reply("e3");
    assert_eq!(flow.passed(), Some(Color::Black));

    flow.undo();
    assert_eq!(flow.moves(), "d3 c3 b3 b2 f5 a3");
    assert_eq!(flow.passed(), None);
    flow.redo();
    assert_eq!(flow.moves(), format!("{BEFORE_PASS} c1 pass e3"));
}

#[test]
fn the_result_is_announced_after_a_pause_and_taken_once() {
    let mut flow = Flow::after(BEFORE_WIPEOUT, AS_BLACK);
    let won = Some(Outcome::Win(Color::Black));
    flow.click(point("f4"));
    assert_eq!((flow.announced(), flow.take_result()), (None, won));
    flow.let_pass(500);
    assert_eq!(flow.announced(), won);
    flow.dismiss_result();
    assert_eq!((flow.announced(), flow.next_change()), (None, None));
    flow.undo();
    flow.redo();
    assert_eq!((flow.announced(), flow.take_result()), (won, None));
}

#[test]
fn an_engine_may_resign() {
    let mut flow = Flow::after("f5", AS_BLACK);
    flow.answer(flow.id(), Answer::Resign).unwrap();
    flow.let_pass(1);
    assert_eq!(flow.outcome(), Some(Outcome::Win(Color::Black)));
    flow.undo();
    assert_eq!(flow.outcome(), None);
}

#[test]
fn a_hint_is_shown_and_not_played() {
    let mut flow = Flow::after("", AS_BLACK);
    flow.ask_for_hint();
    assert_eq!(flow.request().unwrap().role, EngineRole::Adviser);
    flow.reply("c4");
    assert_eq!((flow.moves().as_str(), flow.hint()), ("", Some(Move::Place(point("c4")))));
    flow.click(point("f5"));
    assert_eq!(flow.hint(), None);
}

#[test]
fn a_watched_game_pauses_steps_and_resumes() {
    let mut flow = Flow::after("", WATCHED);
    flow.reply("f5");
    flow.pause();
    assert!(flow.request().is_none());
    flow.step();
    assert_eq!(flow.request().unwrap().role, EngineRole::Watched(Color::White));
    flow.reply("d6");
    assert!(flow.is_paused() && flow.request().is_none());
    flow.resume();
    flow.reply("c3");
    assert!(flow.request().is_some());
    flow.undo();
    assert_eq!(flow.moves(), "f5 d6");
    assert!(flow.is_paused());
}

#[test]
fn whatever_is_pressed_the_game_never_gets_stuck() {
    let mut random = fastrand::Rng::with_seed(1);
    for players in [AS_BLACK, AS_WHITE, TWO_PEOPLE].repeat(10) {
        let mut flow = Flow::after("", players);
        while let Some(chosen) = random.choice(flow.position().legal_moves()) {
            assert!(flow.is_persons_turn() || flow.request().is_some(), "{}", flow.moves());
            match (random.u8(..20), chosen, flow.request()) {
                (0, ..) => flow.undo(),
                (1, ..) => flow.redo(),
                (2, ..) => flow.ask_for_hint(),
                (.., Some(open)) => flow.answer(open.id, Answer::Play(chosen)).unwrap(),
                (_, Move::Place(point), None) => flow.click(point),
                (_, Move::Pass, None) => panic!("a pass was left to the person"),
            }
            flow.let_pass(random.u64(..1000));
        }
    }
}

#[test]
fn an_instant_reply_in_gomoku_waits_though_nothing_flips() {
    let mut flow = Flow::renju_after("", AS_BLACK);
    flow.click(flow.point("h8"));
    flow.answer(flow.id(), Answer::Play(Move::Place(flow.point("i9")))).unwrap();
    flow.let_pass(100);
    assert_eq!((flow.flip(), flow.moves().as_str()), (None, "h8"));
    flow.let_pass(flow.next_change().unwrap().as_millis() as u64);
    assert_eq!(flow.moves(), "h8 i9");
}

#[test]
fn a_forbidden_click_gives_its_reason_until_the_next_move() {
    let mut flow = Flow::renju_after(BEFORE_DOUBLE_THREE, TWO_PEOPLE);
    let foul = (flow.point("h8"), Foul::DoubleThree);
    flow.click(foul.0);
    assert_eq!(
        (flow.refusal(), flow.forbidden()),
        (Some((foul.0, Illegal::Forbidden(foul.1))), vec![foul])
    );
    assert_eq!(flow.moves(), BEFORE_DOUBLE_THREE);
    flow.click(flow.point("o15"));
    assert_eq!(flow.refusal(), None);
    flow.click(foul.0);
    assert_eq!(flow.position().stone(foul.0), Some(Color::White));
}

#[test]
fn a_person_is_warned_of_the_computers_threats_only() {
    let count = |players| Flow::renju_after("h8 a1 i8 a3 j8", players).threats().1.len();
    assert_eq!([AS_BLACK, AS_WHITE, TWO_PEOPLE].map(count), [0, 1, 1]);
}

#[test]
fn the_notice_of_a_restart_ends_by_itself() {
    let mut flow = Flow::renju_after("", AS_BLACK);
    flow.announce_restart();
    assert!(flow.has_just_restarted());
    flow.let_pass(flow.next_change().unwrap().as_millis() as u64);
    assert_eq!((flow.has_just_restarted(), flow.next_change()), (false, None));
}
