//! The search tree, shared by the threads. It lives in the table's memory, so `Hash` bounds it.
//!
//! A node is a run of edges, one for each move. Nodes are allocated in order, so a child always
//! lies after its parent, and pruning can compact the tree in place.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::vertex::Vertex;
use crate::table::Table;

// The fields of an edge's link, from the lowest: vertex, prior, number of children, first child.
const PRIOR_SHIFT: u32 = 10;
const COUNT_SHIFT: u32 = 26;
const FIRST_SHIFT: u32 = 36;
const MAX_EDGES: usize = 1 << (64 - FIRST_SHIFT);
/// A link with no children but a nonzero first child: some thread is expanding the edge.
const CLAIMED: u64 = 1 << FIRST_SHIFT;

// An edge's totals are one word: its visits above the sum of their rewards, in these units.
const REWARD_UNITS: f32 = 255.0;
const VISITS_SHIFT: u32 = 36;
/// The totals have room for a little more than this.
pub const MAX_VISITS: u32 = 250_000_000;

/// Moving averages cover about this many playouts, which keeps them precise enough in `f32`.
const AVERAGING_WINDOW: f32 = 100_000.0;
/// The scores of the first few visits are not clamped, so that the average starts near the truth.
const UNCLAMPED_VISITS: f32 = 8.0;
/// Compensates for clamped updates, and favours the later and better playouts.
const LEAD_GAIN: f32 = 2.0;

/// A move and its statistics, from the point of view of the side that makes it.
#[derive(Clone, Copy)]
pub struct Edge<'a>(&'a [AtomicU64; 4]);

/// A win rate and a score: of one playout, or averaged over the playouts of a move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub win_rate: f32,
    /// In points.
    pub lead: f32,
}

impl Value {
    /// A game that ends with this lead. A draw is half a win.
    #[inline]
    pub fn of(lead: f32) -> Self {
        Self { win_rate: (f32::from(lead > 0.0) + f32::from(lead >= 0.0)) / 2.0, lead }
    }
}

impl Edge<'_> {
    const LINK: usize = 0;
    const TOTALS: usize = 1;
    const RAVE: usize = 2;
    const VALUE: usize = 3;

    #[inline(always)]
    pub fn vertex(self) -> Vertex {
        Vertex(self.0[Self::LINK].load(Relaxed) as u16 % (1 << PRIOR_SHIFT))
    }

    #[inline(always)]
    pub fn prior(self) -> f32 {
        f32::from_bits(u32::from((self.0[Self::LINK].load(Relaxed) >> PRIOR_SHIFT) as u16) << 15)
    }

    #[inline(always)]
    pub fn visits(self) -> u32 {
        (self.0[Self::TOTALS].load(Relaxed) >> VISITS_SHIFT) as u32
    }

    /// The visits, and the sum of their rewards.
    #[inline(always)]
    pub fn totals(self) -> (f32, f32) {
        let totals = self.0[Self::TOTALS].load(Relaxed);
        let rewards = (totals % (1 << VISITS_SHIFT)) as f32 * (1.0 / REWARD_UNITS);
        (self.visits() as f32, rewards)
    }

    /// The RAVE statistics: the weight of the playouts that contain this move, and their rewards.
    #[inline(always)]
    pub fn rave(self) -> (f32, f32) {
        self.pair(Self::RAVE)
    }

    pub fn value(self) -> Value {
        let (win_rate, lead) = self.pair(Self::VALUE);
        Value { win_rate, lead }
    }

    /// Virtual loss: a visit counts as a loss until its result comes, so other threads go
    /// elsewhere.
    #[inline(always)]
    pub fn begin_visit(self) {
        self.0[Self::TOTALS].fetch_add(1 << VISITS_SHIFT, Relaxed);
    }

    /// A score's distance from the average is clamped to `spread`. The average thus stays near the
    /// median, and a rare collapse does not move it.
    #[inline(always)]
    pub fn end_visit(self, reward: f32, result: Value, spread: f32) {
        self.0[Self::TOTALS].fetch_add((reward * REWARD_UNITS + 0.5) as u64, Relaxed);
        let (share, old) =
            (1.0 / (self.visits() as f32).clamp(1.0, AVERAGING_WINDOW), self.value());
        let win_rate = old.win_rate + share * (result.win_rate - old.win_rate);
        let limit = if share > 1.0 / UNCLAMPED_VISITS { f32::MAX } else { spread };
        let step = (LEAD_GAIN * share).min(1.0) * (result.lead - old.lead).clamp(-limit, limit);
        self.set_pair(Self::VALUE, win_rate, old.lead + step);
    }

    /// Threads may overwrite each other's updates, which loses a playout and nothing more.
    #[inline(always)]
    pub fn add_rave(self, weight: f32, reward: f32) {
        let (total, rewards) = self.rave();
        let decay = if total > 2.0 * AVERAGING_WINDOW { 0.5 } else { 1.0 };
        self.set_pair(Self::RAVE, decay * total + weight, decay * rewards + weight * reward);
    }

    #[inline(always)]
    fn pair(self, word: usize) -> (f32, f32) {
        let bits = self.0[word].load(Relaxed);
        (f32::from_bits(bits as u32), f32::from_bits((bits >> 32) as u32))
    }

    #[inline(always)]
    fn set_pair(self, word: usize, low: f32, high: f32) {
        self.0[word].store(u64::from(high.to_bits()) << 32 | u64::from(low.to_bits()), Relaxed);
    }

    #[inline(always)]
    fn span(self) -> Range<usize> {
        let link = self.0[Self::LINK].load(Acquire);
        let first = (link >> FIRST_SHIFT) as usize;
        first..first + (link >> COUNT_SHIFT) as usize % (1 << (FIRST_SHIFT - COUNT_SHIFT))
    }

    fn set_span(self, span: Range<usize>) {
        let own = self.0[Self::LINK].load(Relaxed) % (1 << COUNT_SHIFT);
        let link = (span.start as u64) << FIRST_SHIFT | (span.len() as u64) << COUNT_SHIFT | own;
        self.0[Self::LINK].store(link, Release);
    }

    /// Whether the caller is the one thread that may now expand this edge.
    pub fn claim(self) -> bool {
        let childless = self.0[Self::LINK].load(Relaxed) % (1 << COUNT_SHIFT);
        self.0[Self::LINK]
            .compare_exchange(childless, childless | CLAIMED, Relaxed, Relaxed)
            .is_ok()
    }

    fn reset(self, vertex: Vertex, prior: f32) {
        let link = u64::from((prior.to_bits() >> 15) as u16) << PRIOR_SHIFT | u64::from(vertex.0);
        self.0.iter().zip([link, 0, 0, 0]).for_each(|(word, value)| word.store(value, Relaxed));
    }

    fn copy_from(self, other: Self) {
        self.0.iter().zip(other.0).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
    }
}

