//! The thread that owns one engine's process.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use heibai_protocol::client::{Client, CommandLineError, Engine, Error, Handle, Observer, Setup};
use heibai_protocol::{Choice, Info};
use heibai_rules::Game;

use super::job::{Job, Setting};
use super::{Event, Waker, lock};
use crate::flow::{Answer, Progress, Ticket};
use crate::notice::Fault;

/// The window's end of the thread. Dropping it kills the engine.
pub struct Worker {
    /// `None` says that the engine is gone, so that an idle thread finds out at once.
    jobs: Sender<Option<Job>>,
    shared: Arc<Shared>,
    /// The last job that was sent, while its question is open.
    asked: Option<Ticket>,
}

struct Shared {
    handle: Handle,
    /// The job whose answer is awaited.
    awaited: Mutex<Option<Ticket>>,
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
        let setup = Setup {
            handle: handle.clone(),
            observer: Some(observer),
            on_exit: Some(Arc::new(move || drop(alarm.send(None)))),
            ..Setup::default()
        };
        let shared =
            Arc::new(Shared { handle, awaited: None.into(), events: Vec::new().into(), wake });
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

    pub fn is_busy_with_other(&self, ticket: Option<Ticket>) -> bool {
        lock(&self.shared.awaited).is_some_and(|awaited| Some(awaited) != ticket)
    }

    /// Turns to the question with this ticket, or to none, and stops the search for any other.
    pub fn work_on(&mut self, ticket: Option<Ticket>, job: impl FnOnce(Ticket) -> Job) {
        if std::mem::replace(&mut self.asked, ticket) == ticket {
            return;
        }
        *lock(&self.shared.awaited) = ticket;
        self.shared.handle.stop();
        if let Some(ticket) = ticket {
            // This fails only once the thread has ended, and then it has posted why.
            let _ = self.jobs.send(Some(job(ticket)));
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
    fn awaits(&self, ticket: Ticket) -> bool {
        *lock(&self.awaited) == Some(ticket)
    }

    /// Only the latest progress is kept, so an engine that floods cannot fill memory.
    fn post(&self, event: Event) {
        let mut events = lock(&self.events);
        events.pop_if(|last| matches!((last, &event), (Event::Progress(..), Event::Progress(..))));
        events.push(event);
        drop(events);
        (self.wake)();
    }
}

/// Works until the engine fails, or is gone.
fn run(
    engine: &Engine,
    setup: Setup,
    jobs: impl Iterator<Item = Job>,
    shared: &Shared,
) -> Result<(), Error> {
    let mut client = Client::start(engine, setup)?;
    let mut options: Vec<Setting> = Vec::new();
    let mut known: Option<Game> = None;
    for job in jobs.filter(|job| shared.awaits(job.ticket)) {
        if !known.is_some_and(|known| leads_to(&known, &job.game)) {
            client.new_game(job.game.variant())?;
        }
        for option @ (name, value) in &job.options {
            if client.has_option(name) && !options.contains(option) {
                client.set_option(name, value)?;
            }
        }
        think(&mut client, &job, shared)?;
        (options, known) = (job.options, Some(job.game));
    }
    Ok(())
}

fn leads_to(earlier: &Game, game: &Game) -> bool {
    earlier.start() == game.start()
        && earlier.moves().len() < game.moves().len()
        && game.moves().starts_with(earlier.moves())
}

fn think(client: &mut Client, job: &Job, shared: &Shared) -> Result<(), Error> {
    let mut progress = Progress::default();
    let mut on_info = |info: &Info| {
        if !shared.awaits(job.ticket) {
            // The window's own stop may have come just before the search began.
            shared.handle.stop();
        } else if info.rank.is_none_or(|rank| rank == 1) {
            progress.depth = info.depth.or(progress.depth);
            if info.score.is_some() {
                (progress.score, progress.exact) = (info.score, info.exact);
            }
            shared.post(Event::Progress(job.ticket, progress));
        }
    };
    let thought = client.think(&job.game, &job.limits, Some(job.deadline), &mut on_info);
    let is_awaited = lock(&shared.awaited).take_if(|awaited| *awaited == job.ticket).is_some();
    let answer = match thought.map(|answer| answer.choice) {
        Ok(Choice::Move(played)) => Answer::Play(played),
        Ok(Choice::Resign) => Answer::Resign,
        // The client allows no answer only after a stop.
        Ok(Choice::None) => return Ok(()),
        Err(Error::Illegal { .. }) if !is_awaited => return Ok(()),
        Err(error) => return Err(error),
    };
    shared.post(Event::Answer(job.ticket, answer));
    Ok(())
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
