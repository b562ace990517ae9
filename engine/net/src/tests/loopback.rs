//! Real peers on loopback. Tests wait for what must happen, and never for a length of time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::relay::Relay;
use super::{code, moves, named};
use crate::{Invitation, Link, LinkError, Peer, Session, Snapshot, Table, Terms, Timing};

/// Only a test that fails waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Nothing is given up on, however busy the machine.
pub const PATIENT: Timing = Timing {
    heartbeat: Duration::from_millis(100),
    silence: Duration::from_secs(3600),
    retry: Duration::from_millis(5),
    guess: Duration::ZERO,
};

/// A busy machine may make this drop a good link, which then comes back.
pub const WATCHFUL: Timing = Timing { silence: Duration::from_secs(1), ..PATIENT };

pub struct Side {
    pub peer: Peer,
    woken: Receiver<()>,
    kept: Arc<Mutex<String>>,
    is_full: Arc<AtomicBool>,
}

impl Side {
    pub fn start(session: Session, timing: Timing) -> Self {
        let ((wake, woken), kept) = (mpsc::channel(), Arc::new(Mutex::new(String::new())));
        let store = Arc::clone(&kept);
        let is_full = Arc::new(AtomicBool::new(false));
        let refuses = Arc::clone(&is_full);
        let keep = move |text: &str| {
            if refuses.load(Ordering::SeqCst) {
                return Err(std::io::ErrorKind::StorageFull.into());
            }
            text.clone_into(&mut store.lock().unwrap());
            Ok(())
        };
        let peer = Peer::start(session, timing, keep, move || _ = wake.send(())).unwrap();
        Self { peer, woken, kept, is_full }
    }

    pub fn host_at(address: &str, terms: Terms, timing: Timing) -> Self {
        Self::start(Session::host(address.parse().unwrap(), code(), terms).unwrap(), timing)
    }

    pub fn host(terms: Terms, timing: Timing) -> Self {
        Self::host_at("127.0.0.1:0", terms, timing)
    }

    pub fn join(port: u16, timing: Timing) -> Self {
        Self::start(Session::join(invitation(port)), timing)
    }

    pub fn fill_disk(&self, is_full: bool) {
        self.is_full.store(is_full, Ordering::SeqCst);
    }

    /// What a kill at this moment would leave on the disk.
    pub fn kept(&self) -> Session {
        Session::from_json(&self.kept.lock().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Snapshot) -> bool) -> &Snapshot {
        let deadline = Instant::now() + PATIENCE;
        self.peer.refresh();
        while !holds(self.peer.snapshot()) {
            let woken = self.woken.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            assert!(woken.is_ok(), "stuck at {:?}", self.peer.snapshot());
            self.peer.refresh();
        }
        self.peer.snapshot()
    }

    /// Waits until the link is up, and a confirmed table is so.
    #[track_caller]
    pub fn until_table(&mut self, holds: impl Fn(&Table) -> bool) -> &Table {
        let is_sound = |now: &Snapshot| now.link == Link::Up && now.is_confirmed;
        let now = self.until(|now| is_sound(now) && now.table.as_ref().is_some_and(&holds));
        now.table.as_ref().unwrap()
    }

    #[track_caller]
    pub fn until_link(&mut self, link: Link) {
        self.until(|now| now.link == link);
    }

    #[track_caller]
    pub fn until_down(&mut self, error: LinkError) {
        self.until_link(Link::Down(Some(error)));
    }

    pub fn port(&mut self) -> u16 {
        self.until(|now| !now.invitations.is_empty()).invitations[0].address.port()
    }

    /// Plays a move as soon as the link is up.
    pub fn play(&mut self, name: &str) {
        let act = named(self.until_table(|_| true), name);
        self.peer.act(act);
    }

    #[track_caller]
    pub fn until_moves(&mut self, names: &str) {
        self.until_table(|table| moves(table) == names);
    }
}

pub fn invitation(port: u16) -> Invitation {
    Invitation { address: format!("127.0.0.1:{port}").parse().unwrap(), code: code() }
}

/// A host and its guest, connected through a relay.
pub fn connected(terms: Terms, host: Timing, guest: Timing) -> (Side, Relay, Side) {
    let mut host = Side::host(terms, host);
    let relay = Relay::to(host.port());
    let mut guest = Side::join(relay.port, guest);
    host.until_link(Link::Up);
    guest.until_link(Link::Up);
    (host, relay, guest)
}
