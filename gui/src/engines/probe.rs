//! Tries an engine's command, and finds the dialect that it speaks.

use std::time::Duration;

use heibai_protocol::Dialect;
use heibai_protocol::client::{Client, Error, Handle, Setup, StartError};

use crate::messages::Cause;
use crate::platform::task::{Task, Waker, take_finished};
use crate::settings::External;

/// The order in which dialects are tried, and how long each may take. An engine may answer another
/// dialect with silence. GTP has a second, long turn for engines that first load a network.
const ATTEMPTS: [(Dialect, Duration); 5] = [
    (Dialect::Ugi, Duration::from_secs(3)),
    (Dialect::Gtp, Duration::from_secs(3)),
    (Dialect::Gomocup, Duration::from_secs(3)),
    (Dialect::NBoard, Duration::from_secs(10)),
    (Dialect::Gtp, LONGEST_WAIT),
];
const LONGEST_WAIT: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, PartialEq)]
pub struct Detected {
    pub dialect: Dialect,
    /// What the engine calls itself.
    pub name: Option<String>,
}

/// Dropping it kills the engine.
pub struct Probe {
    task: Option<Task<Result<Detected, Cause>>>,
    handle: Handle,
}

impl Probe {
    /// Tries only `dialect`, if one is given.
    pub fn start(engine: External, dialect: Option<Dialect>, wake: &Waker) -> Self {
        let handle = Handle::default();
        let theirs = handle.clone();
        let attempts = dialect.map_or(ATTEMPTS.to_vec(), |only| vec![(only, LONGEST_WAIT)]);
        Self { task: Some(Task::start(wake, move || detect(&engine, attempts, &theirs))), handle }
    }

    pub fn take_result(&mut self) -> Option<Result<Detected, Cause>> {
        take_finished(&mut self.task)
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        self.handle.kill();
    }
}

fn detect(
    external: &External,
    attempts: Vec<(Dialect, Duration)>,
    handle: &Handle,
) -> Result<Detected, Cause> {
    let (mut engine, mut failure) =
        (external.engine().map_err(|it| it.to_string())?, Error::Killed);
    for (dialect, timeout) in attempts {
        engine.dialect = dialect;
        match Client::try_start(
            &engine,
            Setup::default().with_timeout(timeout).with_handle(handle.clone()),
        ) {
            Ok(client) => return Ok(Detected { dialect, name: client.name().map(str::to_owned) }),
            Err(StartError::Spawn(error)) => return Err(Cause::io(error)),
            Err(StartError::Engine(Error::Killed)) => break,
            Err(StartError::Engine(error)) => failure = error,
        }
    }
    Err(Cause::Engine(failure))
}
