//! The threads that play games at the same time.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use heibai_records::match_results::Reason;

use crate::{Error, GameRecord, Interrupt};

/// A job scheduler may signal the engines and the runner together. A crash is held back this long,
/// so that such an end is seen as the interruption that it is.
const SIGNAL_SKEW: Duration = Duration::from_millis(50);

/// Runs `work` on `count` threads, numbered from 1, and passes what they send to `receive` on this
/// thread. Sending says whether to go on. The first error ends all the work.
pub(crate) fn run<T: Send>(
    count: usize,
    interrupt: &Interrupt,
    work: impl Fn(usize, &dyn Fn(T) -> bool) -> Result<(), Error> + Sync,
    mut receive: impl FnMut(T) -> Result<(), Error>,
) -> Result<(), Error> {
    thread::scope(|scope| {
        let (work, (sender, results)) = (&work, mpsc::sync_channel(0));
        let start = move |number| {
            let sender = sender.clone();
            let body = move || {
                if let Err(error) = work(number, &|result| sender.send(Ok(result)).is_ok())
                    && !interrupt.is_raised()
                {
                    let _ = sender.send(Err(error));
                }
            };
            thread::Builder::new().spawn_scoped(scope, body).map(drop).map_err(Error::Thread)
        };
        let started = (1..=count).try_for_each(start);
        started
            .and_then(|()| results.into_iter().try_for_each(|result| receive(result?)))
            .inspect_err(|_| interrupt.raise())
    })
}

/// Whether the game may have ended only because the match did, and so must not count.
pub(crate) fn was_interrupted(record: &GameRecord, interrupt: &Interrupt) -> bool {
    if record.reason == Reason::Crash {
        thread::sleep(SIGNAL_SKEW);
    }
    interrupt.is_raised()
}
