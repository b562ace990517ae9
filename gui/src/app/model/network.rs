//! The connection to a friend on another machine.

use heibai_net::{Address, Link, Offer, Phase, Snapshot, Table, Terms};

use crate::platform::network::Peer;
use crate::store::SessionStore;

pub struct Network {
    /// Where a host listens, or where a guest calls.
    pub address: Address,
    pub peer: Peer,
    pub store: SessionStore,
    /// Which session, and which game of it, the board has.
    pub on_board: Option<(u32, u32)>,
    /// Whether the person has yet to accept the host's terms. Until then the board keeps its game.
    pub must_accept: bool,
}

impl Network {
    pub fn now(&self) -> &Snapshot {
        self.peer.snapshot()
    }

    pub fn table(&self) -> Option<&Table> {
        self.now().table.as_ref()
    }

    pub fn is_up(&self) -> bool {
        self.now().link == Link::Up
    }

    /// The terms that wait for the person's answer.
    pub fn offered_terms(&self) -> Option<Terms> {
        self.table().filter(|_| self.must_accept).map(Table::terms)
    }

    pub fn may_offer(&self, offer: Offer) -> bool {
        self.is_up() && self.table().is_some_and(|table| table.may_offer(self.now().role, offer))
    }

    pub fn own_offer(&self) -> Option<Offer> {
        self.table()?.offer(self.now().role)
    }

    pub fn friends_offer(&self) -> Option<Offer> {
        self.table()?.offer(self.now().role.other())
    }

    /// Whether the person, and whether the friend, has accepted Go's count as it stands.
    pub fn agreement(&self) -> [bool; 2] {
        let (role, table) = (self.now().role, self.table());
        [role, role.other()].map(|side| {
            table.is_some_and(|table| match table.round().phase() {
                Phase::Counting { agreed, .. } => agreed[table.color(side).index()],
                Phase::Playing | Phase::Over(_) => false,
            })
        })
    }

    /// Where the game on the board is kept, once there is one to come back to.
    pub fn session_name(&self) -> Option<String> {
        (self.now().has_begun && !self.must_accept).then(|| self.store.name().to_owned())
    }
}
