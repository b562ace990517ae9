//! Every reader of bytes from outside takes any bytes at all.

use heibai_rules::GameKind;

use super::pair::{BOTH, Pair};
use super::{code, terms};
use crate::link::handshake::{GuestHello, HostHandshake};
use crate::link::{Message, frame};
use crate::play::Entry;
use crate::{Act, Invitation, LONGEST_CHAT, LinkError, Refusal, Role, Session, Terms};

fn mangled(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = random.usize(..bytes.len());
    match random.u8(..5) {
        0 => bytes.truncate(at),
        1 => bytes[at] = random.u8(..),
        2 => _ = bytes.remove(at),
        3 => _ = bytes.splice(at..=at, *b"18446744073709551615"),
        _ => bytes[at] = random.u8(b'0'..=b'9'),
    }
    bytes
}

#[test]
fn frames_are_read_one_at_a_time_and_up_to_the_limit() {
    let longest = vec![7; frame::LONGEST];
    let stream = [frame::encode(b"a"), frame::encode(b""), frame::encode(&longest)].concat();
    let (mut reader, mut rest) = (frame::Reader::default(), &stream[..]);
    for body in [&b"a"[..], b"", &longest] {
        assert_eq!(reader.read(&mut rest, frame::LONGEST), Ok(Some(body.to_vec())));
    }
    assert_eq!(reader.read(&mut rest, frame::LONGEST), Err(LinkError::Closed));
    assert_eq!(reader.read(&[0, 1, 0, 0][..], frame::LONGEST), Err(LinkError::Oversized(65_536)));
}

#[test]
fn an_oversized_act_is_not_logged_though_it_crossed_another() {
    let long_line = Act::Say("x".repeat(LONGEST_CHAT + 1));
    let many_stones = Act::MarkDead(vec![heibai_rules::Point::new(0, 0); 26]);
    for (act, refusal) in [(long_line, Refusal::BadChat), (many_stones, Refusal::NotNow)] {
        let mut pair = Pair::new(terms(GameKind::Go));
        pair.play("c3");
        let entry = Message::Entry(Entry { by: Role::Guest, seen: 0, ms: 0, act });
        assert_eq!(
            pair.sides[Role::Host.index()].receive(entry),
            Err(LinkError::BrokeRules(refusal))
        );
        assert_eq!(pair.log(Role::Host).len(), 1);
    }
}

#[test]
fn mangled_messages_and_sessions_cause_no_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut pair = Pair::new(Terms { clock: "9+1x9".parse().ok(), ..terms(GameKind::Go) });
    pair.play("c3 a1 pass pass");
    let kept = pair.stored.clone();
    let mut decoded = 0;
    for _ in 0..400 {
        let side = BOTH[random.usize(..2)];
        let damaged = mangled(kept[side.index()].as_bytes(), &mut random);
        _ = Session::from_json(&String::from_utf8_lossy(&damaged));
        BOTH.into_iter().for_each(|side| pair.restore(side, &kept[side.index()]));
        pair.connect();
        for _ in 0..random.usize(..4) {
            BOTH.into_iter().for_each(|side| _ = pair.deliver(side));
        }
        _ = pair.try_act(side, Act::MarkDead(vec![heibai_rules::Point::new(0, 4)]));
        for message in pair.in_flight[side.index()].split_off(0) {
            if let Ok(message) = Message::decode(&mangled(&message.encode().unwrap(), &mut random))
            {
                _ = pair.sides[side.other().index()].receive(message);
                decoded += 1;
            }
        }
        assert_eq!(pair.table(Role::Host).round().game().moves().len(), 4);
    }
    assert!(decoded > 10);
}

#[test]
fn a_handshake_that_was_tampered_with_lets_nobody_in() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let hello = GuestHello::new(&code(), None);
        let opening = mangled(&hello.opening, &mut random);
        let is_intact = opening == hello.opening;
        let reply = HostHandshake::new(&opening, &code(), "id")
            .and_then(|(challenge, answer)| challenge.verify(&hello.prove(&answer)?.1));
        assert_eq!(reply.is_ok(), is_intact);
    }
}

#[test]
fn whatever_is_found_in_mangled_text_reads_back() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let text = mangled("来：[fd00::5]：80＃k7qm-2xfd%20 code: x。".as_bytes(), &mut random);
        if let Ok(found) = String::from_utf8_lossy(&text).parse::<Invitation>() {
            assert_eq!(found.to_string().parse(), Ok(found));
        }
    }
}
