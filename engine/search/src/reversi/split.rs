//! Parallel search by the Young Brothers Wait Concept.
//!
//! Once a node's first move has failed to cut, the others will most likely all be needed, so the
//! node becomes a split point for idle threads. While its owner waits for them, it helps only below
//! that node.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use heibai_rules::lock;
use heibai_rules::reversi::Kernel;

use super::candidates::{Best, Candidate, Candidates};
use super::entry::Draft;
use super::eval::Node;
use super::score::{Margin, Score};
use super::worker::{Resources, Worker};
use crate::budget::Interrupted;

/// Smaller trees than these are not worth splitting.
const SPLIT_DEPTH: i32 = 6;
const SPLIT_EMPTIES: i32 = 13;

/// The null-window test that a node applies to each move.
#[derive(Clone, Copy)]
pub enum NullWindow {
    Midgame { draft: Draft, alpha: Score },
    Endgame { draft: Draft, threshold: Margin },
}

impl NullWindow {
    #[inline(always)]
    fn bound(self) -> i32 {
        match self {
            Self::Midgame { alpha, .. } => alpha,
            Self::Endgame { threshold, .. } => threshold,
        }
    }

    /// Grows with the size of the tree, and is negative where splitting does not pay.
    #[inline(always)]
    fn split_priority(self) -> i32 {
        match self {
            Self::Midgame { draft, .. } => draft.depth as i32 - SPLIT_DEPTH,
            Self::Endgame { draft, .. } => draft.depth as i32 - SPLIT_EMPTIES,
        }
    }
}

/// A split point: a node whose remaining moves any thread may take.
pub struct SplitPoint {
    node: Node,
    window: NullWindow,
    parent: Option<Arc<SplitPoint>>,
    is_cut: AtomicBool,
    progress: Mutex<Progress>,
}

struct Progress {
    waiting: Candidates,
    running: usize,
    best: Best,
}

impl SplitPoint {
    /// Whether this node or an ancestor has had a cutoff.
    #[inline(always)]
    pub fn is_cut_off(&self) -> bool {
        self.ancestors().any(|split| split.is_cut.load(Relaxed))
    }

    #[inline(always)]
    fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn take_move(&self) -> Option<Candidate> {
        let mut progress = lock(&self.progress);
        let candidate = progress.waiting.take_best()?;
        progress.running += 1;
        Some(candidate)
    }

    fn finish_move(&self, candidate: Candidate, score: Result<i32, Interrupted>) {
        let mut progress = lock(&self.progress);
        progress.running -= 1;
        if let Ok(score) = score {
            progress.best.consider(candidate.square, score);
        }
        if progress.best.score > self.window.bound() {
            self.is_cut.store(true, Relaxed);
        }
        if score.is_err() || self.is_cut.load(Relaxed) {
            progress.waiting = Candidates::default();
        }
    }

    /// The result, once every move that was taken has been finished.
    fn outcome(&self) -> Option<Best> {
        let progress = lock(&self.progress);
        (progress.running == 0).then_some(progress.best)
    }
}

/// The threads of one search, and their open split points.
#[derive(Default)]
pub struct ThreadPool {
    open: Mutex<Vec<Arc<SplitPoint>>>,
    /// Counts the splits ever opened, so that idle threads can watch for one without the lock.
    opened: AtomicUsize,
    /// The threads that are looking for work.
    idle: AtomicUsize,
    is_stopped: AtomicBool,
}

impl ThreadPool {
    /// Runs `main` on this thread, with the other threads as its helpers.
    pub fn run<K: Kernel, R>(
        kernel: K,
        resources: Resources,
        threads: usize,
        main: impl FnOnce(&mut Worker<K>) -> R,
    ) -> R {
        let pool = &Self::default();
        thread::scope(|scope| {
            for _ in 1..threads {
                let serve = move || {
                    let mut helper = Worker::new(kernel, resources, Some(pool));
                    helper.help(pool, None, || pool.is_stopped.load(Relaxed).then_some(()));
                    helper.meter.flush();
                };
                // If the system grants fewer threads, the search is only slower.
                if thread::Builder::new().spawn_scoped(scope, serve).is_err() {
                    break;
                }
            }
            let _stop = StopOnDrop(pool);
            let mut main_worker = Worker::new(kernel, resources, (threads > 1).then_some(pool));
            let result = main(&mut main_worker);
            main_worker.meter.flush();
            result
        })
    }

    /// Whether a node is worth splitting now. The midgame's later moves are mostly refuted so
    /// quickly that a split pays only if a thread is waiting for it.
    #[inline(always)]
    fn wants(&self, window: NullWindow) -> bool {
        window.split_priority() >= 0
            && (matches!(window, NullWindow::Endgame { .. }) || self.idle.load(Relaxed) > 0)
    }

    /// A move from the largest open split, or the largest below `within`.
    fn find_work(&self, within: Option<&SplitPoint>) -> Option<(Arc<SplitPoint>, Candidate)> {
        let is_within = |split: &SplitPoint| {
            within.is_none_or(|top| split.ancestors().any(|s| std::ptr::eq(s, top)))
        };
        let open = lock(&self.open);
        open.iter()
            .filter(|split| is_within(split) && !split.is_cut_off())
            .find_map(|split| Some((Arc::clone(split), split.take_move()?)))
    }

