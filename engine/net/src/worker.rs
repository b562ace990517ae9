//! The session's thread: it joins the sockets, the replica, the store and the window.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use mio::{Events, Poll};

use crate::link::{Channel, Dialer, Errands, Farewell, Message, Reception};
use crate::replica::Replica;
use crate::{Act, Invitation, Link, Role, Session, Snapshot, Timing, Trouble};

/// Timers, the game clock among them, are looked at this often.
const TICK: Duration = Duration::from_millis(100);

pub enum Order {
    Act { act: Act, seen: usize, sitting: u32 },
    Retry,
    Stop,
}

type Keep = dyn FnMut(&str) -> io::Result<()> + Send;

pub struct Outlets {
    pub keep: Box<Keep>,
    pub publish: Box<dyn Fn(Snapshot) + Send>,
}

/// How this side comes by a link.
enum End {
    Host(Reception),
    Guest(Dialer),
    Stopped,
}

pub struct Worker {
    timing: Timing,
    poll: Poll,
    errands: Errands,
    outlets: Outlets,
    replica: Replica,
    end: End,
    channel: Option<Channel>,
    snapshot: Snapshot,
    /// The id of the table that the snapshot shows.
    shown_id: Option<String>,
    has_news: bool,
    ticked: Instant,
}

impl Worker {
    pub fn new(
        session: Session,
        timing: Timing,
        poll: Poll,
        errands: Errands,
        outlets: Outlets,
    ) -> Self {
        Self {
            timing,
            poll,
            errands,
            outlets,
            snapshot: Snapshot::before_the_link(&session),
            shown_id: session.id().map(str::to_owned),
            replica: Replica::new(session),
            end: End::Stopped,
            channel: None,
            has_news: false,
            ticked: Instant::now(),
        }
    }

    pub fn run(mut self, orders: &Receiver<Order>) {
        let mut events = Events::with_capacity(128);
        self.begin();
        loop {
            self.run_clock();
            for order in orders.try_iter() {
                match order {
                    Order::Act { act, seen, sitting } if sitting == self.snapshot.sitting => {
                        self.snapshot.refusal = self.replica.act(act, seen).err();
                        self.has_news = true;
                    }
                    Order::Retry if matches!(self.end, End::Stopped) => self.begin(),
                    Order::Act { .. } | Order::Retry => {}
                    Order::Stop => {
                        self.keep_and_send();
                        self.replica.disconnected();
                        return self.keep_and_send();
                    }
                }
            }
            self.attend_to_channel();
            self.find_channel();
            self.keep_and_send();
            self.publish();
            // An interrupted wait is only a short one.
            _ = self.poll.poll(&mut events, Some(TICK.min(self.timing.retry)));
        }
    }

    fn begin(&mut self) {
        let session = &self.replica.session;
        self.end = match session.role {
            Role::Host => End::Host(Reception::new(session, self.timing, &self.errands)),
            Role::Guest => End::Guest(Dialer::new(self.timing)),
        };
        self.set_link(Link::Down(None));
    }

    /// If this program was held up for longer than the other waits, the link was down meanwhile.
    fn run_clock(&mut self) {
        let now = Instant::now();
        self.replica.let_pass((now - self.ticked).min(self.timing.silence));
        self.ticked = now;
    }

    fn attend_to_channel(&mut self) {
        let Some(channel) = &mut self.channel else { return };
        let result = channel.attend(self.timing, |message| {
            self.has_news |= !matches!(message, Message::Have(_));
            self.replica.hear(message)
        });
        let session = &self.replica.session;
        if session.table().is_some_and(|table| table.left() == Some(session.role.other())) {
            self.lose_link(Trouble::Left);
        } else if let Err(trouble) = result {
            if let Some(farewell) = Farewell::after(&trouble) {
                channel.send(&Message::Farewell(farewell));
            }
            self.lose_link(trouble);
        } else if self.replica.is_in_step() {
            self.set_link(Link::Up);
        }
    }

    fn find_channel(&mut self) {
        let (session, registry) = (&self.replica.session, self.poll.registry());
        let found = match &mut self.end {
            End::Host(reception) => reception.attend(session, registry, self.channel.as_mut()),
            End::Guest(dialer) if self.channel.is_none() => {
                dialer.attend(session, registry, &self.errands)
            }
            End::Guest(_) | End::Stopped => Ok(None),
        };
        match found {
            Ok(None) => {}
            Ok(channel) => {
                self.channel = channel;
                self.replica.connected();
            }
            Err(trouble) if session.role == Role::Host => self.stop(trouble),
            Err(trouble) => self.lose_link(trouble),
        }
        self.report_from_door();
    }

    fn report_from_door(&mut self) {
        let End::Host(reception) = &mut self.end else { return };
        let turned_away = reception.take_turned_away();
        if self.snapshot.invitations.is_empty()
            && let Some(port) = reception.port()
        {
            self.replica.listening_on(port);
            let Invitation { address, code } = &self.replica.session.invitation;
            let invite = |address| Invitation { address, code: code.clone() };
            self.snapshot.invitations =
                address.as_seen_by_guests().into_iter().map(invite).collect();
        }
        if turned_away.is_some() && self.channel.is_none() {
            self.set_link(Link::Down(turned_away));
        }
    }

    fn lose_link(&mut self, trouble: Trouble) {
        self.channel = None;
        self.replica.disconnected();
        // A stranger who waited for the seat would take it at the guest's first hiccup.
        let is_stranger = trouble == Trouble::SeatTaken && self.replica.session.id().is_none();
        match &mut self.end {
            _ if trouble == Trouble::Left => return self.stop(trouble),
            End::Guest(_) if trouble.is_lasting() || is_stranger => return self.stop(trouble),
            End::Guest(dialer) => dialer.rest(),
            End::Host(_) | End::Stopped => {}
        }
        self.set_link(Link::Down(Some(trouble)));
    }

    fn stop(&mut self, trouble: Trouble) {
        self.end = End::Stopped;
        self.snapshot.invitations.clear();
        self.set_link(Link::Stopped(trouble));
    }

    fn set_link(&mut self, link: Link) {
        self.has_news |= self.snapshot.link != link;
        self.snapshot.link = link;
    }

    /// A full disk does not stop the game. It is reported, and the next change tries again.
    fn keep_and_send(&mut self) {
        if self.replica.take_unkept() {
            let text = self.replica.session.to_json().map_err(io::Error::other);
            let kept = text.and_then(|text| (self.outlets.keep)(&text));
            self.snapshot.unkept = kept.err().map(|cause| cause.to_string());
            self.has_news = true;
        }
        if let Some(channel) = &mut self.channel {
            self.replica.take_outbox().iter().for_each(|message| channel.send(message));
        }
    }

    fn publish(&mut self) {
        if self.has_news && !self.replica.is_catching_up() {
            let session = &self.replica.session;
            if self.shown_id.as_deref() != session.id() {
                self.shown_id = session.id().map(str::to_owned);
                self.snapshot.sitting += 1;
            }
            self.snapshot.show(session);
            (self.outlets.publish)(self.snapshot.clone());
            self.has_news = false;
        }
    }
}
