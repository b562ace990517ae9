//! Offers, resignation, Go's count and chat, also when two acts cross on the way.

use heibai_rules::Color::{Black, White};
use heibai_rules::{GameKind, Move, Outcome, Point};

use super::pair::{BOTH, Pair};
use super::{any_move, moves, named, terms};
use crate::Offer::{Draw, Rematch, Undo};
use crate::Role::{Guest, Host};
use crate::{Act, Ending, LONGEST_CHAT, Phase, Refusal, Table, Terms};

fn after(game: GameKind, names: &str) -> Pair {
    let mut pair = Pair::new(terms(game));
    pair.play(names);
    pair
}

/// Black has the board, and White one stone in it, at a1.
fn counting() -> Pair {
    after(GameKind::Go, "c3 a1 pass pass")
}

const A1: Point = Point::new(0, 4);

#[test]
fn undo_takes_back_the_askers_last_move_once_it_is_accepted() {
    let mut pair = after(GameKind::Reversi, "f5 d6 c3");
    pair.tell(Host, Act::Offer(Undo));
    assert_eq!(pair.try_act(Host, Act::Accept(Undo)), Err(Refusal::NoSuchOffer));
    pair.tell(Guest, Act::Decline(Undo));
    assert_eq!(
        (moves(pair.agreed()), pair.agreed().declined(Host)),
        ("f5 d6 c3".into(), Some(Undo))
    );
    pair.tell(Guest, Act::Offer(Undo));
    pair.tell(Host, Act::Accept(Undo));
    assert_eq!(moves(pair.agreed()), "f5");
    assert_eq!(pair.try_act(Guest, Act::Offer(Undo)), Err(Refusal::NotNow));
}

#[test]
fn a_forced_pass_plays_itself_and_is_undone_with_its_move() {
    let mut pair = after(GameKind::Reversi, "d3 c3 b3 b2 f5 a3 a1 c1");
    assert!(moves(pair.agreed()).ends_with("c1 pass"));
    pair.tell(Guest, Act::Offer(Undo));
    pair.tell(Host, Act::Accept(Undo));
    assert!(moves(pair.agreed()).ends_with("a3 a1"));
}

#[test]
fn an_offer_that_crosses_a_move_lapses() {
    for (names, mover, reply) in [("f5", Guest, "d6"), ("f5 d6", Host, "c3")] {
        for offer in [Undo, Draw] {
            let mut pair = after(GameKind::Reversi, names);
            pair.act(mover.other(), Act::Offer(offer));
            pair.act(mover, named(pair.table(mover), reply));
            assert_eq!(moves(pair.agreed()), format!("{names} {reply}"));
            assert_eq!(pair.agreed().offer(mover.other()), None);
        }
    }
}

#[test]
fn of_an_acceptance_and_a_move_that_cross_the_hosts_stands() {
    for (names, asker, reply, left) in
        [("f5 d6 c3", Guest, "d3", "f5"), ("f5 d6", Host, "c3", "f5 d6 c3")]
    {
        let mut pair = after(GameKind::Reversi, names);
        pair.tell(asker, Act::Offer(Undo));
        pair.act(asker, named(pair.table(asker), reply));
        pair.act(asker.other(), Act::Accept(Undo));
        assert_eq!(moves(pair.agreed()), left);
    }
}

#[test]
fn a_draw_may_be_offered_before_a_move_and_a_reply_declines_it() {
    let mut pair = after(GameKind::Reversi, "f5");
    pair.tell(Guest, Act::Offer(Draw));
    pair.play("d6");
    assert_eq!(pair.agreed().offer(Guest), Some(Draw));
    pair.play("c3");
    assert_eq!(pair.try_act(Host, Act::Accept(Draw)), Err(Refusal::NoSuchOffer));
}

#[test]
fn like_offers_that_cross_accept_each_other_but_for_undo() {
    let mut pair = after(GameKind::Reversi, "f5 d6");
    BOTH.into_iter().for_each(|side| pair.act(side, Act::Offer(Undo)));
    assert_eq!(moves(pair.agreed()), "f5 d6");
    pair.act(Host, Act::Accept(Undo));
    pair.act(Guest, Act::Accept(Undo));
    assert_eq!(moves(pair.agreed()), "f5");

    BOTH.into_iter().for_each(|side| pair.act(side, Act::Offer(Draw)));
    assert_eq!(pair.agreed().round().outcome(), Some(Outcome::Draw));

    BOTH.into_iter().for_each(|side| pair.act(side, Act::Offer(Rematch)));
    let table = pair.agreed();
    assert_eq!((table.rematches(), table.color(Host), moves(table)), (1, White, String::new()));
}

#[test]
fn a_resignation_stands_across_a_move_and_ends_the_game_once() {
    let mut pair = after(GameKind::Gomoku, "c3 a1");
    assert_eq!(pair.try_act(Host, Act::Offer(Rematch)), Err(Refusal::NotNow));
    pair.act(Host, named(pair.table(Host), "c4"));
    pair.act(Guest, Act::Resign);
    assert_eq!(pair.agreed().round().phase(), Phase::Over(Ending::Resigned(White)));
    assert_eq!(pair.try_act(Guest, Act::Offer(Undo)), Err(Refusal::NotNow));

    let mut pair = after(GameKind::Gomoku, "c3");
    BOTH.into_iter().for_each(|side| pair.act(side, Act::Resign));
    assert_eq!(pair.agreed().round().outcome(), Some(Outcome::Win(White)));
}

