//! Go in the flow: passes, refusals, and the count.

use heibai_records::{Margin, Verdict};

use super::*;
use crate::flow::snapshot::Snapshot;
use crate::flow::study::Step;

/// On 5×5, Black has just taken a ko at c3, and White may not take back at b3.
pub const KO: &str = "b4 c4 a3 b3 b2 d3 e5 c2 c3";
/// On 5×5, Black has a wall on c, White one on d, and a White stone lies dead on a3.
pub const WALLS: &str = "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass a3";

fn go(rules: &str, moves: &str, players: [Player; 2]) -> Flow {
    let variant = Variant::new(GameKind::Go).with_size(5).unwrap().with_rules(rules).unwrap();
    let mut game = Game::new(variant);
    game.play_list(moves).unwrap();
    Flow::new(Tree::from_game(&game), players, Instant::now())
}

/// After two passes, with a3 proposed as dead.
fn counting(rules: &str, players: [Player; 2]) -> Flow {
    let mut flow = go(rules, &format!("{WALLS} pass pass"), players);
    flow.propose_dead(flow.id(), &[flow.point("a3")]);
    flow
}

fn lead(flow: &Flow) -> f32 {
    flow.count().unwrap().black_lead()
}

#[test]
fn a_ko_is_marked_and_a_refused_move_has_its_reason() {
    let mut flow = go("japanese", KO, TWO_PEOPLE);
    let ko = flow.point("b3");
    flow.click(ko);
    assert_eq!((flow.ko(), flow.refusal()), (Some(ko), Some((ko, Illegal::Ko))));
    assert!(!flow.playable_points().contains(&ko));

    let mut flow = go("chinese", "a2 e5 b1", TWO_PEOPLE);
    flow.click(flow.point("a1"));
    assert_eq!(flow.refusal(), Some((flow.point("a1"), Illegal::Suicide)));
}

#[test]
fn a_pass_is_a_choice_even_when_there_is_no_other() {
    let mut game = Game::new(Variant::new(GameKind::Go).with_size(2).unwrap());
    game.play_list("a1 pass b2").unwrap();
    let mut flow = Flow::new(Tree::from_game(&game), AS_WHITE, Instant::now());
    flow.let_pass(5000);
    assert!(flow.playable_points().is_empty() && flow.is_persons_turn());
    flow.choose(Move::Pass);
    assert_eq!(flow.moves(), "a1 pass b2 pass");
}

#[test]
fn undo_goes_back_through_passes_and_captures() {
    let mut flow = go("chinese", &format!("{KO} pass pass"), TWO_PEOPLE);
    assert!(flow.is_counting());
    for moves_left in [10, 9, 8] {
        flow.undo();
        assert_eq!((flow.game().moves().len(), flow.is_counting()), (moves_left, false));
    }
    assert_eq!(flow.position().stone(flow.point("b3")), Some(Color::White));
    assert_eq!(flow.position().as_go().unwrap().prisoners(Color::Black), 0);
}

#[test]
fn there_is_no_result_until_the_count_is_accepted() {
    let mut flow = go("chinese", &format!("{WALLS} pass pass"), AS_BLACK);
    flow.accept_count();
    assert_eq!((flow.request().unwrap().role, flow.outcome()), (EngineRole::Adviser, None));
    flow.propose_dead(flow.id(), &[flow.point("a3")]);
    assert_eq!((lead(&flow), flow.take_result()), (-2.5, None));
    flow.click(flow.point("a3"));
    assert_eq!(lead(&flow), -13.5);
    flow.click(flow.point("a3"));
    flow.accept_count();
    assert_eq!(flow.tree().verdict(), Some(Verdict::Win(Color::White, Margin::Points(2.5))));
    assert_eq!(flow.tree()[flow.node()].values("TB").len(), 10);

    flow.undo();
    assert!(flow.is_counting() && flow.tree().verdict().is_none());
    assert_eq!(lead(&flow), -2.5);
}

