//! Clients that are not the guest, and a guest that breaks the protocol.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use heibai_rules::{GameKind, Illegal};
use snow::TransportState;

use super::loopback::{PATIENCE, PATIENT, Side, WATCHFUL, connected, invitation};
use super::{code, moves, named, terms};
use crate::link::handshake::{GuestHello, GuestProof, WRONG_CODE};
use crate::link::{Farewell, Message, frame};
use crate::play::Entry;
use crate::{Code, Invitation, Link, LinkError, Refusal, Role, Session, Timing};

/// A connection that a test drives byte by byte.
pub struct Client(pub TcpStream);

impl Client {
    pub fn to(port: u16) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(stream)
    }

    pub fn send(&mut self, body: &[u8]) {
        self.0.write_all(&frame::encode(body)).unwrap();
    }

    pub fn receive(&mut self) -> Vec<u8> {
        frame::Reader::default().read(&self.0, frame::LONGEST).unwrap().unwrap()
    }

    fn show(&mut self, code: &Code) -> GuestProof {
        let hello = GuestHello::new(code, None);
        self.send(&hello.opening);
        let (proved, proof) = hello.prove(&self.receive()).unwrap();
        self.send(&proof);
        proved
    }

    fn until_hung_up(mut self) {
        let ended = self.0.read_to_end(&mut Vec::new());
        assert!(ended.is_ok() || ended.unwrap_err().kind() == std::io::ErrorKind::ConnectionReset);
    }
}

/// A client that knows the code, and is the current guest.
struct Rogue(Client, TransportState);

impl Rogue {
    fn at(host: &mut Side) -> Self {
        let mut client = Client::to(host.port());
        let keys = client.show(&code()).finish(&client.receive()).unwrap();
        let mut rogue = Self(client, keys);
        rogue.send(&Message::Hello { known: None }.encode().unwrap());
        host.until_link(Link::Up);
        rogue
    }

    fn send(&mut self, plain: &[u8]) {
        let mut sealed = vec![0; frame::LONGEST];
        let length = self.1.write_message(plain, &mut sealed).unwrap();
        self.0.send(&sealed[..length]);
    }

    fn farewell(&mut self) -> Farewell {
        let mut plain = vec![0; frame::LONGEST];
        loop {
            let length = self.1.read_message(&self.0.receive(), &mut plain).unwrap();
            if let Message::Farewell(farewell) = Message::decode(&plain[..length]).unwrap() {
                return farewell;
            }
        }
    }
}

fn wrong_code() -> Code {
    "open barley".parse().unwrap()
}

#[test]
fn a_wrong_code_is_told_so_and_the_right_one_still_gets_in() {
    let mut host = Side::host(terms(GameKind::Reversi), PATIENT);
    let guess = Invitation { code: wrong_code(), ..invitation(host.port()) };
    let mut stranger = Side::start(Session::join(guess), PATIENT);
    stranger.until_link(Link::Stopped(LinkError::WrongCode));
    assert!(stranger.peer.snapshot().table.is_none());
    host.until_down(LinkError::WrongCode);
    Side::join(host.port(), PATIENT).until_link(Link::Up);
}

#[test]
fn guesses_wait_their_turn_however_many_are_made_at_once() {
    let guess = Duration::from_millis(150);
    let mut host = Side::host(terms(GameKind::Reversi), Timing { guess, ..PATIENT });
    let started = Instant::now();
    let mut guessers = [(); 5].map(|()| Client::to(host.port()));
    guessers.iter_mut().for_each(|guesser| _ = guesser.show(&wrong_code()));
    let mut guest = Side::join(host.port(), PATIENT);
    guessers.iter_mut().for_each(|guesser| assert_eq!(guesser.receive(), WRONG_CODE));
    // A lower bound, which no load can break.
    assert!(started.elapsed() >= 4 * guess);
    guest.until_link(Link::Up);
}

