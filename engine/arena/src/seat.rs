//! One engine's place at one table: its process, started again when it has failed.

use std::hash::Hasher;
use std::sync::{Arc, Mutex};

use heibai_protocol::client::{self, Client, Handle, Observer, Setup};

use crate::lock::lock;
use crate::{Entrant, Error, Settings};

/// Ends a match from another thread. Its engines are killed, and unfinished games are dropped.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<Mutex<Engines>>);

#[derive(Debug, Default)]
struct Engines {
    handles: Vec<Handle>,
    are_killed: bool,
}

impl Interrupt {
    /// Ends the match.
    pub fn raise(&self) {
        let mut engines = lock(&self.0);
        engines.are_killed = true;
        engines.handles.iter().for_each(Handle::kill);
    }

    pub(crate) fn is_raised(&self) -> bool {
        lock(&self.0).are_killed
    }

    fn new_handle(&self) -> Handle {
        let (mut engines, handle) = (lock(&self.0), Handle::default());
        if engines.are_killed {
            handle.kill();
        }
        engines.handles.push(handle.clone());
        handle
    }
}

pub(crate) struct Seat<'a> {
    pub entrant: &'a Entrant,
    setup: Setup,
    client: Option<Client>,
}

impl<'a> Seat<'a> {
    pub fn new(
        entrant: &'a Entrant,
        settings: &Settings,
        interrupt: &Interrupt,
        observer: Option<Observer>,
    ) -> Self {
        let mut setup = Setup::default().with_timeout(settings.start_timeout);
        (setup.handle, setup.observer) = (interrupt.new_handle(), observer);
        Self { entrant, setup, client: None }
    }

    /// The engine, which is started if it is not running.
    pub fn client(&mut self) -> Result<&mut Client, client::Error> {
        let client = match self.client.take() {
            Some(client) => client,
            None => Client::start(&self.entrant.engine, self.setup.clone())?,
        };
        Ok(self.client.insert(client))
    }

    /// Readies the engine for a game. Its random choices are seeded by the game's index, so that
    /// a game is the same whichever run or shard plays it.
    pub fn prepare(&mut self, settings: &Settings, index: u64) -> Result<(), client::Error> {
        let Entrant { name, engine, .. } = self.entrant;
        let has_own_seed = engine.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        let client = self.client()?;
        if !has_own_seed && client.has_option("Seed") {
            let mut hasher = fnv::FnvHasher::default();
            hasher.write(format!("{} {index} {name}", settings.seed).as_bytes());
            let seed = 1 + hasher.finish() % i32::MAX as u64;
            match client.set_option("Seed", &seed.to_string()) {
                // Another engine's option of this name may have a narrower range.
                Ok(()) | Err(client::Error::Refused { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        client.new_game(settings.variant)
    }

    /// Ends an engine that has failed, so that the next game has a fresh one.
    pub fn dismiss(&mut self) {
        self.client = None;
    }

    pub fn blame(&self, cause: client::Error) -> Error {
        Error::Engine { name: self.entrant.name.clone(), cause }
    }
}
