//! The session's thread, which connects the sockets, the replica, the storage and the window.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use mio::{Events, Poll};

use crate::link::{Acceptor, Channel, Dialer, Farewell, Message, Spawner};
use crate::replica::Replica;
use crate::{Act, Invitation, Link, LinkError, Role, Session, Snapshot, Timing};

/// How often the timers and the game clock are checked.
const TICK: Duration = Duration::from_millis(100);

pub enum Command {
    Act { act: Act, seen: usize, sitting: u32 },
    Retry,
    Stop,
}

type Store = dyn FnMut(&str) -> io::Result<()> + Send;

pub struct Callbacks {
    pub store: Box<Store>,
    pub publish: Box<dyn Fn(Snapshot) + Send>,
}

/// How this side gets a link.
enum Endpoint {
    Host(Acceptor),
    Guest(Dialer),
    Stopped,
}

pub struct Worker {
    timing: Timing,
    poll: Poll,
    spawner: Spawner,
    callbacks: Callbacks,
    replica: Replica,
    endpoint: Endpoint,
    channel: Option<Channel>,
    snapshot: Snapshot,
    /// The id of the table that the snapshot shows.
    shown_id: Option<String>,
    has_changed: bool,
    ticked: Instant,
    /// When the session could last not be stored, unless it has been since.
    failed_at: Option<Instant>,
}

impl Worker {
    pub fn new(
        session: Session,
        timing: Timing,
        poll: Poll,
        spawner: Spawner,
        callbacks: Callbacks,
    ) -> Self {
        Self {
            timing,
            poll,
            spawner,
            callbacks,
            snapshot: Snapshot::initial(&session),
            shown_id: session.id().map(str::to_owned),
            replica: Replica::new(session),
            endpoint: Endpoint::Stopped,
            channel: None,
            has_changed: false,
            ticked: Instant::now(),
            failed_at: None,
        }
    }

    pub fn run(mut self, commands: &Receiver<Command>) {
        let mut events = Events::with_capacity(128);
        self.begin();
        loop {
            self.run_clock();
            for command in commands.try_iter() {
                match command {
                    Command::Act { act, seen, sitting } if sitting == self.snapshot.sitting => {
                        self.snapshot.refusal = self.replica.act(act, seen).err();
                        self.has_changed = true;
                    }
                    Command::Retry if matches!(self.endpoint, Endpoint::Stopped) => self.begin(),
                    Command::Act { .. } | Command::Retry => {}
                    Command::Stop => {
                        self.failed_at = None;
                        self.store_and_send();
                        self.replica.disconnected();
                        return self.store_and_send();
                    }
                }
            }
            self.poll_channel();
            self.find_channel();
            self.store_and_send();
            self.publish();
            // An interrupted wait only makes the next round come sooner.
            _ = self.poll.poll(&mut events, Some(TICK.min(self.timing.retry)));
        }
    }

    fn begin(&mut self) {
        let session = &self.replica.session;
        self.endpoint = match session.role {
            Role::Host => Endpoint::Host(Acceptor::new(session, self.timing, &self.spawner)),
            Role::Guest => Endpoint::Guest(Dialer::new(self.timing)),
        };
        self.set_link(Link::Down(None));
    }

    /// A stall longer than the silence timeout is not charged in full, as the link was down
    /// meanwhile.
    fn run_clock(&mut self) {
        let now = Instant::now();
        self.replica.advance_clock((now - self.ticked).min(self.timing.silence));
        self.ticked = now;
    }

    fn poll_channel(&mut self) {
        let Some(channel) = &mut self.channel else { return };
        let result = channel.poll(self.timing, |message| {
            self.has_changed |= !matches!(message, Message::Have(_));
            self.replica.receive(message)
        });
        let session = &self.replica.session;
        if session.table().is_some_and(|table| table.left() == Some(session.role.other())) {
            self.lose_link(LinkError::Left);
        } else if let Err(error) = result {
            if let Some(farewell) = Farewell::after(&error) {
                channel.send(&Message::Farewell(farewell));
            }
            self.lose_link(error);
        } else if self.replica.is_synced() {
            self.set_link(Link::Up);
        }
    }

