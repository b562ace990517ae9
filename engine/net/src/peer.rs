//! The window's handle on a network game.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use mio::{Poll, Token, Waker};

use crate::link::Errands;
use crate::worker::{Order, Outlets, Worker};
use crate::{Act, Session, Snapshot, Timing};

/// A running session. No method waits for the network.
///
/// Dropping it sends the acts that were asked for, keeps the session and closes every socket. The
/// game can then be taken up again; to end it, first do [`Act::Leave`].
pub struct Peer {
    orders: Sender<Order>,
    waker: Arc<Waker>,
    latest: Arc<Mutex<Option<Snapshot>>>,
    snapshot: Snapshot,
    thread: Option<JoinHandle<()>>,
}

impl Peer {
    /// Starts to listen or to connect.
    ///
    /// Both callbacks run on the session's thread. `keep` is given the session after each change
    /// and before the other side hears of it, and should store it for [`Session::from_json`]; it
    /// holds the code. `wake` is called when [`Peer::refresh`] has news.
    pub fn start(
        session: Session,
        timing: Timing,
        keep: impl FnMut(&str) -> io::Result<()> + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let poll = Poll::new()?;
        let waker = Arc::new(Waker::new(poll.registry(), Token(1))?);
        let (orders, inbox) = mpsc::channel();
        let latest = Arc::new(Mutex::new(None));
        let slot = Arc::clone(&latest);
        let publish = move |snapshot| {
            *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(snapshot);
            wake();
        };
        let outlets = Outlets { keep: Box::new(keep), publish: Box::new(publish) };
        let snapshot = Snapshot::before_the_link(&session);
        let worker = Worker::new(session, timing, poll, Errands(Arc::clone(&waker)), outlets);
        let thread =
            thread::Builder::new().name("network".into()).spawn(move || worker.run(&inbox));
        Ok(Self { orders, waker, latest, snapshot, thread: Some(thread?) })
    }

    /// Takes the newest snapshot, and says whether there was one.
    pub fn refresh(&mut self) -> bool {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner).take();
        latest.map(|latest| self.snapshot = latest).is_some()
    }

    /// The game as it was at the last [`Peer::refresh`].
    pub const fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Does something in the game as the snapshot shows it. If the other side has changed the board
    /// since, an act that was meant for the old one does nothing.
    pub fn act(&self, act: Act) {
        self.order(Order::Act { act, seen: self.snapshot.seen, sitting: self.snapshot.sitting });
    }

    /// Listens or connects again after the link has stopped.
    pub fn retry(&self) {
        self.order(Order::Retry);
    }

    fn order(&self, order: Order) {
        _ = self.orders.send(order);
        _ = self.waker.wake();
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.order(Order::Stop);
        _ = self.thread.take().map(JoinHandle::join);
    }
}
