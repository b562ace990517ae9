//! The window's handle on a network game.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use heibai_rules::lock;
use mio::{Poll, Token, Waker};

use crate::link::Spawner;
use crate::worker::{Callbacks, Command, Worker};
use crate::{Act, Session, Snapshot, Timing};

/// A running session. No method waits for the network.
///
/// Dropping it sends the requested acts, stores the session and closes every socket. The game can
/// then be resumed; to end it, first do [`Act::Leave`].
pub struct Peer {
    commands: Sender<Command>,
    waker: Arc<Waker>,
    latest: Arc<Mutex<Option<Snapshot>>>,
    snapshot: Snapshot,
    thread: Option<JoinHandle<()>>,
}

impl Peer {
    /// Starts to listen or to connect.
    ///
    /// Both callbacks run on the session's thread. `keep` receives the session after each change
    /// and before the other side hears of it, and should store it for [`Session::from_json`]. The
    /// text contains the code. `wake` is called when [`Peer::refresh`] has a new snapshot.
    pub fn start(
        session: Session,
        timing: Timing,
        keep: impl FnMut(&str) -> io::Result<()> + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let poll = Poll::new()?;
        let waker = Arc::new(Waker::new(poll.registry(), Token(1))?);
        let (commands, inbox) = mpsc::channel();
        let latest = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&latest);
        let publish = move |snapshot| {
            *lock(&slot) = Some(snapshot);
            wake();
        };
        let callbacks = Callbacks { store: Box::new(keep), publish: Box::new(publish) };
        let snapshot = Snapshot::initial(&session);
        let worker = Worker::new(session, timing, poll, Spawner(Arc::clone(&waker)), callbacks);
        let thread =
            thread::Builder::new().name("network".into()).spawn(move || worker.run(&inbox));
        Ok(Self { commands, waker, latest, snapshot, thread: Some(thread?) })
    }

    /// Takes the newest snapshot, and says whether there was one.
    pub fn refresh(&mut self) -> bool {
        let latest = lock(&self.latest).take();
        latest.map(|latest| self.snapshot = latest).is_some()
    }

    /// The game as it was at the last [`Peer::refresh`].
    pub const fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Does an act in the game as the snapshot shows it. If the other side has changed the board
    /// since, an act that depends on the board has no effect.
    pub fn act(&self, act: Act) {
        self.command(Command::Act {
            act,
            seen: self.snapshot.seen,
            sitting: self.snapshot.sitting,
        });
    }

    /// Listens or connects again after the link has stopped.
    pub fn retry(&self) {
        self.command(Command::Retry);
    }

    fn command(&self, command: Command) {
        _ = self.commands.send(command);
        _ = self.waker.wake();
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.command(Command::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
