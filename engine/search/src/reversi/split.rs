//! Work splitting by the young brothers wait concept.
//!
//! Once a node's first move has failed to cut, the others will most likely all be needed, so the
//! node is opened to idle threads. Its owner, while it waits for them, helps below that node only.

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

/// Smaller trees than these are not worth handing over.
const SPLIT_DEPTH: i32 = 5;
const SPLIT_EMPTIES: i32 = 13;

/// What a null-window search asks of each move: is its score above this bar?
#[derive(Clone, Copy)]
pub enum Question {
    Midgame { draft: Draft, alpha: Score },
    Endgame { draft: Draft, threshold: Margin },
}

impl Question {
    #[inline(always)]
    fn bar(self) -> i32 {
        match self {
            Self::Midgame { alpha, .. } => alpha,
            Self::Endgame { threshold, .. } => threshold,
        }
    }

    /// Grows with the size of the tree, and is negative where splitting does not pay.
    #[inline(always)]
    fn worth_splitting(self) -> i32 {
        match self {
            Self::Midgame { draft, .. } => draft.depth as i32 - SPLIT_DEPTH,
            Self::Endgame { draft, .. } => draft.depth as i32 - SPLIT_EMPTIES,
        }
    }
}

/// A node whose remaining moves any thread may take.
pub struct Split {
    node: Node,
    question: Question,
    parent: Option<Arc<Split>>,
    is_cut: AtomicBool,
    progress: Mutex<Progress>,
}

struct Progress {
    waiting: Candidates,
    in_hand: usize,
    best: Best,
}

impl Split {
    /// Whether this node or one above it has been decided.
    #[inline(always)]
    pub fn is_moot(&self) -> bool {
        self.lineage().any(|split| split.is_cut.load(Relaxed))
    }

    #[inline(always)]
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn take_move(&self) -> Option<Candidate> {
        let mut progress = lock(&self.progress);
        let candidate = progress.waiting.take_best()?;
        progress.in_hand += 1;
        Some(candidate)
    }

    fn hand_in(&self, candidate: Candidate, score: Result<i32, Interrupted>) {
        let mut progress = lock(&self.progress);
        progress.in_hand -= 1;
        if let Ok(score) = score {
            progress.best.consider(candidate.square, score);
        }
        if progress.best.score > self.question.bar() {
            self.is_cut.store(true, Relaxed);
        }
        if score.is_err() || self.is_cut.load(Relaxed) {
            progress.waiting = Candidates::default();
        }
    }

    /// The outcome, once every move that was taken has been handed in.
    fn outcome(&self) -> Option<Best> {
        let progress = lock(&self.progress);
        (progress.in_hand == 0).then_some(progress.best)
    }
}

/// The threads of one search, and the splits that are open to them.
#[derive(Default)]
pub struct Team {
    open: Mutex<Vec<Arc<Split>>>,
    /// Counts the splits ever opened, so that idle threads can watch for one without the lock.
    opened: AtomicUsize,
    is_dismissed: AtomicBool,
}

impl Team {
    /// Runs `lead` on this thread, with the other threads at its service.
    pub fn run<K: Kernel, R>(
        kernel: K,
        resources: Resources,
        threads: usize,
        lead: impl FnOnce(&mut Worker<K>) -> R,
    ) -> R {
        let team = &Self::default();
        thread::scope(|scope| {
            for _ in 1..threads {
                let serve = move || {
                    let mut helper = Worker::new(kernel, resources, Some(team));
                    helper.help(team, None, || team.is_dismissed.load(Relaxed).then_some(()));
                    helper.meter.flush();
                };
                // If the system grants fewer threads, the search is only slower.
                if thread::Builder::new().spawn_scoped(scope, serve).is_err() {
                    break;
                }
            }
            let _dismissal = Dismissal(team);
            let mut leader = Worker::new(kernel, resources, (threads > 1).then_some(team));
            let result = lead(&mut leader);
            leader.meter.flush();
            result
        })
    }

