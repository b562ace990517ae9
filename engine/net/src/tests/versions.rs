//! What the first release sends and stores, which later ones must read, and what it takes of theirs.

use heibai_rules::{Color, GameKind};

use super::pair::Pair;
use super::{moves, terms};
use crate::link::Message;
use crate::{Ending, LinkError, Phase, Role, Session};

/// A host's session, whose log has every kind of act.
const SESSION: &str = include_str!("stored/session-1.json");
/// Every kind of message.
const MESSAGES: &str = include_str!("stored/messages-1.jsonl");

#[test]
fn a_stored_session_opens_whole() {
    let session = Session::from_json(SESSION).unwrap();
    assert_eq!(session.to_json().unwrap(), SESSION.split_whitespace().collect::<String>());
    let table = session.table().unwrap();
    assert_eq!((table.rematches(), table.left()), (2, Some(Role::Host)));
    assert_eq!(table.chat().collect::<Vec<_>>(), [(Role::Guest, "你好")]);
    assert_eq!(moves(table), "b4");
    assert_eq!(table.round().phase(), Phase::Over(Ending::Resigned(Color::Black)));
}

#[test]
fn every_message_keeps_its_spelling() {
    for line in MESSAGES.lines() {
        let message = Message::decode(line.as_bytes()).unwrap();
        assert_eq!(String::from_utf8(message.encode().unwrap()).unwrap(), line);
    }
    let log = Session::from_json(SESSION).unwrap().log.unwrap();
    let hello = Message::Hello { known: log.digest_of(log.len()) };
    assert_eq!(Message::decode(MESSAGES.lines().next().unwrap().as_bytes()), Ok(hello));
}

#[test]
fn what_a_later_release_adds_is_passed_over() {
    let mut pair = Pair::new(terms(GameKind::Go));
    let mut receive = |text: &str| pair.sides[0].receive(Message::decode(text.as_bytes())?);
    for added in
        [r#"{"typing":{"since":[1]}}"#, r#""nudge""#, r#"{"thought":{"turn":0,"ms":1,"x":2}}"#]
    {
        assert_eq!(receive(added), Ok(()), "{added}");
    }
    assert_eq!(receive(r#"{"farewell":"sleepy"}"#), Err(LinkError::Closed));
    let unknown_act = r#"{"entry":{"by":"guest","seen":0,"ms":0,"act":"swap"}}"#;
    for garbled in [r#"{"have":"all"}"#, r#"{"a":1,"b":2}"#, "{}", unknown_act] {
        assert_eq!(receive(garbled), Err(LinkError::Garbled), "{garbled}");
    }
    pair.play("c3");
    assert_eq!(moves(pair.agreed()), "c3");
}
