//! The engines' processes. Each is driven by a thread of its own, so the window never waits.

mod job;
mod transcript;
mod worker;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use heibai_protocol::Dialect;
use heibai_protocol::client::Engine;

use crate::flow::{Answer, Flow, Progress, Seat, Ticket};
use crate::notice::Fault;
use crate::setup::Computer;
use job::Job;
pub use transcript::{Line, Transcript};
use worker::Worker;

/// Makes the window look for news.
type Waker = Arc<dyn Fn() + Send + Sync>;

/// An engine that should be running.
pub struct Occupant {
    pub seat: Seat,
    pub computer: Computer,
    /// A new count calls for a new process.
    pub restarts: u32,
}

pub enum Event {
    Progress(Ticket, Progress),
    Answer(Ticket, Answer),
    /// The last event of its process.
    Fault(Fault),
}

/// Dropping it kills every engine.
pub struct Engines {
    own_program: PathBuf,
    workers: HashMap<Seat, (Occupant, Worker)>,
    transcript: Transcript,
    wake: Waker,
}

impl Engines {
    /// The built-in engine is `own_program`, run with the argument `engine`.
    pub fn new(own_program: PathBuf, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let wake: Waker = Arc::new(wake);
        Self { own_program, workers: HashMap::new(), transcript: Transcript::default(), wake }
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// What has happened since the last call.
    pub fn events(&self) -> Vec<(Seat, Event)> {
        let of_worker = |(&seat, (_, worker)): (_, &(_, Worker))| {
            worker.events().into_iter().map(move |event| (seat, event))
        };
        self.workers.iter().flat_map(of_worker).collect()
    }

    /// Starts, stops and kills engines, so that just `occupants` run, and only the flow's open
    /// question is searched.
    pub fn serve(&mut self, occupants: Vec<Occupant>, flow: &Flow) {
        let open = flow.question().filter(|question| !question.is_answered());
        let mut before = std::mem::take(&mut self.workers);
        for occupant in occupants {
            let Occupant { seat, ref computer, restarts } = occupant;
            let ticket = open.filter(|question| question.seat == seat).map(|it| it.ticket);
            let kept = before.remove(&seat).filter(|(old, worker)| {
                let is_stuck = !dialect(computer).can_stop() && worker.is_busy_with_other(ticket);
                old.computer.engine == computer.engine && old.restarts == restarts && !is_stuck
            });
            let mut worker = kept.map_or_else(|| self.start(seat, computer), |(_, worker)| worker);
            worker.work_on(ticket, |ticket| Job::new(ticket, flow.game(), computer));
            self.workers.insert(seat, (occupant, worker));
        }
    }

    fn start(&self, seat: Seat, computer: &Computer) -> Worker {
        let engine = match &computer.engine {
            Some(other) => Engine::from_command_line(&other.command, other.protocol)
                .map(|engine| Engine { dir: other.dir.clone(), ..engine }),
            None => {
                let program = Engine::new(&self.own_program, Dialect::Ugi);
                Ok(Engine { args: vec!["engine".to_owned()], ..program })
            }
        };
        let observer = self.transcript.observer(seat, self.wake.clone());
        Worker::start(engine, observer, self.wake.clone())
    }
}

fn dialect(computer: &Computer) -> Dialect {
    computer.engine.as_ref().map_or(Dialect::Ugi, |engine| engine.protocol)
}

/// Locks even after a panic in another thread, which cannot leave these lists half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