    /// A move from the largest open split, or the largest below `within`.
    fn find_work(&self, within: Option<&Split>) -> Option<(Arc<Split>, Candidate)> {
        let is_within =
            |split: &Split| within.is_none_or(|top| split.lineage().any(|s| std::ptr::eq(s, top)));
        let open = lock(&self.open);
        open.iter()
            .filter(|split| is_within(split) && !split.is_moot())
            .find_map(|split| Some((Arc::clone(split), split.take_move()?)))
    }

    fn open(&self, split: &Arc<Split>) {
        let mut open = lock(&self.open);
        let worth = split.question.worth_splitting();
        let place = open.partition_point(|other| other.question.worth_splitting() >= worth);
        open.insert(place, Arc::clone(split));
        drop(open);
        self.opened.fetch_add(1, Relaxed);
    }

    fn close(&self, split: &Arc<Split>) {
        lock(&self.open).retain(|other| !Arc::ptr_eq(other, split));
    }
}

/// Lets the helpers go even if the leader panics, which would otherwise hang the scope.
struct Dismissal<'a>(&'a Team);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.is_dismissed.store(true, Relaxed);
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Searches moves in order until one clears the question's bar. `best` is what earlier moves
    /// of the node achieved.
    #[inline(always)]
    pub fn search_candidates(
        &mut self,
        node: &Node,
        question: Question,
        candidates: &mut Candidates,
        mut best: Best,
    ) -> Result<Best, Interrupted> {
        while best.score <= question.bar() {
            if let Some(team) = self.team
                && question.worth_splitting() >= 0
                && best.score > Best::none().score
                && candidates.has_several()
            {
                return self.search_together(team, node, question, candidates, best);
            }
            let Some(candidate) = candidates.take_best() else { break };
            best.consider(candidate.square, self.search_candidate(node, question, candidate)?);
        }
        Ok(best)
    }

    #[inline(always)]
    pub fn search_candidate(
        &mut self,
        node: &Node,
        question: Question,
        candidate: Candidate,
    ) -> Result<i32, Interrupted> {
        Ok(-match question {
            Question::Midgame { draft, alpha } => {
                let child = node.with_move(candidate.square, candidate.flips);
                self.search_null_window(&child, draft.one_ply_less(), -alpha - 1)?
            }
            Question::Endgame { draft, threshold } => {
                self.solve_after(node, candidate, draft.one_ply_less(), -threshold)?
            }
        })
    }

    #[inline(never)]
    fn search_together(
        &mut self,
        team: &Team,
        node: &Node,
        question: Question,
        candidates: &Candidates,
        best: Best,
    ) -> Result<Best, Interrupted> {
        let split = Arc::new(Split {
            node: *node,
            question,
            parent: self.split.clone(),
            is_cut: AtomicBool::new(false),
            progress: Mutex::new(Progress { waiting: candidates.clone(), in_hand: 0, best }),
        });
        team.open(&split);
        while let Some(candidate) = split.take_move() {
            self.work_for(&split, candidate);
        }
        team.close(&split);
        let best = self.help(team, Some(&split), || split.outcome());
        // A move is left unfinished only after a cut here, a cut above or the budget's end.
        if self.meter.budget().is_exhausted() {
            return Err(Interrupted);
        }
        self.checkpoint().map(|()| best)
    }

    fn work_for(&mut self, split: &Arc<Split>, candidate: Candidate) {
        let outer = self.split.replace(Arc::clone(split));
        let score = self.kernel.enter(
            #[inline(always)]
            || self.search_candidate(&split.node, split.question, candidate),
        );
        self.split = outer;
        split.hand_in(candidate, score);
    }

    /// Works for open splits until `finished` yields something.
    fn help<R>(
        &mut self,
        team: &Team,
        within: Option<&Split>,
        finished: impl Fn() -> Option<R>,
    ) -> R {
        let (mut nothing_up_to, mut idle_rounds) = (None, 0);
        loop {
            if let Some(result) = finished() {
                return result;
            }
            let opened = Some(team.opened.load(Relaxed));
            if opened != nothing_up_to
                && let Some((split, candidate)) = team.find_work(within)
            {
                self.work_for(&split, candidate);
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
        64..256 => thread::yield_now(),
        _ => thread::sleep(Duration::from_micros((20 * (rounds - 255)).min(2000))),
    }
}
