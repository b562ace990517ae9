//! A game against a friend on another machine: the app sends what the person does, and shows what
//! comes back.

mod start;

use std::time::SystemTime;

use heibai_net::{Act, Address, Link, Offer, Peer, Phase, Role, Snapshot, Table};
use heibai_records::{Info, Tree};
use heibai_rules::Color;

use super::{Action, App};
use crate::flow::{Flow, Player};
use crate::state::Locker;

pub struct Network {
    /// Where a host listens, or where a guest calls.
    pub address: Address,
    peer: Peer,
    locker: Locker,
    /// Which table, and which game at it, the board has.
    on_board: Option<(u32, u32)>,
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
    pub(super) fn kept_as(&self) -> Option<String> {
        self.now().has_begun.then(|| self.locker.name().to_owned())
    }
}

impl App {
    /// What an everyday action means in a network game.
    pub(super) fn in_network_terms(&self, action: Action) -> Action {
        let Some(network) = &self.network else { return action };
        Action::Tell(match action {
            Action::NewGame if network.is_up() && !self.flow.is_bound() => {
                Act::Offer(Offer::Rematch)
            }
            _ if !self.flow.is_bound() => return action,
            Action::Undo => Act::Offer(Offer::Undo),
            Action::Resign => Act::Resign,
            Action::AcceptCount => Act::Agree,
            Action::ResumePlay => Act::Resume,
            _ => return action,
        })
    }

    pub(super) fn tell(&self, act: Act) {
        self.network.iter().for_each(|network| network.peer.act(act.clone()));
    }

    pub(super) fn retry_link(&self) {
        self.network.iter().for_each(|network| network.peer.retry());
    }

    /// Whether the game on the board must wait for the link.
    pub fn lacks_a_link(&self) -> bool {
        let is_settled = |it: &Network| it.on_board.is_some() && self.flow.result().is_some();
        self.network.as_ref().is_some_and(|network| !network.is_up() && !is_settled(network))
    }

    /// What the person wants goes out before any news is taken in, since it was meant for the board
    /// as they saw it.
    pub(super) fn hear_of_network(&mut self) {
        self.follow_network();
        if self.network.as_mut().is_some_and(|network| network.peer.refresh()) {
            self.mirror();
        }
    }

    /// Putting another game on the board leaves the network game.
    pub(super) fn follow_network(&mut self) {
        let wanted = self.flow.take_wanted();
        let Some(network) = self.network.as_ref().filter(|it| it.on_board.is_some()) else {
            return;
        };
        if !self.flow.is_against_friend() {
            return self.hang_up();
        }
        wanted.into_iter().for_each(|act| network.peer.act(act));
        self.flow.mirror_clocks(network.now().clocks(self.now));
    }

    /// Ends the network game for good. If it was in play, it stays on the board as resigned.
    pub(super) fn leave_network(&mut self) {
        let Some(network) = &self.network else { return };
        let (was_on_board, has_begun) = (network.on_board.is_some(), network.now().has_begun);
        self.hang_up();
        if let Some(own) = self.flow.resigner().filter(|_| was_on_board && has_begun) {
            self.flow.resign(own);
        }
        self.release_board();
        if was_on_board && !has_begun {
            self.new_game();
        }
    }

    fn hang_up(&mut self) {
        if let Some(Network { peer, locker, .. }) = self.network.take() {
            peer.act(Act::Leave);
            drop(peer);
            locker.empty();
        }
    }

    fn release_board(&mut self) {
        self.flow.unbind();
        if self.flow.is_against_friend() {
            self.flow.seat([Player::Person; 2]);
        }
    }

    fn mirror(&mut self) {
        // Taken out, so that putting a game on the board does not count as leaving.
        let Some(mut network) = self.network.take() else { return };
        let now = network.peer.snapshot();
        if let Some(table) = &now.table {
            let game = Some((now.sitting, table.rematches()));
            if std::mem::replace(&mut network.on_board, game) != game {
                self.lay_table(table, now.role);
            }
            if self.flow.is_bound() {
                self.flow.mirror(table.round());
            }
            if table.round().is_over() && now.is_confirmed {
                self.flow.unbind();
            }
        }
        self.network = Some(network);
    }

    fn lay_table(&mut self, table: &Table, role: Role) {
        let mut tree = Tree::new(table.terms().variant);
        tree.set_info(Info::Date, &heibai_records::date_of(SystemTime::now()));
        for (side, name) in [(Role::Host, "Host"), (Role::Guest, "Guest")] {
            tree.set_info([Info::Black, Info::White][table.color(side).index()], name);
        }
        let player =
            |color| if color == table.color(role) { Player::Person } else { Player::Remote };
        self.release_board();
        self.files.close_list();
        self.switch_to(tree.variant().game());
        self.replace_flow(Flow::new(tree, Color::BOTH.map(player), self.now));
        self.flow.bind(role == Role::Host);
    }
}
