//! One worker's process of one engine, which is started again when it has failed.

use std::hash::Hasher;
use std::sync::{Arc, Mutex};

use heibai_protocol::client::{self, Client, Handle, Setup};
use heibai_rules::lock;

use crate::log::Log;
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

pub(crate) struct Player<'a> {
    pub entrant: &'a Entrant,
    /// Options to set before each game.
    pub options: Vec<(String, String)>,
    setup: Setup,
    ponders: bool,
    client: Option<Client>,
}

impl<'a> Player<'a> {
    /// Starts the engine. `worker` names it in the log.
    pub fn start(
        entrant: &'a Entrant,
        settings: &Settings,
        interrupt: &Interrupt,
        log: Option<&Arc<Log>>,
        worker: usize,
    ) -> Result<Self, Error> {
        let mut setup = Setup::default().with_timeout(settings.start_timeout);
        setup.handle = interrupt.new_handle();
        setup.observer = log.map(|log| log.observer(format!("{worker} {}", entrant.name)));
        let ponders = settings.ponder;
        let mut player = Self { entrant, options: Vec::new(), setup, ponders, client: None };
        player.client().map(drop).map_err(|cause| player.error(cause))?;
        Ok(player)
    }

    /// The engine, which is started if it is not running.
    pub fn client(&mut self) -> Result<&mut Client, client::Error> {
        if let Some(client) = self.client.take() {
            return Ok(self.client.insert(client));
        }
        let mut client = Client::start(&self.entrant.engine, self.setup.clone())?;
        if self.ponders && client.can_ponder() {
            client.set_option("Ponder", "true")?;
        }
        Ok(self.client.insert(client))
    }

    /// Ends any pondering. An engine that fails at that is started afresh for its next game.
    pub fn end_game(&mut self) {
        self.client.take_if(|client| client.stop_pondering().is_err());
    }

    /// Readies the engine for a game. Its random choices are seeded by the game's index, so that
    /// a game is the same whichever run or shard plays it.
    pub fn prepare(&mut self, settings: &Settings, index: u64) -> Result<(), client::Error> {
        let Entrant { name, engine, .. } = self.entrant;
        let has_own_seed = engine.options.iter().any(|(name, _)| name.eq_ignore_ascii_case("Seed"));
        let options = self.options.clone();
        let client = self.client()?;
        options.iter().try_for_each(|(name, value)| client.set_option(name, value))?;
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
    pub fn shut_down(&mut self) {
        self.client = None;
    }

    pub fn error(&self, cause: client::Error) -> Error {
        Error::Engine { name: self.entrant.name.clone(), cause }
    }
}
