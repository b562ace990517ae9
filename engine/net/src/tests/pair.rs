//! Two replicas without sockets, so that a test decides when each message arrives.

use std::collections::VecDeque;
use std::time::Duration;

use super::{code, named};
use crate::link::Message;
use crate::play::GameLog;
use crate::replica::Replica;
use crate::{Act, Address, LinkError, Refusal, Role, Session, Table, Terms};

pub const BOTH: [Role; 2] = [Role::Host, Role::Guest];

pub struct Pair {
    pub sides: [Replica; 2],
    /// What each side has sent, and the other has not yet heard.
    pub in_flight: [VecDeque<Message>; 2],
    pub stored: [String; 2],
}

impl Pair {
    pub fn new(terms: Terms) -> Self {
        let host = Session::host(Address::default(), code(), terms).unwrap();
        let guest = Session::join(host.invitation().clone());
        let sides = [host, guest].map(Replica::new);
        let mut pair = Self { sides, in_flight: Default::default(), stored: Default::default() };
        pair.reconnect().unwrap();
        pair
    }

    pub fn log(&self, side: Role) -> &GameLog {
        self.sides[side.index()].session.log.as_ref().unwrap()
    }

    pub fn table(&self, side: Role) -> &Table {
        self.log(side).table()
    }

    /// Delivers everything, and returns the table that both then have.
    pub fn agreed(&mut self) -> &Table {
        self.settle().unwrap();
        assert_eq!(self.table(Role::Host), self.table(Role::Guest));
        self.table(Role::Host)
    }

    pub fn try_act(&mut self, side: Role, act: Act) -> Result<(), Refusal> {
        let seen = self.log(side).len();
        let result = self.sides[side.index()].act(act, seen);
        self.store_and_send(side);
        result
    }

    /// The other side does not hear of it yet.
    #[track_caller]
    pub fn act(&mut self, side: Role, act: Act) {
        self.try_act(side, act).unwrap();
    }

    /// The other side hears of it.
    #[track_caller]
    pub fn tell(&mut self, side: Role, act: Act) {
        self.act(side, act);
        self.agreed();
    }

    /// Plays moves, each by the side whose turn it is.
    pub fn play(&mut self, names: &str) {
        for name in names.split(' ') {
            let table = self.agreed();
            let mover = BOTH.into_iter().find(|&by| table.round().mover() == Some(table.color(by)));
            let act = named(table, name);
            self.tell(mover.unwrap(), act);
        }
    }

    pub fn advance_clock(&mut self, seconds: u64) {
        for side in BOTH {
            self.sides[side.index()].advance_clock(Duration::from_secs(seconds));
            self.store_and_send(side);
        }
    }

    /// Delivers a side's oldest message, and says whether there was one.
    pub fn deliver(&mut self, from: Role) -> Result<bool, LinkError> {
        let Some(message) = self.in_flight[from.index()].pop_front() else { return Ok(false) };
        self.sides[from.other().index()].receive(Message::decode(&message.encode()?)?)?;
        self.store_and_send(from.other());
        Ok(true)
    }

    pub fn settle(&mut self) -> Result<(), LinkError> {
        while self.deliver(Role::Guest)? | self.deliver(Role::Host)? {}
        Ok(())
    }

    /// Loses whatever is on its way.
    pub fn cut(&mut self) {
        self.sides.iter_mut().for_each(Replica::disconnected);
        self.in_flight = Default::default();
    }

    pub fn connect(&mut self) {
        self.cut();
        for side in BOTH {
            self.sides[side.index()].connected();
            self.store_and_send(side);
        }
    }

    pub fn reconnect(&mut self) -> Result<(), LinkError> {
        self.connect();
        self.settle()
    }

    /// Starts a side again from what it last kept.
    pub fn kill(&mut self, side: Role) {
        self.restore(side, &self.stored[side.index()].clone());
    }

    pub fn restore(&mut self, side: Role, stored: &str) {
        self.sides[side.index()] = Replica::new(Session::from_json(stored).unwrap());
        self.cut();
    }

    fn store_and_send(&mut self, side: Role) {
        let replica = &mut self.sides[side.index()];
        if replica.take_needs_storing() {
            self.stored[side.index()] = replica.session.to_json().unwrap();
        }
        self.in_flight[side.index()].extend(replica.take_outbox());
    }
}
