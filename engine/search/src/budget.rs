//! The time and nodes that one search may spend, shared by its threads.

use std::mem::{replace, take};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::{Clock, Limits, Stop};

const BARE_THINKING_TIME: Duration = Duration::from_secs(1);

/// A busy machine now and then holds a move up for far longer than the usual overhead, so this many
/// times that overhead is never planned for, or else half of a clock that is nearly gone.
const OVERHEADS_IN_RESERVE: u32 = 10;

/// A thread looks at the clock after a batch of nodes. Batches grow only while they are quick,
/// because a node can take a millisecond when it is the first to touch a page of the table.
const SMALLEST_BATCH: u64 = 16;
const LARGEST_BATCH: u64 = 2048;
const QUICK_BATCH: Duration = Duration::from_millis(1);

/// The search was cut short, so what it was computing has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

pub struct Budget {
    started: Instant,
    /// No iteration starts after this.
    last_start: Duration,
    /// The search is interrupted after this.
    deadline: Duration,
    node_limit: u64,
    stop: Stop,
    nodes: AtomicU64,
    exhausted: AtomicBool,
}

impl Budget {
    /// `moves_to_go` is how many of the mover's turns the clock still has to pay for.
    pub fn new(limits: &Limits, overhead: Duration, moves_to_go: u32, stop: &Stop) -> Self {
        let mut budget = Self { stop: stop.clone(), ..Self::unlimited() };
        budget.node_limit = limits.nodes.unwrap_or(u64::MAX);
        if let Some(clock) = limits.clock {
            let moves_to_go = moves_to_go.min(limits.moves_to_go.unwrap_or(u32::MAX));
            (budget.last_start, budget.deadline) = share_of(clock, overhead, moves_to_go);
        }
        if let Some(time) = limits.move_time.or(limits.is_bare().then_some(BARE_THINKING_TIME)) {
            budget.deadline = budget.deadline.min(time - overhead.min(time / 2));
        }
        budget
    }

    pub fn unlimited() -> Self {
        Self {
            started: Instant::now(),
            last_start: Duration::MAX,
            deadline: Duration::MAX,
            node_limit: u64::MAX,
            stop: Stop::default(),
            nodes: AtomicU64::new(0),
            exhausted: AtomicBool::new(false),
        }
    }

    /// A budget for one of several searches, with nodes of its own and this one's deadline.
    pub fn part(&self, node_limit: u64) -> Self {
        let (started, deadline, stop) = (self.started, self.deadline, self.stop.clone());
        Self { started, deadline, stop, node_limit, ..Self::unlimited() }
    }

    /// The nodes that the limits leave room for, at this speed.
    pub fn planned_nodes(&self, nodes_a_second: f64) -> u64 {
        let time = self.deadline.min(self.last_start.saturating_mul(3) / 2);
        self.node_limit.min((time.as_secs_f64() * nodes_a_second) as u64)
    }

    pub fn cap_nodes(&mut self, nodes: u64) {
        self.node_limit = self.node_limit.min(nodes);
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes that the threads have handed in so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes())
    }

    /// Once this is true, it stays true.
    pub fn is_exhausted(&self) -> bool {
        self.exhausted.load(Relaxed)
    }

    /// Interrupts every thread at its next check.
    pub fn end(&self) {
        self.exhausted.store(true, Relaxed);
    }

    pub fn allows_another_iteration(&self) -> bool {
        self.allows_another_iteration_within(100)
    }

    /// The same, for a move that deserves this percentage of its share of the clock.
    pub fn allows_another_iteration_within(&self, percent: u32) -> bool {
        self.spend(0, self.elapsed()).is_ok() && !self.has_spent(percent)
    }

    /// Whether this percentage of the time for starting iterations is gone. Never without a clock.
    pub fn has_spent(&self, percent: u32) -> bool {
        self.elapsed() >= (self.last_start / 100).saturating_mul(percent)
    }

    /// Whether there is time for work that comes before the search: half of it all may go there.
    pub fn has_time(&self) -> bool {
        self.elapsed() < self.deadline.min(self.last_start) / 2 && !self.stop.is_raised()
    }

    /// The time spent, in units of this move's share of the clock. It stays 0 without a clock.
    pub fn shares_spent(&self) -> f32 {
        let share = self.last_start.as_secs_f32() * 1.5;
        if share > 0.0 { self.elapsed().as_secs_f32() / share } else { f32::MAX }
    }

    /// Counts a node that is too slow for a [`Meter`]'s batches.
    pub fn count_node(&self) {
        self.nodes.fetch_add(1, Relaxed);
    }

    /// Counts the nodes of a [part](Self::part).
    pub fn count_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Whether the search was stopped, or its deadline comes within so much time.
    pub fn is_past(&self, more: Duration) -> bool {
        self.stop.is_raised() || self.elapsed().saturating_add(more) >= self.deadline
    }

    /// Whether another node that takes so long is within every limit.
    pub fn has_room_for(&self, node_time: Duration) -> bool {
        !self.is_exhausted() && self.nodes() < self.node_limit && !self.is_past(node_time)
    }

    /// Counts some nodes, and returns how many are left.
    fn spend(&self, nodes: u64, now: Duration) -> Result<u64, Interrupted> {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        let is_ended = self.is_exhausted() || self.stop.is_raised();
        if total >= self.node_limit || is_ended || now >= self.deadline {
            self.exhausted.store(true, Relaxed);
            return Err(Interrupted);
        }
        Ok(self.node_limit - total)
    }
}