    fn find_channel(&mut self) {
        let (session, registry) = (&self.replica.session, self.poll.registry());
        let found = match &mut self.endpoint {
            Endpoint::Host(acceptor) => acceptor.poll(session, registry, self.channel.as_mut()),
            Endpoint::Guest(dialer) if self.channel.is_none() => {
                dialer.poll(session, registry, &self.spawner)
            }
            Endpoint::Guest(_) | Endpoint::Stopped => Ok(None),
        };
        match found {
            Ok(None) => {}
            Ok(channel) => {
                self.channel = channel;
                self.replica.connected();
            }
            Err(error) if session.role == Role::Host => self.stop(error),
            Err(error) => self.lose_link(error),
        }
        self.report_listener();
    }

    fn report_listener(&mut self) {
        let Endpoint::Host(acceptor) = &mut self.endpoint else { return };
        let rejection = acceptor.take_rejection();
        if self.snapshot.invitations.is_empty()
            && let Some(port) = acceptor.port()
        {
            self.replica.listening_on(port);
            self.has_changed = true;
            let Invitation { address, code } = &self.replica.session.invitation;
            let invite = |address| Invitation { address, code: code.clone() };
            self.snapshot.invitations =
                address.as_seen_by_guests().into_iter().map(invite).collect();
        }
        if rejection.is_some() && self.channel.is_none() {
            self.set_link(Link::Down(rejection));
        }
    }

    fn lose_link(&mut self, error: LinkError) {
        self.channel = None;
        self.replica.disconnected();
        let has_been_admitted = self.replica.session.id().is_some();
        // A second guest must not keep trying, or it would replace the first at its next
        // disconnection.
        let is_second_guest = error == LinkError::SeatTaken && !has_been_admitted;
        match &mut self.endpoint {
            _ if error == LinkError::Left => return self.stop(error),
            Endpoint::Guest(_) if error.is_permanent(has_been_admitted) || is_second_guest => {
                return self.stop(error);
            }
            Endpoint::Guest(dialer) => dialer.wait(),
            Endpoint::Host(_) | Endpoint::Stopped => {}
        }
        self.set_link(Link::Down(Some(error)));
    }

    fn stop(&mut self, error: LinkError) {
        self.endpoint = Endpoint::Stopped;
        self.snapshot.invitations.clear();
        self.set_link(Link::Stopped(error));
    }

    fn set_link(&mut self, mut link: Link) {
        self.snapshot.system_error = None;
        if let Link::Down(Some(error)) | Link::Stopped(error) = &mut link
            && let LinkError::System(inner, kind) = error.clone()
        {
            (*error, self.snapshot.system_error) = (*inner, Some(kind));
        }
        self.has_changed |= self.snapshot.link != link;
        self.snapshot.link = link;
    }

    /// While the session cannot be stored, its moves wait in the outbox. Otherwise a restart would
    /// lose a move that the other side has. The failure is reported, and storing is tried again.
    fn store_and_send(&mut self) {
        let is_due = self.failed_at.is_none_or(|at| at.elapsed() >= self.timing.retry);
        if is_due && self.replica.take_needs_storing() {
            let text = self.replica.session.to_json().map_err(io::Error::other);
            let stored = text.and_then(|text| (self.callbacks.store)(&text));
            let failure = stored.err().map(|cause| cause.to_string());
            self.failed_at = failure.is_some().then(Instant::now);
            self.has_changed |= failure.is_none() || failure != self.snapshot.unkept;
            self.snapshot.unkept = failure;
        }
        let messages = match self.failed_at {
            None => self.replica.take_outbox(),
            Some(_) => self.replica.take_outbox_unstored(),
        };
        if let Some(channel) = &mut self.channel {
            messages.iter().for_each(|message| channel.send(message));
        }
    }

    fn publish(&mut self) {
        if self.has_changed && !self.replica.is_catching_up() {
            let session = &self.replica.session;
            if self.shown_id.as_deref() != session.id() {
                self.shown_id = session.id().map(str::to_owned);
                self.snapshot.sitting += 1;
            }
            self.snapshot.show(session);
            (self.callbacks.publish)(self.snapshot.clone());
            self.has_changed = false;
        }
    }
}
