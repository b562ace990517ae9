//! Each way in which a link cannot be made has its own name.

use std::io::{self, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use heibai_rules::GameKind;

use super::intruders::Client;
use super::loopback::{PATIENT, Side, WATCHFUL};
use super::relay::Relay;
use super::{code, moves, terms};
use crate::link::frame;
use crate::{Link, LinkError, Peer, Session};

fn listener() -> (TcpListener, u16) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, port)
}

#[test]
fn a_port_in_use_is_named() {
    let (_holder, port) = listener();
    let mut host = Side::host_at(&format!("127.0.0.1:{port}"), terms(GameKind::Go), PATIENT);
    host.until_link(Link::Stopped(LinkError::PortInUse));
}

#[test]
fn a_refused_connection_is_named() {
    // The near end of a connection is a port of our own on which nothing listens.
    let (_far, port) = listener();
    let near = Client::to(port);
    Side::join(near.0.local_addr().unwrap().port(), PATIENT).until_down(LinkError::Refused);
}

#[test]
fn a_host_that_says_nothing_is_named() {
    let (_mute, port) = listener();
    Side::join(port, WATCHFUL).until_down(LinkError::Silent);
}

#[test]
fn another_program_and_another_version_are_named_to_the_guest() {
    let (other, port) = listener();
    let answer = |bytes: &[u8]| {
        let mut client = Client(other.accept().unwrap().0);
        client.receive();
        client.0.write_all(bytes).unwrap();
    };
    let mut guest = Side::join(port, PATIENT);
    answer(b"SSH-2.0-OpenSSH\r\n");
    guest.until_down(LinkError::NotHeibai);
    answer(&frame::encode(b"heibai\0\x09"));
    guest.until_link(Link::Stopped(LinkError::Version { ours: 1, theirs: 9 }));
    guest.peer.retry();
    answer(&frame::encode(b"heibai\0\x08"));
    guest.until_link(Link::Stopped(LinkError::Version { ours: 1, theirs: 8 }));
}

#[test]
fn a_garbled_version_does_not_end_a_reconnection() {
    let mut host = Side::host(terms(GameKind::Go), PATIENT);
    let relay = Relay::to(host.port());
    let mut guest = Side::join(relay.port, PATIENT);
    guest.until_link(Link::Up);
    let (garbler, port) = listener();
    relay.forward_to(Some(port));
    relay.cut();
    let mut client = Client(garbler.accept().unwrap().0);
    client.receive();
    client.send(b"heibai\x40\x01");
    guest.until_down(LinkError::Version { ours: 1, theirs: 0x4001 });
    relay.forward_to(Some(host.port()));
    relay.cut();
    guest.until_link(Link::Up);
}

#[test]
fn a_move_that_cannot_be_stored_is_not_sent_until_it_is() {
    let mut host = Side::host(terms(GameKind::Go), PATIENT);
    let relay = Relay::to(host.port());
    let mut guest = Side::join(relay.port, PATIENT);
    host.play("c3");
    guest.until_moves("c3");
    guest.play("b2");
    host.until_moves("c3 b2");
    guest.until_moves("c3 b2");

    host.fill_disk(true);
    host.play("d4");
    let is_held = |now: &crate::Snapshot| {
        now.unkept.is_some() && moves(now.table.as_ref().unwrap()) == "c3 b2 d4"
    };
    host.until(is_held);
    let on_disk = host.kept();
    relay.forward_to(None);
    drop(host);
    guest.until(|now| now.link != Link::Up);
    let mut host = Side::start(on_disk.moved_to(super::loopback::invitation(0)), PATIENT);
    relay.forward_to(Some(host.port()));
    host.until_moves("c3 b2");
    guest.until_moves("c3 b2");

    host.fill_disk(true);
    host.play("d4");
    host.until(is_held);
    host.fill_disk(false);
    guest.until_moves("c3 b2 d4");
    host.until(|now| now.unkept.is_none());
}

#[test]
fn a_host_tells_another_version_its_own() {
    let mut host = Side::host(terms(GameKind::Go), PATIENT);
    let mut client = Client::to(host.port());
    client.send(b"heibai\0\x02 and whatever version 2 says");
    assert_eq!(client.receive(), b"heibai\0\x01");
    host.until_down(LinkError::Version { ours: 1, theirs: 2 });
}

#[test]
fn a_full_disk_is_reported_and_a_guest_can_still_connect() {
    let session = Session::host("127.0.0.1:0".parse().unwrap(), code(), terms(GameKind::Go));
    let (wake, woken) = mpsc::channel();
    let full = |_: &str| Err(io::Error::other("no space"));
    let mut host = Peer::start(session.unwrap(), PATIENT, full, move || _ = wake.send(())).unwrap();
    while host.snapshot().invitations.is_empty() {
        woken.recv().unwrap();
        host.refresh();
    }
    assert_eq!(host.snapshot().unkept.as_deref(), Some("no space"));
    Side::join(host.snapshot().invitations[0].address.port(), PATIENT).until_link(Link::Up);
}