#[test]
fn without_a_link_one_can_only_give_up() {
    let mut pair = after(GameKind::Gomoku, "c3");
    pair.cut();
    assert_eq!(pair.try_act(Guest, named(pair.table(Guest), "a1")), Err(Refusal::LinkDown));
    pair.act(Guest, Act::Leave);
    pair.reconnect().unwrap();
    let table = pair.agreed();
    assert_eq!((table.left(), table.round().outcome()), (Some(Guest), Some(Outcome::Win(Black))));
}

#[test]
fn the_count_stands_when_both_agree_to_the_same_marks() {
    let mut pair = counting();
    pair.tell(Guest, Act::Agree);
    pair.tell(Host, Act::MarkDead(vec![A1]));
    pair.tell(Host, Act::Agree);
    assert_eq!(pair.agreed().round().outcome(), None);
    pair.tell(Guest, Act::Agree);
    let round = pair.agreed().round();
    assert_eq!(round.outcome(), Some(Outcome::Win(Black)));
    assert_eq!(round.game().position().score(Black), 25.0);
}

#[test]
fn nobody_agrees_to_marks_that_they_have_not_seen() {
    let mut pair = counting();
    pair.act(Guest, Act::MarkAlive(vec![A1]));
    pair.act(Guest, Act::Agree);
    pair.act(Host, Act::MarkDead(vec![A1]));
    pair.act(Host, Act::Agree);
    let unagreed = Phase::Counting { agreed: [false; 2], is_marked: true };
    assert_eq!(pair.agreed().round().phase(), unagreed);
}

#[test]
fn either_side_resumes_play_and_two_more_passes_end_it() {
    let mut pair = counting();
    assert_eq!(pair.try_act(Host, Act::Play(Move::Pass)), Err(Refusal::NotNow));
    pair.tell(Host, Act::MarkDead(vec![A1]));
    pair.act(Host, Act::Agree);
    pair.act(Guest, Act::Resume);
    pair.play("pass");
    assert_eq!(pair.agreed().round().mover(), Some(White));
    pair.play("pass");
    let unmarked = Phase::Counting { agreed: [false; 2], is_marked: false };
    assert_eq!(pair.agreed().round().phase(), unmarked);
}

#[test]
fn tromp_taylor_has_nothing_to_agree_on() {
    let go = terms(GameKind::Go);
    let variant = go.variant.with_rules("tromp-taylor").unwrap().with_handicap(2).unwrap();
    let mut pair = Pair::new(Terms { variant, ..go });
    assert_eq!(pair.agreed().round().mover(), Some(White));
    pair.play("pass pass");
    assert_eq!(pair.agreed().round().outcome(), Some(Outcome::Win(Black)));
}

#[test]
fn chat_is_one_line_of_plain_text() {
    let mut pair = after(GameKind::Reversi, "f5");
    pair.act(Guest, Act::Say("<b>你好</b>\n\u{1b}[2J\u{202e}{ $x }".into()));
    pair.act(Host, Act::Say(" hi ".into()));
    let lines: Vec<_> = pair.agreed().chat().collect();
    assert_eq!(lines, [(Host, "hi"), (Guest, "<b>你好</b> [2J{ $x }")]);
    for text in ["\n".to_owned(), "好".repeat(LONGEST_CHAT + 1)] {
        assert_eq!(pair.try_act(Host, Act::Say(text)), Err(Refusal::BadChat));
    }
}

fn any_act(table: &Table, random: &mut fastrand::Rng) -> Act {
    let offer = [Undo, Draw, Rematch][random.usize(..3)];
    match random.u8(..36) {
        0..8 => Act::Play(any_move(table, random)),
        8..18 => Act::Play(Move::Pass),
        18..22 => Act::Offer(offer),
        22..26 => Act::Accept(offer),
        26..28 => Act::Decline(offer),
        28..30 => Act::MarkDead(vec![Point::new(random.u8(..5), random.u8(..5))]),
        30..33 => Act::Agree,
        33 => Act::Resume,
        34 => Act::Say("hm".into()),
        _ => Act::Resign,
    }
}

#[test]
fn whatever_honest_players_do_and_suffer_they_end_with_one_game() {
    let mut rematches = 0;
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let clock = Some("30+1".parse().unwrap());
        let mut pair = Pair::new(Terms { clock, ..terms(GameKind::ALL[seed as usize % 3]) });
        for _ in 0..250 {
            let side = BOTH[random.usize(..2)];
            match random.u8(..60) {
                0..20 => _ = pair.deliver(side).unwrap(),
                20 => pair.connect(),
                21 => {
                    pair.kill(side);
                    pair.connect();
                }
                22..24 => pair.advance_clock(5),
                _ => _ = pair.try_act(side, any_act(pair.table(side), &mut random)),
            }
        }
        rematches += pair.agreed().rematches();
    }
    assert!(rematches > 0);
}
