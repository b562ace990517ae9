//! The way to an engine from a thread other than the one that waits on it.

use std::fmt;
use std::sync::{Arc, Mutex, Weak};

use heibai_rules::lock;

use super::pipes::Process;

/// Stops or kills the engine that was last started with it, or with a clone of it.
#[derive(Clone, Default)]
pub struct Handle(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    process: Weak<Process>,
    is_killed: bool,
    search: Search,
}

#[derive(Default)]
enum Search {
    #[default]
    Idle,
    /// Asked of the client, but not yet of the engine.
    Preparing,
    /// With the line that stops it, if the dialect has one.
    Running(Option<String>),
    Stopped,
}

impl Handle {
    /// Asks that the `think` or `analyze` in progress end soon. With none in progress, or when
    /// asked again, it does nothing. Where the dialect cannot stop, use [`Handle::kill`] if waiting
    /// will not do.
    pub fn stop(&self) {
        let mut state = lock(&self.0);
        if !matches!(state.search, Search::Idle)
            && let Search::Running(Some(line)) =
                std::mem::replace(&mut state.search, Search::Stopped)
            && let Some(process) = state.process.upgrade()
        {
            // Sent under the lock, so that it cannot fall into the next search.
            process.send(&[line]);
        }
    }

    /// Kills the engine at once, and any that is started with this handle later. The client's
    /// calls fail with [`Error::Killed`](super::Error::Killed).
    pub fn kill(&self) {
        let mut state = lock(&self.0);
        state.is_killed = true;
        if let Some(process) = state.process.upgrade() {
            process.kill();
        }
    }

    pub(super) fn is_killed(&self) -> bool {
        lock(&self.0).is_killed
    }

    pub(super) fn attach(&self, process: &Arc<Process>) {
        lock(&self.0).process = Arc::downgrade(process);
    }

    pub(super) fn begin_search(&self) -> SearchGuard {
        lock(&self.0).search = Search::Preparing;
        SearchGuard(self.clone())
    }

    /// Notes that the engine has been asked to search, and passes on a stop that came before.
    pub(super) fn search_is_running(&self, stop_line: Option<String>) {
        let before = std::mem::replace(&mut lock(&self.0).search, Search::Running(stop_line));
        if matches!(before, Search::Stopped) {
            self.stop();
        }
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").finish_non_exhaustive()
    }
}

/// The span in which [`Handle::stop`] has an effect.
pub(super) struct SearchGuard(Handle);

impl SearchGuard {
    pub fn was_stopped(&self) -> bool {
        matches!(lock(&self.0.0).search, Search::Stopped)
    }
}

impl Drop for SearchGuard {
    fn drop(&mut self) {
        lock(&self.0.0).search = Search::Idle;
    }
}
