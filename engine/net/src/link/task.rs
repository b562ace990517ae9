//! Calls that can block for long, such as looking up a name, each on a thread of its own.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use mio::Waker;

use crate::LinkError;

/// Starts tasks, and wakes the link's thread when one is done.
pub struct Spawner(pub Arc<Waker>);

/// A running task. If it is dropped, its thread ends by itself and the result is discarded.
pub struct Task<T>(Receiver<Result<T, LinkError>>);

impl Spawner {
    pub fn start<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, LinkError> + Send + 'static,
    ) -> Task<T> {
        let (sender, receiver) = mpsc::channel();
        let (report, waker) = (sender.clone(), Arc::clone(&self.0));
        let spawned = thread::Builder::new().name("network task".into()).spawn(move || {
            _ = report.send(job());
            _ = waker.wake();
        });
        if let Err(cause) = spawned {
            _ = sender.send(Err(LinkError::Unreachable(cause.to_string())));
        }
        Task(receiver)
    }
}

impl<T> Task<T> {
    pub fn result(&self) -> Result<Option<T>, LinkError> {
        self.0.try_recv().ok().transpose()
    }
}