pub struct Tree<'a> {
    table: &'a Table,
    /// The first is the edge that leads to the root.
    edges: &'a [[AtomicU64; 4]],
    /// The edges allocated. The count runs past the end when a node does not fit.
    used: AtomicUsize,
}

impl<'a> Tree<'a> {
    /// The tree in the table's first `used` edges, or an unexpanded root for 0.
    pub fn open(table: &'a Table, used: usize) -> Self {
        let edges = table.borrow_words().as_chunks().0;
        let edges = &edges[..edges.len().min(MAX_EDGES)];
        let tree = Self { table, edges, used: used.max(1).into() };
        if used == 0 {
            tree.root().reset(Vertex::PASS, 1.0);
        }
        tree
    }

    pub fn used(&self) -> usize {
        self.used.load(Relaxed).min(self.edges.len())
    }

    pub fn is_full(&self) -> bool {
        self.used.load(Relaxed) > self.edges.len()
    }

    pub fn root(&self) -> Edge<'a> {
        Edge(&self.edges[0])
    }

    /// Empty until the edge has been expanded.
    #[inline(always)]
    pub fn children(
        &self,
        edge: Edge,
    ) -> impl ExactSizeIterator<Item = Edge<'a>> + Clone + use<'a> {
        self.edges[edge.span()].iter().map(Edge)
    }

    pub fn child(&self, edge: Edge, vertex: Vertex) -> Option<Edge<'a>> {
        self.children(edge).find(|child| child.vertex() == vertex)
    }

    /// Gives a claimed edge its children, each starting with this much RAVE weight and reward.
    pub fn expand(&self, edge: Edge, moves: &[(Vertex, f32)], (weight, reward): (f32, f32)) {
        let first = self.used.fetch_add(moves.len(), Relaxed);
        let span = first..first + moves.len();
        let Some(children) = self.edges.get(span.clone()) else { return edge.set_span(0..0) };
        self.table.note_borrowed(size_of_val(&self.edges[..span.end]));
        for (child, &(vertex, prior)) in children.iter().map(Edge).zip(moves) {
            child.reset(vertex, prior);
            child.add_rave(weight, reward);
        }
        edge.set_span(span);
    }

    /// Makes an edge the root, and frees all that does not follow from it.
    pub fn descend_to(&mut self, edge: Edge) {
        self.root().copy_from(edge);
        self.keep(0);
    }

    /// Frees at least half of the memory. Returns the visits that an edge needed to keep its
    /// children.
    pub fn prune(&mut self, mut min_visits: u32) -> u32 {
        loop {
            min_visits = min_visits.saturating_mul(2);
            self.keep(min_visits);
            if self.used() <= self.edges.len() / 2 || min_visits == u32::MAX {
                return min_visits;
            }
        }
    }

    fn keep(&mut self, min_visits: u32) {
        let (mut kept, mut pending) = (Vec::new(), vec![self.root()]);
        while let Some(edge) = pending.pop() {
            kept.push(edge.span());
            for child in self.children(edge).filter(|child| !child.span().is_empty()) {
                if child.visits() >= min_visits {
                    pending.push(child)
                } else {
                    child.set_span(0..0)
                }
            }
        }
        kept.sort_unstable_by_key(|span| span.start);
        let mut used = 1;
        let mut starts = Vec::with_capacity(kept.len());
        for span in &kept {
            starts.push(used);
            used += span.len();
        }
        let old_places = std::iter::once(0).chain(kept.iter().cloned().flatten());
        for (to, from) in self.edges.iter().map(Edge).zip(old_places) {
            to.copy_from(Edge(&self.edges[from]));
            let span = to.span();
            if !span.is_empty() {
                let start = starts[kept.partition_point(|it| it.start < span.start)];
                to.set_span(start..start + span.len());
            }
        }
        self.used = used.into();
    }
}
