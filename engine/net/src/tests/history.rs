//! Neither side can change what was played, or play for the other.

use heibai_rules::{GameKind, Illegal};

use super::pair::{BOTH, Pair};
use super::{moves, named, terms};
use crate::Role::{Guest, Host};
use crate::link::Message;
use crate::play::Entry;
use crate::{Act, LinkError, Offer, Refusal, Role, Session, SessionError};

fn opened(names: &str) -> Pair {
    let mut pair = Pair::new(terms(GameKind::Reversi));
    pair.play(names);
    pair
}

/// What the other side makes of an entry that a cheat sends. It must change nothing.
fn answer_to(pair: &mut Pair, cheat: Role, by: Role, act: Act) -> LinkError {
    let before = pair.agreed().clone();
    let entry = Entry { by, seen: pair.log(cheat).len(), ms: 0, act };
    pair.in_flight[cheat.index()].push_back(Message::Entry(entry));
    let error = pair.settle().unwrap_err();
    assert_eq!(pair.table(cheat.other()), &before);
    error
}

#[test]
fn each_side_checks_the_others_moves() {
    for (names, mover) in [("f5 d6", Host), ("f5", Guest)] {
        let mut pair = opened(names);
        let [a1, f4] = ["a1", "f4"].map(|name| named(pair.table(Host), name));
        let broke = LinkError::BrokeRules;
        assert_eq!(answer_to(&mut pair, mover, mover, a1), broke(Illegal::NoFlips.into()));
        let waiter = mover.other();
        assert_eq!(answer_to(&mut pair, waiter, waiter, f4), broke(Refusal::OutOfTurn));
        let undo = Act::Accept(Offer::Undo);
        assert_eq!(answer_to(&mut pair, mover, mover, undo), broke(Refusal::NoSuchOffer));
    }
}

#[test]
fn nobody_resigns_for_the_other() {
    for cheat in BOTH {
        let error = answer_to(&mut opened("f5"), cheat, cheat.other(), Act::Resign);
        assert_eq!(error, LinkError::RecordsDiffer);
    }
}

#[test]
fn a_side_that_comes_back_with_another_past_is_refused() {
    for cheat in BOTH {
        let mut pair = opened("f5 d6");
        let (d6, f6) = ("[3,5]", "[5,5]");
        pair.restore(cheat, &pair.stored[cheat.index()].replace(d6, f6));
        assert_eq!(moves(pair.table(cheat)), "f5 f6");
        assert_eq!(pair.reconnect(), Err(LinkError::RecordsDiffer));
        assert_eq!(moves(pair.table(cheat.other())), "f5 d6");
    }
}

#[test]
fn a_guest_refuses_a_welcome_that_shortens_or_replaces_its_game() {
    let mut pair = opened("f5 d6");
    let (id, same) = (pair.log(Host).stored.id.clone(), terms(GameKind::Reversi));
    for (id, terms, length) in
        [(&*id, same, 1), (&*id, terms(GameKind::Go), 2), ("another", same, 2)]
    {
        pair.connect();
        pair.in_flight[Host.index()].push_back(Message::Welcome { id: id.into(), terms, length });
        assert_eq!(pair.deliver(Host), Err(LinkError::RecordsDiffer));
        assert_eq!(moves(pair.table(Guest)), "f5 d6");
    }
}

#[test]
fn a_game_is_unfinished_until_both_know_its_end() {
    for side in BOTH {
        let mut pair = opened("f5");
        pair.act(side, Act::Resign);
        pair.kill(side);
        assert!(pair.sides.iter().all(|replica| replica.session.is_unfinished()));
        pair.reconnect().unwrap();
        assert!(pair.stored.iter().all(|kept| !Session::from_json(kept).unwrap().is_unfinished()));
    }
}

#[test]
fn a_stored_session_is_checked_as_it_is_read() {
    let kept = &opened("f5").stored[0];
    let newer = kept.replace("\"version\":1", "\"version\":2");
    assert!(matches!(Session::from_json(&newer), Err(SessionError::Version(2))));
    let illegal = Session::from_json(&kept.replace("[5,4]", "[0,0]")).unwrap_err();
    assert_eq!(illegal.to_string(), "an illegal move: it flips nothing");
    assert!(Session::from_json(&kept[..kept.len() / 2]).is_err());
}

/// Stored games must still open after any later change.
#[test]
fn the_first_stored_format_reads() {
    let kept = r#"{"version":1,"role":"guest","address":"den:7361","code":"x","game":{"id":"i",
        "terms":{"game":"go","size":9,"rules":"japanese","komi":"6.5","handicap":0,
        "clock":"600+5x30","host":"black"},"has_begun":true,
        "log":[{"by":"host","seen":0,"ms":1500,"act":{"play":[2,6]}}],
        "pending":[{"by":"guest","seen":1,"ms":20,"act":{"play":null}}],
        "trusted":0,"delivered":0,"thought":{"secs":3,"nanos":0}}}"#;
    assert_eq!(moves(Session::from_json(kept).unwrap().table().unwrap()), "c3 pass");
}
