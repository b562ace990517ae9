//! The running engines, one for each role that needs one.

use std::collections::HashMap;

use super::job::{EngineOptions, Job, Query};
use super::transcript::Transcript;
use super::transport::{Connection, Event, Transport};
use crate::flow::{EngineRole, RequestId};
use crate::platform::task::Waker;
use crate::settings::Computer;

/// An engine that should be running.
pub struct EngineSpec {
    pub role: EngineRole,
    pub computer: Computer,
    pub options: EngineOptions,
    /// A new count calls for a new connection.
    pub restarts: u32,
}

struct Running {
    spec: EngineSpec,
    connection: Box<dyn Connection>,
    /// The last job that was sent, while its request is open.
    job: Option<RequestId>,
}

/// Dropping it ends every engine.
pub struct Engines {
    transport: Box<dyn Transport>,
    running: HashMap<EngineRole, Running>,
    transcript: Transcript,
    wake: Waker,
}

impl Engines {
    pub fn new(transport: impl Transport + 'static, wake: Waker) -> Self {
        Self {
            transport: Box::new(transport),
            running: HashMap::new(),
            transcript: Transcript::default(),
            wake,
        }
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<(EngineRole, Event)> {
        let of_engine = |(&role, engine): (_, &mut Running)| {
            engine.connection.take_events().into_iter().map(move |event| (role, event))
        };
        self.running.iter_mut().flat_map(of_engine).collect()
    }

    /// Starts, stops and ends engines, so that just the `wanted` ones run, each on its query alone.
    pub fn serve<'a>(
        &mut self,
        wanted: Vec<EngineSpec>,
        query_of: impl Fn(EngineRole) -> Option<Query<'a>>,
    ) {
        let mut before = std::mem::take(&mut self.running);
        for spec in wanted {
            let (query, engine) = (query_of(spec.role), &spec.computer.engine);
            let job = query.as_ref().map(|query| query.id);
            let kept = before.remove(&spec.role).filter(|old| {
                let is_stuck = old.connection.unstoppable_job().is_some_and(|id| Some(id) != job);
                old.spec.computer.engine == *engine
                    && old.spec.restarts == spec.restarts
                    && !is_stuck
            });
            let (mut connection, last_job) = match kept {
                Some(old) => (old.connection, old.job),
                None => {
                    let log = self.transcript.observer(spec.role, self.wake.clone());
                    (self.transport.connect(engine.as_ref(), log, self.wake.clone()), None)
                }
            };
            if job != last_job {
                connection.run(query.map(|query| Job::new(query, &spec.computer, &spec.options)));
            }
            self.running.insert(spec.role, Running { spec, connection, job });
        }
    }
}