#[test]
fn a_click_changes_a_whole_chain_and_outranks_a_late_proposal() {
    let mut flow = go("japanese", &format!("{WALLS} pass pass"), TWO_PEOPLE);
    let id = flow.id();
    flow.click(flow.point("d2"));
    flow.propose_dead(id, &[]);
    assert_eq!(flow.position().as_go().unwrap().dead().len(), 5);
}

#[test]
fn play_resumes_on_a_persons_turn() {
    let mut flow = counting("chinese", AS_BLACK);
    flow.resume_play();
    flow.click(flow.point("a2"));
    assert_eq!(flow.moves(), format!("{WALLS} pass pass a2"));
    assert!(flow.count().is_none() && flow.request().is_some());

    let mut flow = counting("chinese", AS_WHITE);
    flow.resume_play();
    assert_eq!((flow.moves(), flow.is_persons_turn()), (format!("{WALLS} pass"), true));
}

#[test]
fn engines_accept_the_proposal_and_tromp_taylor_needs_none() {
    assert_eq!(counting("japanese", WATCHED).outcome(), Some(Outcome::Win(Color::White)));
    let mut flow = go("tromp-taylor", &format!("{WALLS} pass pass"), TWO_PEOPLE);
    flow.click(flow.point("a3"));
    assert!(flow.request().is_none());
    assert_eq!(lead(&flow), -13.5);
}

#[test]
fn a_resignation_can_be_taken_back_with_no_move_lost() {
    let mut flow = go("chinese", "c3", AS_BLACK);
    flow.resign(flow.resigner().unwrap());
    assert_eq!(flow.result(), Some(Verdict::Win(Color::White, Margin::Resignation)));
    assert!(flow.request().is_none());
    flow.undo();
    assert_eq!((flow.moves().as_str(), flow.result()), ("c3", None));
    assert!(flow.request().is_some());
}

#[test]
fn whatever_is_pressed_go_never_gets_stuck_and_survives_being_stored() {
    let mut random = fastrand::Rng::with_seed(2);
    for players in [AS_BLACK, AS_WHITE, TWO_PEOPLE, WATCHED] {
        let mut flow = go("japanese", "", players);
        for _ in 0..400 {
            let point = Point::new(random.u8(..5), random.u8(..5));
            let steps =
                [Step::Start, Step::Back, Step::Forward, Step::End, Step::Above, Step::Below];
            match random.u8(..20) {
                0 => flow.undo(),
                1 => flow.redo(),
                2 | 3 => flow.go(random.choice(steps).unwrap()),
                4 => flow.set_studied(!flow.is_studied()),
                5 => flow.play_from_here(),
                6 => flow.remove(),
                7 => flow.accept_count(),
                8 => flow.resume_play(),
                9..=11 => flow.choose(Move::Pass),
                _ => flow.click(point),
            }
            flow.resume();
            match flow.request().map(|open| open.id) {
                Some(id) if flow.is_counting() => flow.propose_dead(id, &[point]),
                Some(id) => {
                    let legal = flow.game_in_play().position().legal_moves();
                    let chosen = random.choice(legal).filter(|_| random.bool());
                    flow.answer(id, Answer::Play(chosen.unwrap_or(Move::Pass))).unwrap();
                }
                None => {
                    assert!(flow.is_studied() || flow.mover().is_none_or(|it| it == Player::Person))
                }
            }
            flow.let_pass(2000);

            assert_eq!(flow.result(), flow.record.verdict_at(flow.record.in_play()));
            let stored = serde_json::to_string(&Snapshot::of(&flow)).unwrap();
            let back = Snapshot::restore(
                &serde_json::from_str(&stored).unwrap(),
                players,
                flow.animation.now,
            );
            assert_eq!(back.game_in_play(), flow.game_in_play(), "{stored}");
            assert_eq!((back.tree(), back.result()), (flow.tree(), flow.result()), "{stored}");
            assert!(!flow.is_studied() || back.game() == flow.game(), "{stored}");
        }
    }
}
