//! Go's networks: the one in use, those that can be fetched, and the download that is under way.

use crate::engines::networks::{Launcher, Published, Run};
use crate::messages::Cause;
use crate::platform::task::Waker;
use crate::settings::BUILTIN_NETWORK;

#[derive(Default)]
pub struct GoNetworks {
    /// As chosen by flag or in the settings. `None` is the default.
    pub chosen: Option<String>,
    /// Without one, nothing is listed or fetched.
    pub launcher: Option<Launcher>,
    pub published: Vec<Published>,
    listing: Option<Run>,
    /// With the network's name.
    pub download: Option<(String, Run)>,
    /// Why the last listing or download failed.
    pub failure: Option<Cause>,
}

impl GoNetworks {
    pub fn new(chosen: Option<String>) -> Self {
        let chosen = chosen.filter(|it| !it.eq_ignore_ascii_case(BUILTIN_NETWORK));
        Self { chosen, ..Self::default() }
    }

    /// The value for the engine's `Network` option.
    pub fn in_use(&self) -> &str {
        self.chosen.as_deref().unwrap_or(BUILTIN_NETWORK)
    }

    pub fn list(&mut self, wake: &Waker) {
        self.listing = self.launch(&[], wake);
    }

    pub fn fetch(&mut self, name: String, wake: &Waker) {
        self.download = self.launch(&["get", &name], wake).map(|run| (name, run));
    }

    /// Takes in what has ended. Returns the name of a network that has just arrived.
    pub fn poll(&mut self) -> Option<String> {
        if let Some(result) = self.listing.as_mut().and_then(Run::take_result) {
            self.listing = None;
            self.published = result.map_err(|cause| self.failure = Some(cause)).unwrap_or_default();
        }
        let result = self.download.as_mut()?.1.take_result()?;
        let (name, _) = self.download.take()?;
        result.map_err(|cause| self.failure = Some(cause)).ok()?;
        self.published.iter_mut().for_each(|network| network.fetched |= network.name == name);
        Some(name)
    }

    fn launch(&mut self, arguments: &[&str], wake: &Waker) -> Option<Run> {
        let started = Run::start(self.launcher.as_ref()?(arguments), wake);
        self.failure = started.as_ref().err().cloned();
        started.ok()
    }
}
