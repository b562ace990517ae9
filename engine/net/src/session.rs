//! What one side stores in order to resume after a restart.

use std::io;

use serde::{Deserialize, Serialize};

use crate::invitation::random_text;
use crate::play::{GameLog, StoredLog};
use crate::{Address, Code, Invitation, Role, Table, Terms};

const FORMAT: u32 = 1;
/// 130 bits.
const ID_LETTERS: usize = 26;

/// One side of a network game: where it is, its code, and all that was played.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) role: Role,
    pub(crate) invitation: Invitation,
    /// A guest has none until the host has admitted it.
    pub(crate) log: Option<GameLog>,
}

/// Why a stored session could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum SessionError {
    #[error("its format is version {0}, and this program reads version {FORMAT}")]
    Version(u32),
    #[error("{0}")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
struct Stored<L> {
    version: u32,
    role: Role,
    address: String,
    code: String,
    game: Option<L>,
}

impl Session {
    /// A new game to host. It fails only if the system gives no random numbers.
    pub fn host(address: Address, code: Code, terms: Terms) -> io::Result<Self> {
        let log = GameLog::new(Role::Host, random_text(ID_LETTERS)?, terms, 0);
        Ok(Self { role: Role::Host, invitation: Invitation { address, code }, log: Some(log) })
    }

    /// A game to join.
    pub const fn join(invitation: Invitation) -> Self {
        Self { role: Role::Guest, invitation, log: None }
    }

    /// The same game at another address, or with another code.
    #[cfg(test)]
    pub(crate) fn moved_to(self, invitation: Invitation) -> Self {
        Self { invitation, ..self }
    }

    /// This side's end of the link.
    pub const fn role(&self) -> Role {
        self.role
    }

    /// The address that is listened on or connected to, and the code.
    pub const fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    /// The game, if this side knows it yet.
    pub fn table(&self) -> Option<&Table> {
        self.log.as_ref().map(GameLog::table)
    }

    /// Whether a game has begun, and its end has not yet reached both sides.
    pub fn is_unfinished(&self) -> bool {
        self.log.as_ref().is_some_and(|log| {
            let table = log.table();
            let is_open = !table.round().is_over() || log.has_undelivered();
            log.stored.has_begun && is_open && table.left().is_none()
        })
    }

    /// Reads what a [`Peer`](crate::Peer) stored, and checks every move again.
    pub fn from_json(text: &str) -> Result<Self, SessionError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
        if version != FORMAT {
            return Err(SessionError::Version(version));
        }
        let Stored::<StoredLog> { role, address, code, game, .. } =
            serde_json::from_str(text).map_err(damaged)?;
        if role == Role::Host && game.is_none() {
            return Err(damaged("a host's session holds no game"));
        }
        let (address, code) = (address.parse().map_err(damaged)?, code.parse().map_err(damaged)?);
        let log = game.map(|game| GameLog::replay(role, game)).transpose().map_err(damaged)?;
        Ok(Self { role, invitation: Invitation { address, code }, log })
    }

    pub(crate) fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Stored {
            version: FORMAT,
            role: self.role,
            address: self.invitation.address.to_string(),
            code: self.invitation.code.to_string(),
            game: self.log.as_ref().map(|log| &log.stored),
        })
    }

    /// The secret that a guest learns when it is first admitted.
    pub(crate) fn id(&self) -> Option<&str> {
        self.log.as_ref().map(|log| log.stored.id.as_str())
    }
}

fn damaged(cause: impl ToString) -> SessionError {
    SessionError::Damaged(cause.to_string())
}
