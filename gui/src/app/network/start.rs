//! How a network game begins: from a dialog, from the flags, or where the last run left it.

use std::io;

use heibai_net::{Address, Code, Invitation, Peer, Role, Session, Terms, Timing};

use super::Network;
use crate::app::App;
use crate::flags::Flags;
use crate::notice::Notice;
use crate::state::{Locker, Sheet};

/// A game to host or join, and the place where it is kept.
pub struct Start {
    locker: Locker,
    session: io::Result<Session>,
}

impl App {
    pub(in crate::app) fn host(&mut self, address: Address, terms: Terms) {
        self.leave_network();
        let (locker, _) = self.open_locker(Role::Host, &address);
        let session = Code::random().and_then(|code| Session::host(address, code, terms));
        self.connect(Start { locker, session });
    }

    pub(in crate::app) fn join(&mut self, invitation: Invitation) {
        self.leave_network();
        let start = self.as_guest(invitation, &mut Vec::new());
        self.connect(start);
    }

    /// The network game that this run starts with. If it is one that was left unfinished, its copy
    /// is taken out of the autosaved games.
    pub(in crate::app) fn first_network_game(
        &mut self,
        flags: &Flags,
        sheets: &mut Vec<Sheet>,
    ) -> Option<Start> {
        if let Some(invitation) = flags.invitation() {
            return Some(self.as_guest(invitation, sheets));
        }
        let suits = |kept: &Session| kept.table().is_some_and(|it| flags.suit(it.terms()));
        let Some(address) = &flags.host else {
            let name = sheets.iter().find_map(|sheet| sheet.network.as_deref())?;
            let mut locker =
                Locker::named(&self.state, name).filter(|_| !flags.ask_for_local_play())?;
            let kept = self.unfinished_in(&mut locker).filter(suits)?;
            return Some(resumed(locker, kept, sheets));
        };
        let (locker, kept) = self.open_locker(Role::Host, address);
        let has_code = |kept: &Session| flags.code.iter().all(|it| *it == kept.invitation().code);
        if let Some(kept) = kept.filter(suits).filter(has_code) {
            return Some(resumed(locker, kept, sheets));
        }
        let (variant, host_color) = (self.flow.game().variant(), self.setup.human.draw());
        let terms = Terms::new(variant, host_color).with_clock(self.setup.clock);
        let code = flags.code.clone().map_or_else(Code::random, Ok);
        let session = code.and_then(|code| Session::host(address.clone(), code, terms));
        Some(Start { locker, session })
    }

    /// The game on the board stays, and waits, until there is another to put in its place.
    pub(in crate::app) fn connect(&mut self, Start { locker, session }: Start) {
        let wake = self.wake.clone();
        let started = session.and_then(|session| {
            let address = session.invitation().address.clone();
            Ok((address, Peer::start(session, Timing::default(), locker.keeper(), move || wake())?))
        });
        match started {
            Ok((address, peer)) => {
                (self.editor, self.practice) = (None, None);
                self.files.close_list();
                self.flow.bind(false);
                self.network = Some(Network { address, peer, locker, on_board: None });
                self.mirror();
            }
            Err(cause) => self.notify(Notice::NoNetwork { cause: cause.to_string() }),
        }
    }

    fn as_guest(&mut self, invitation: Invitation, sheets: &mut Vec<Sheet>) -> Start {
        let (locker, kept) = self.open_locker(Role::Guest, &invitation.address);
        match kept.filter(|kept| *kept.invitation() == invitation) {
            Some(kept) => resumed(locker, kept, sheets),
            None => Start { locker, session: Ok(Session::join(invitation)) },
        }
    }

    fn open_locker(&mut self, role: Role, address: &Address) -> (Locker, Option<Session>) {
        let mut locker = Locker::for_address(&self.state, role, address);
        let kept = self.unfinished_in(&mut locker).filter(|kept| kept.role() == role);
        (locker, kept)
    }

    fn unfinished_in(&mut self, locker: &mut Locker) -> Option<Session> {
        locker.unfinished().map_err(|notice| self.notify(notice)).ok()?
    }
}

fn resumed(locker: Locker, kept: Session, sheets: &mut Vec<Sheet>) -> Start {
    sheets.retain(|sheet| sheet.network.as_deref() != Some(locker.name()));
    Start { locker, session: Ok(kept) }
}