/// The last time to start an iteration, and the deadline, for one move on a clock.
fn share_of(clock: Clock, overhead: Duration, moves_to_go: u32) -> (Duration, Duration) {
    let moves = moves_to_go.max(1);
    let full_reserve = overhead.saturating_mul(OVERHEADS_IN_RESERVE);
    let reserve = full_reserve.min(clock.remaining / 2);
    let usable = (clock.remaining - reserve).saturating_sub(overhead);
    // Half of each increment goes to fill a reserve that has run low.
    let increment = if reserve < full_reserve { clock.increment / 2 } else { clock.increment };
    let later_increments = increment.saturating_mul(moves - 1);
    let later_overheads = overhead.saturating_mul(moves - 1).min(usable / 2);
    let share = (usable - later_overheads).saturating_add(later_increments) / moves;
    // An iteration takes about as long as all those before it, so one that starts at two thirds
    // of the share ends near it on average.
    let deadline = share.saturating_mul(3).min(usable / 2);
    ((share / 3 * 2).min(deadline), deadline)
}

/// One thread's node count, handed in to the [`Budget`] in batches.
pub struct Meter<'a> {
    budget: &'a Budget,
    unreported: u64,
    batch: u64,
    largest_batch: u64,
    last_check: Duration,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            unreported: 0,
            batch: 0,
            largest_batch: LARGEST_BATCH,
            last_check: Duration::ZERO,
        }
    }

    /// A meter for slow nodes. Its batches do not depend on the time, so its counts repeat.
    pub fn steady(budget: &'a Budget) -> Self {
        Self { largest_batch: SMALLEST_BATCH, ..Self::new(budget) }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.unreported += 1;
    }

    /// Fails if the budget has run out, which it finds out once a batch.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Interrupted> {
        if self.unreported < self.batch { Ok(()) } else { self.end_batch() }
    }

    #[cold]
    fn end_batch(&mut self) -> Result<(), Interrupted> {
        let now = self.budget.elapsed();
        let was_quick = now.saturating_sub(replace(&mut self.last_check, now)) < QUICK_BATCH;
        let wanted = 2 * take(&mut self.batch) * u64::from(was_quick);
        let nodes_left = self.budget.spend(take(&mut self.unreported), now)?;
        self.batch = wanted.clamp(SMALLEST_BATCH, self.largest_batch).min(nodes_left);
        Ok(())
    }

    /// Hands in every node counted so far.
    pub fn flush(&mut self) {
        self.budget.nodes.fetch_add(take(&mut self.unreported), Relaxed);
        self.batch = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_more_than_half_the_clock() {
        let overhead = Duration::from_millis(10);
        for remaining in [0, 5, 11, 100, 60_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 10, 5000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [0, 1, 30] {
                    let (last_start, deadline) =
                        share_of(Clock { remaining, increment }, overhead, moves_to_go);
                    assert!(last_start <= deadline);
                    assert!(deadline <= remaining.saturating_sub(overhead) / 2);
                }
            }
        }
    }

    #[test]
    fn a_game_of_the_longest_thoughts_leaves_time_for_a_hiccup() {
        let [overhead, increment] = [Duration::from_millis(10); 2];
        let mut remaining = Duration::from_secs(1);
        for moves_to_go in (0..100).rev() {
            remaining -= share_of(Clock { remaining, increment }, overhead, moves_to_go).1;
            assert!(remaining >= 4 * overhead, "{remaining:?}");
            remaining += increment;
        }
    }

    #[test]
    fn increments_fill_a_reserve_that_has_run_low() {
        let [overhead, increment] = [Duration::from_millis(10); 2];
        let mut remaining = Duration::from_millis(20);
        for _ in 0..100 {
            let (last_start, deadline) = share_of(Clock { remaining, increment }, overhead, 18);
            remaining = remaining - deadline.min(last_start * 3 / 2) + increment;
        }
        assert!(remaining > OVERHEADS_IN_RESERVE * overhead, "{remaining:?}");
    }

    #[test]
    fn a_short_period_gives_each_move_more_time() {
        let clock = Some(Clock { remaining: Duration::from_secs(60), increment: Duration::ZERO });
        let last_start = |moves_to_go| {
            let limits = Limits { clock, moves_to_go, ..Limits::default() };
            Budget::new(&limits, Duration::ZERO, 20, &Stop::default()).last_start.as_secs()
        };
        assert_eq!([None, Some(40), Some(4), Some(0)].map(last_start), [2, 2, 10, 30]);
    }

    #[test]
    fn a_spent_budget_stays_spent() {
        let mut budget = Budget::unlimited();
        budget.cap_nodes(2);
        let mut meter = Meter::new(&budget);
        let checks = [(); 3].map(|()| {
            meter.count_node();
            meter.check()
        });
        assert_eq!(checks, [Ok(()), Err(Interrupted), Err(Interrupted)]);
        assert_eq!(budget.nodes(), 3);
    }
}
