//! Calls that can block for long, such as looking up a name, each on a thread of its own.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use mio::Waker;

use crate::Trouble;

/// Starts errands, and wakes the link's thread when one is done.
pub struct Errands(pub Arc<Waker>);

/// An errand under way. One that is dropped ends by itself, unheard.
pub struct Errand<T>(Receiver<Result<T, Trouble>>);

impl Errands {
    pub fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Trouble> + Send + 'static,
    ) -> Errand<T> {
        let (sender, receiver) = mpsc::channel();
        let (report, waker) = (sender.clone(), Arc::clone(&self.0));
        let spawned = thread::Builder::new().name("network errand".into()).spawn(move || {
            _ = report.send(job());
            _ = waker.wake();
        });
        if let Err(cause) = spawned {
            _ = sender.send(Err(Trouble::Unreachable(cause.to_string())));
        }
        Errand(receiver)
    }
}

impl<T> Errand<T> {
    pub fn result(&self) -> Result<Option<T>, Trouble> {
        self.0.try_recv().ok().transpose()
    }
}
