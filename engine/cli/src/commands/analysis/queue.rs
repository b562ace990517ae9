//! The positions that are waiting for the search, and the one that it is working on.

use std::cmp::Reverse;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use heibai_rules::lock;
use heibai_search::Stop;

use super::query::Job;

/// A query for more visits than this is taken to be pondering, which runs until it is terminated.
/// One position is searched at a time, so pondering gives way to every other query.
const PONDERING_VISITS: u64 = 100_000;

#[derive(Default)]
pub struct Queue {
    jobs: Mutex<Jobs>,
    changed: Condvar,
}

#[derive(Default)]
struct Jobs {
    /// In the order of arrival.
    waiting: Vec<Arc<Job>>,
    running: Option<(Arc<Job>, Stop)>,
    is_running_terminated: bool,
    clears_cache: bool,
    is_closed: bool,
}

pub struct Turn {
    pub job: Arc<Job>,
    pub stop: Stop,
    /// Whether earlier searches are to be forgotten first.
    pub clears_cache: bool,
}

fn is_pondering(job: &Job) -> bool {
    job.query.visits() > PONDERING_VISITS && job.query.time().is_none()
}

impl Queue {
    pub fn add(&self, new: Vec<Job>) {
        let mut jobs = lock(&self.jobs);
        if let Some((running, stop)) = &jobs.running
            && is_pondering(running)
            && !new.iter().all(is_pondering)
        {
            stop.raise();
        }
        jobs.waiting.extend(new.into_iter().map(Arc::new));
        self.changed.notify_one();
    }

    /// Stops the running job if it is chosen, and returns the chosen ones that were waiting.
    pub fn terminate(&self, is_chosen: impl Fn(&Job) -> bool) -> Vec<Arc<Job>> {
        let jobs = &mut *lock(&self.jobs);
        if let Some((_, stop)) = jobs.running.as_ref().filter(|(job, _)| is_chosen(job)) {
            stop.raise();
            jobs.is_running_terminated = true;
        }
        jobs.waiting.extract_if(.., |job| is_chosen(job)).collect()
    }

    pub fn clear_cache(&self) {
        lock(&self.jobs).clears_cache = true;
    }

    /// No more jobs will come. Nobody is left to terminate pondering, so that ends now.
    pub fn close(&self) -> Vec<Arc<Job>> {
        let dropped = self.terminate(is_pondering);
        lock(&self.jobs).is_closed = true;
        self.changed.notify_one();
        dropped
    }

    /// Waits for a job. `None` when the queue is closed and empty.
    pub fn next(&self) -> Option<Turn> {
        let is_idle = |jobs: &mut Jobs| jobs.waiting.is_empty() && !jobs.is_closed;
        let waited = self.changed.wait_while(lock(&self.jobs), is_idle);
        let mut jobs = waited.unwrap_or_else(PoisonError::into_inner);
        let order = |(_, job): &(_, &Arc<Job>)| (is_pondering(job), Reverse(job.priority));
        let (index, _) = jobs.waiting.iter().enumerate().min_by_key(order)?;
        let (job, stop) = (jobs.waiting.remove(index), Stop::default());
        (jobs.running, jobs.is_running_terminated) =
            (Some((Arc::clone(&job), stop.clone())), false);
        Some(Turn { job, stop, clears_cache: std::mem::take(&mut jobs.clears_cache) })
    }

    /// Says whether the running job is done. One that has only given way waits again.
    pub fn finish(&self) -> bool {
        let mut jobs = lock(&self.jobs);
        let is_terminated = jobs.is_running_terminated;
        let postponed = jobs.running.take().filter(|(_, stop)| stop.is_raised() && !is_terminated);
        postponed.map(|(job, _)| jobs.waiting.push(job)).is_none()
    }
}