    fn open(&self, split: &Arc<SplitPoint>) {
        let mut open = lock(&self.open);
        let priority = split.window.split_priority();
        let place = open.partition_point(|other| other.window.split_priority() >= priority);
        open.insert(place, Arc::clone(split));
        drop(open);
        self.opened.fetch_add(1, Relaxed);
    }

    fn close(&self, split: &Arc<SplitPoint>) {
        lock(&self.open).retain(|other| !Arc::ptr_eq(other, split));
    }
}

/// Stops the helpers even if the main thread panics, which would otherwise hang the scope.
struct StopOnDrop<'a>(&'a ThreadPool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.is_stopped.store(true, Relaxed);
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Searches moves in order until one exceeds the test's bound. `best` is the result of the
    /// node's earlier moves.
    #[inline(always)]
    pub fn search_candidates(
        &mut self,
        node: &Node,
        window: NullWindow,
        candidates: &mut Candidates,
        mut best: Best,
    ) -> Result<Best, Interrupted> {
        while best.score <= window.bound() {
            if let Some(pool) = self.pool
                && pool.wants(window)
                && best.score > Best::none().score
                && candidates.has_several()
            {
                return self.search_in_parallel(pool, node, window, candidates, best);
            }
            let Some(candidate) = candidates.take_best() else { break };
            best.consider(candidate.square, self.search_candidate(node, window, candidate)?);
        }
        Ok(best)
    }

    /// Whether the later moves of a midgame node on the principal variation are shared out.
    #[inline(always)]
    pub fn splits_at(&self, draft: Draft) -> bool {
        self.pool.is_some() && draft.depth as i32 >= SPLIT_DEPTH
    }

    /// Tests all `candidates` in parallel, until one is found to score above `alpha`. The caller
    /// finds that move's true score, and asks again: the table then answers for the finished ones.
    pub fn first_above(
        &mut self,
        node: &Node,
        candidates: &Candidates,
        draft: Draft,
        alpha: Score,
    ) -> Result<Best, Interrupted> {
        let Some(pool) = self.pool else { return Ok(Best::none()) };
        let window = NullWindow::Midgame { draft, alpha };
        self.search_in_parallel(pool, node, window, candidates, Best::none())
    }

    #[inline(always)]
    pub fn search_candidate(
        &mut self,
        node: &Node,
        window: NullWindow,
        candidate: Candidate,
    ) -> Result<i32, Interrupted> {
        match window {
            NullWindow::Midgame { draft, alpha } => {
                self.search_after(node, candidate, draft, alpha)
            }
            NullWindow::Endgame { draft, threshold } => {
                Ok(-self.solve_after(node, candidate, draft.one_ply_less(), -threshold)?)
            }
        }
    }

    #[inline(never)]
    fn search_in_parallel(
        &mut self,
        pool: &ThreadPool,
        node: &Node,
        window: NullWindow,
        candidates: &Candidates,
        best: Best,
    ) -> Result<Best, Interrupted> {
        let split = Arc::new(SplitPoint {
            node: *node,
            window,
            parent: self.split.clone(),
            is_cut: AtomicBool::new(false),
            progress: Mutex::new(Progress { waiting: candidates.clone(), running: 0, best }),
        });
        pool.open(&split);
        while let Some(candidate) = split.take_move() {
            self.search_split_move(&split, candidate);
        }
        pool.close(&split);
        let best = self.help(pool, Some(&split), || split.outcome());
        // A move is left unfinished only after a cut here, a cut above or the budget's end.
        if self.meter.budget().is_exhausted() {
            return Err(Interrupted);
        }
        self.checkpoint().map(|()| best)
    }

    fn search_split_move(&mut self, split: &Arc<SplitPoint>, candidate: Candidate) {
        let outer = self.split.replace(Arc::clone(split));
        let score = self.kernel.enter(
            #[inline(always)]
            || self.search_candidate(&split.node, split.window, candidate),
        );
        self.split = outer;
        split.finish_move(candidate, score);
    }

    /// Works for open splits until `finished` yields something.
    fn help<R>(
        &mut self,
        pool: &ThreadPool,
        within: Option<&SplitPoint>,
        finished: impl Fn() -> Option<R>,
    ) -> R {
        let (mut nothing_up_to, mut idle_rounds) = (None, 0);
        pool.idle.fetch_add(1, Relaxed);
        loop {
            if let Some(result) = finished() {
                pool.idle.fetch_sub(1, Relaxed);
                return result;
            }
            let opened = Some(pool.opened.load(Relaxed));
            if opened != nothing_up_to
                && let Some((split, candidate)) = pool.find_work(within)
            {
                pool.idle.fetch_sub(1, Relaxed);
                self.search_split_move(&split, candidate);
                pool.idle.fetch_add(1, Relaxed);
                idle_rounds = 0;
            } else {
                nothing_up_to = opened;
                idle_rounds += 1;
                idle(idle_rounds);
            }
        }
    }
}

/// Work usually turns up within microseconds, sooner than a sleeping thread could be woken. A
/// thread that finds none for long sleeps, as there may be more threads than cores.
fn idle(rounds: u64) {
    match rounds {
        ..64 => (0..16).for_each(|_| std::hint::spin_loop()),
        64..2048 => thread::yield_now(),
        _ => thread::sleep(Duration::from_micros((20 * (rounds - 2047)).min(2000))),
    }
}
