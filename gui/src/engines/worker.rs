//! The thread that owns one engine's process.

use std::mem::discriminant;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use heibai_protocol::Dialect;
use heibai_protocol::client::{Client, CommandLineError, Engine, Error, Handle, Observer, Setup};
use heibai_rules::Game;

use super::job::{Job, Order, Setting, Wish};
use super::{Event, Waker, lock, searches};
use crate::flow::Ticket;
use crate::notice::Fault;

/// KataGo may take minutes to load its network, and more on its first run.
const GTP_PATIENCE: Duration = Duration::from_secs(300);

/// The window's end of the thread. Dropping it kills the engine.
pub struct Worker {
    /// `None` says that the engine is gone, so that an idle thread finds out at once.
    jobs: Sender<Option<Job>>,
    shared: Arc<Shared>,
    /// The last job that was sent, while its question is open.
    asked: Option<Ticket>,
}

pub struct Shared {
    handle: Handle,
    /// The job whose answer is awaited.
    awaited: Mutex<Option<Ticket>>,
    /// The job in progress, if the engine cannot be told to drop it.
    unstoppable: Mutex<Option<Ticket>>,
    events: Mutex<Vec<Event>>,
    wake: Waker,
}

impl Worker {
    pub fn start(
        engine: Result<Engine, CommandLineError>,
        observer: Observer,
        wake: Waker,
    ) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let handle = Handle::default();
        let alarm = jobs.clone();
        let mut setup = Setup::default().with_handle(handle.clone());
        setup.observer = Some(observer);
        setup.on_exit = Some(Arc::new(move || drop(alarm.send(None))));
        let (awaited, unstoppable, events) = Default::default();
        let shared = Arc::new(Shared { handle, awaited, unstoppable, events, wake });
        let theirs = shared.clone();
        let started = engine.map_err(|cause| cause.to_string()).and_then(|engine| {
            let work = move || {
                let jobs = inbox.into_iter().map_while(|job| job);
                let ending = run(&engine, setup, jobs, &theirs);
                theirs.post(Event::Fault(ending.map_or_else(fault, |()| Fault::Died)));
            };
            thread::Builder::new().spawn(work).map_err(|cause| cause.to_string())
        });
        if let Err(cause) = started {
            shared.post(Event::Fault(Fault::CannotStart(cause)));
        }
        Self { jobs, shared, asked: None }
    }

    pub fn events(&self) -> Vec<Event> {
        std::mem::take(&mut lock(&self.shared.events))
    }

    pub fn is_stuck_on_other(&self, ticket: Option<Ticket>) -> bool {
        lock(&self.shared.unstoppable).is_some_and(|running| Some(running) != ticket)
    }

    /// Turns to this order, or to none, and stops the search for any other.
    pub fn work_on(&mut self, order: Option<Order>, job: impl FnOnce(Order) -> Job) {
        let ticket = order.as_ref().map(|order| order.ticket);
        if std::mem::replace(&mut self.asked, ticket) == ticket {
            return;
        }
        *lock(&self.shared.awaited) = ticket;
        self.shared.handle.stop();
        if let Some(order) = order {
            // This fails only once the thread has ended, and then it has posted why.
            let _ = self.jobs.send(Some(job(order)));
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.shared.handle.kill();
        let _ = self.jobs.send(None);
    }
}

impl Shared {
    /// Stops a search whose answer is no longer awaited, and says whether it still is. The
    /// window's own stop may have come just before the search began.
    pub fn goes_on(&self, ticket: Ticket) -> bool {
        self.awaits(ticket) || {
            self.handle.stop();
            false
        }
    }

    /// Posts what a job came to. The window is then free to ask the same engine again.
    pub fn conclude(&self, event: Event) {
        *lock(&self.unstoppable) = None;
        self.post(event);
    }

    pub fn awaits(&self, ticket: Ticket) -> bool {
        *lock(&self.awaited) == Some(ticket)
    }

    /// Only the latest progress is kept, so an engine that floods cannot fill memory.
    pub fn post(&self, event: Event) {
        let mut events = lock(&self.events);
        events.pop_if(|last| {
            let is_interim =
                matches!(last, Event::Progress(..) | Event::Candidates(..) | Event::Review(..));
            is_interim && discriminant(last) == discriminant(&event)
        });
        events.push(event);
        drop(events);
        (self.wake)();
    }
}

/// Works until the engine fails, or is gone.
fn run(
    engine: &Engine,
    mut setup: Setup,
    jobs: impl Iterator<Item = Job>,
    shared: &Shared,
) -> Result<(), Error> {
    if engine.dialect == Dialect::Gtp {
        setup.timeout = GTP_PATIENCE;
    }
    let mut client = Client::start(engine, setup)?;
    let mut options: Vec<Setting> = Vec::new();
    let mut known: Option<Game> = None;
    for job in jobs.filter(|job| shared.awaits(job.ticket)) {
        // Analysis goes to and fro in one game, and profits from what the engine remembers.
        let is_known = known.is_some_and(|known| {
            leads_to(&known, &job.game)
                || (matches!(job.wish, Wish::Analysis) && known.start() == job.game.start())
        });
        if !is_known {
            client.new_game(job.game.variant())?;
        }
        for option @ (name, value) in &job.options {
            if client.has_option(name) && !options.contains(option) {
                client.set_option(name, value)?;
            }
        }
        let analyses = matches!(job.wish, Wish::Analysis) && client.can_analyze();
        *lock(&shared.unstoppable) =
            (!engine.dialect.can_stop() && !analyses).then_some(job.ticket);
        searches::carry_out(&mut client, &job, shared)?;
        *lock(&shared.unstoppable) = None;
        (options, known) = (job.options, Some(job.game));
    }
    Ok(())
}

fn leads_to(earlier: &Game, game: &Game) -> bool {
    earlier.start() == game.start()
        && earlier.moves().len() < game.moves().len()
        && game.moves().starts_with(earlier.moves())
}

fn fault(error: Error) -> Fault {
    match error {
        Error::Start { command, cause } => Fault::CannotStart(format!("{command}: {cause}")),
        Error::CannotPlay(cause) => Fault::CannotStart(cause),
        Error::Crashed { .. } | Error::Killed => Fault::Died,
        Error::Hung { .. } => Fault::Hung,
        Error::Illegal { name, .. } => Fault::IllegalMove(name),
        other => Fault::Confused(other.to_string()),
    }
}
