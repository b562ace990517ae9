//! Clocks, which run only while the link is up.

use heibai_rules::{Color, GameKind};

use super::pair::{BOTH, Pair};
use super::{moves, terms};
use crate::Role::{Guest, Host};
use crate::{Act, Ending, Offer, Phase, Refusal, Role, Session, Terms};

fn timed(control: &str) -> Pair {
    Pair::new(Terms { clock: Some(control.parse().unwrap()), ..terms(GameKind::Reversi) })
}

/// Black's and White's seconds, as one side shows them.
fn seconds(pair: &Pair, side: Role) -> [u64; 2] {
    let clocks = pair.table(side).round().clocks(pair.log(side).stored.thinking_time);
    clocks.unwrap().map(|clock| clock.left().as_secs())
}

#[test]
fn both_sides_show_the_same_times_and_undo_gives_them_back() {
    let mut pair = timed("60+5");
    pair.advance_clock(20);
    pair.play("f5");
    pair.advance_clock(7);
    assert_eq!(BOTH.map(|side| seconds(&pair, side)), [[45, 53]; 2]);
    pair.tell(Host, Act::Offer(Offer::Undo));
    pair.tell(Guest, Act::Accept(Offer::Undo));
    assert_eq!(BOTH.map(|side| seconds(&pair, side)), [[60, 60]; 2]);
}

#[test]
fn a_drop_neither_costs_time_nor_gives_any_back() {
    for (opening, loser) in [("f5 d6", Color::Black), ("f5", Color::White)] {
        for killed in [None, Some(Host), Some(Guest)] {
            let mut pair = timed("0+2x5");
            pair.play(opening);
            pair.advance_clock(8);
            killed.into_iter().for_each(|side| pair.kill(side));
            pair.cut();
            pair.advance_clock(1000);
            pair.reconnect().unwrap();
            assert_eq!(BOTH.map(|side| seconds(&pair, side)[loser.index()]), [2; 2]);
            pair.advance_clock(2);
            // The news of the loss is itself lost.
            pair.reconnect().unwrap();
            assert_eq!(pair.agreed().round().phase(), Phase::Over(Ending::OutOfTime(loser)));
            assert_eq!(moves(pair.agreed()), opening);
        }
    }
}

#[test]
fn a_guest_with_no_memory_is_told_its_time() {
    let mut pair = timed("60");
    pair.play("f5");
    pair.advance_clock(25);
    let blank = Session::join(pair.sides[0].session.invitation().clone());
    pair.restore(Guest, &blank.to_json().unwrap());
    pair.reconnect().unwrap();
    assert_eq!(seconds(&pair, Guest), [60, 35]);
}

#[test]
fn a_game_with_no_clock_cannot_be_lost_on_time() {
    let mut pair = Pair::new(terms(GameKind::Reversi));
    pair.advance_clock(u64::MAX);
    pair.play("f5");
    assert_eq!(pair.try_act(Guest, Act::TimeUp), Err(Refusal::NotNow));
}