#[test]
fn guesses_do_not_delay_a_guest_that_comes_back() {
    let stern = Timing { guess: Duration::from_secs(3600), ..PATIENT };
    let (mut host, relay, mut guest) = connected(terms(GameKind::Reversi), stern, PATIENT);
    let mut guesser = Client::to(host.port());
    guesser.show(&wrong_code());
    assert_eq!(guesser.receive(), WRONG_CODE);
    relay.stall();
    host.play("f5");
    host.until_moves("f5");
    relay.cut();
    guest.until_moves("f5");
}

#[test]
fn a_third_connection_with_the_code_does_not_get_the_seat() {
    let (mut host, _relay, mut guest) = connected(terms(GameKind::Reversi), PATIENT, PATIENT);
    let mut third = Side::join(host.port(), PATIENT);
    third.until_link(Link::Stopped(LinkError::SeatTaken));
    assert!(third.peer.snapshot().table.is_none());
    let twin = guest.kept().moved_to(invitation(host.port()));
    Side::start(twin, PATIENT).until_down(LinkError::SeatTaken);
    host.play("f5");
    guest.until_moves("f5");
}

#[test]
fn silent_and_garbage_callers_neither_hold_the_seat_nor_disturb_the_game() {
    let mut host = Side::host(terms(GameKind::Reversi), PATIENT);
    let port = host.port();
    let mut silent: Vec<_> = (0..80).map(|_| Client::to(port)).collect();
    silent[70].0.write_all(&[0, 0]).unwrap();
    silent[71].send(&GuestHello::new(&wrong_code(), None).opening);
    let mut guest = Side::join(port, PATIENT);
    host.play("f5");
    guest.until_moves("f5");
    silent.swap_remove(0).until_hung_up();
    for garbage in [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0; 64], &frame::encode(b"heibai\0\x01\0")] {
        let mut client = Client::to(port);
        client.0.write_all(garbage).unwrap();
        client.until_hung_up();
    }
    guest.play("d6");
    host.until_moves("f5 d6");
}

#[test]
fn a_silent_caller_is_hung_up_on() {
    let mut host = Side::host(terms(GameKind::Reversi), WATCHFUL);
    Client::to(host.port()).until_hung_up();
}

#[test]
fn an_oversized_or_senseless_message_drops_the_link_and_frees_the_seat() {
    let mut host = Side::host(terms(GameKind::Reversi), PATIENT);
    let mut rogue = Rogue::at(&mut host);
    rogue.0.0.write_all(&70_000_u32.to_be_bytes()).unwrap();
    host.until_down(LinkError::Oversized(70_000));
    let mut rogue = Rogue::at(&mut host);
    rogue.send(&[b'['; 60_000]);
    host.until_down(LinkError::Garbled);
    let mut rogue = Rogue::at(&mut host);
    rogue.0.send(b"not sealed with the key");
    host.until_down(LinkError::Garbled);
    Side::join(host.port(), PATIENT).until_moves("");
}

#[test]
fn illegal_and_out_of_turn_moves_are_rejected() {
    let mut host = Side::host(terms(GameKind::Reversi), PATIENT);
    for (before, name, refusal) in
        [("", "f5", Refusal::OutOfTurn), ("f5", "a1", Illegal::NoFlips.into())]
    {
        let mut rogue = Rogue::at(&mut host);
        before.split_terminator(' ').for_each(|name| host.play(name));
        let act = named(host.until_table(|table| moves(table) == before), name);
        let entry = Entry { by: Role::Guest, seen: host.peer.snapshot().seen, ms: 0, act };
        rogue.send(&Message::Entry(entry).encode().unwrap());
        assert_eq!(rogue.farewell(), Farewell::Rejected);
        host.until_down(LinkError::BrokeRules(refusal));
        assert_eq!(moves(host.kept().table().unwrap()), before);
    }
    let _guest = Side::join(host.port(), PATIENT);
    host.play("d6");
    host.until(|now| now.refusal == Some(Refusal::OutOfTurn));
}
