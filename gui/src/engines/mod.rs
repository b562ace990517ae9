//! The engines' processes. Each is driven by a thread of its own, so the window never waits.

mod job;
mod searches;
mod transcript;
mod worker;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use heibai_protocol::client::{Engine, Judgement};
use heibai_protocol::{Dialect, Info};
use heibai_study::{Attempt, Review};

use crate::flow::{Answer, Progress, Seat, Ticket};
use crate::notice::Fault;
use crate::setup::Computer;
use crate::task::Waker;
use job::Job;
pub use job::{Order, Wish};
pub use transcript::{Line, Transcript};
use worker::Worker;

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
    Judgement(Ticket, Judgement),
    /// The best moves so far, the best first.
    Candidates(Ticket, Vec<Info>),
    /// The review as far as it has come.
    Review(Ticket, Arc<Review>),
    Attempt(Ticket, Attempt),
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
    pub fn new(own_program: PathBuf, wake: Waker) -> Self {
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

    /// Starts, stops and kills engines, so that just `occupants` run, each on its order alone.
    pub fn serve<'a>(
        &mut self,
        occupants: Vec<Occupant>,
        order: impl Fn(Seat) -> Option<Order<'a>>,
    ) {
        let mut before = std::mem::take(&mut self.workers);
        for occupant in occupants {
            let Occupant { seat, ref computer, restarts } = occupant;
            let order = order(seat);
            let kept = before.remove(&seat).filter(|(old, worker)| {
                let is_stuck = worker.is_stuck_on_other(order.as_ref().map(|order| order.ticket));
                old.computer.engine == computer.engine && old.restarts == restarts && !is_stuck
            });
            let mut worker = kept.map_or_else(|| self.start(seat, computer), |(_, worker)| worker);
            worker.work_on(order, |order| Job::new(order, computer));
            self.workers.insert(seat, (occupant, worker));
        }
    }

    fn start(&self, seat: Seat, computer: &Computer) -> Worker {
        let engine = match &computer.engine {
            Some(other) => {
                Engine::from_command_line(&other.command, other.protocol).map(|mut engine| {
                    engine.dir.clone_from(&other.dir);
                    engine
                })
            }
            None => Ok(Engine::new(&self.own_program, Dialect::Ugi).with_args(["engine"])),
        };
        let observer = self.transcript.observer(seat, self.wake.clone());
        Worker::start(engine, observer, self.wake.clone())
    }
}

/// Locks even after a panic in another thread, which cannot leave these lists half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
