//! Runs the threads of a tree search until its budget ends, and reads the result off the tree.

use std::thread;
use std::time::Duration;

use fastrand::Rng;
use heibai_rules::Move;

use super::tree::{Edge, MOST_VISITS, Prospect, Tree};
use super::vertex::Vertex;
use super::worker::{Root, Worker};
use crate::budget::{Budget, Meter};

/// Depth 1 is this many playouts, and each further depth doubles them.
const FIRST_DEPTH_PLAYOUTS: u64 = 500;
/// A line ends where a move has fewer visits than this.
const LEAST_LINE_VISITS: u32 = 8;
/// On a clock, a search stops at its share of the time if its choice is clear, or else here.
const LONGEST_SHARES: f32 = 2.0;
/// A choice is clear when it has this many times the visits of the next.
const CLEAR_LEAD: f32 = 1.5;

pub fn playouts_at(depth: u32) -> u64 {
    FIRST_DEPTH_PLAYOUTS.saturating_mul(2u64.saturating_pow(depth.saturating_sub(1)))
}

pub fn depth_of(playouts: u64) -> u32 {
    (playouts / FIRST_DEPTH_PLAYOUTS).max(1).ilog2() + 1
}

/// A move at the root, as the search sees it for the mover.
#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub vertex: Vertex,
    pub visits: u32,
    pub prior: f32,
    pub prospect: Prospect,
}

pub struct Analysis<'a> {
    pub root: &'a Root<'a>,
    pub budget: &'a Budget,
    pub threads: usize,
    /// The time between calls of `progress`, which is also called at each new depth.
    pub interval: Duration,
    pub progress: &'a mut dyn FnMut(&Tree),
}

impl Analysis<'_> {
    /// Makes at least one playout. A bare root gets `moves` as its children.
    pub fn run(mut self, tree: &mut Tree, moves: &[Vertex], rng: &mut Rng) {
        let mut first = Worker::new(self.root, rng.fork());
        if tree.children(tree.root()).len() == 0 {
            first.plant(tree, moves);
        }
        let (root, budget, mut expansion) = (self.root, self.budget, self.root.recipe.expansion);
        loop {
            let shared = &*tree;
            thread::scope(|scope| {
                for _ in 1..self.threads {
                    let rng = rng.fork();
                    let help =
                        move || work(&mut Worker::new(root, rng), shared, budget, expansion, || {});
                    // The search goes on with the threads that the system grants.
                    let _ = thread::Builder::new().spawn_scoped(scope, help);
                }
                self.lead(&mut first, shared, expansion);
            });
            if budget.is_exhausted() {
                return;
            }
            expansion = tree.prune(expansion);
        }
    }

    /// Works like the other threads, and also reports and watches the clock.
    fn lead(&mut self, worker: &mut Worker, tree: &Tree, expansion: u32) {
        let (root, budget) = (self.root, self.budget);
        let (mut counted, mut reported_at) = (budget.nodes(), budget.elapsed());
        work(worker, tree, budget, expansion, || {
            let nodes = budget.nodes();
            if nodes == counted {
                return;
            }
            let is_deeper =
                depth_of(2 * nodes) > depth_of(2 * std::mem::replace(&mut counted, nodes));
            if is_deeper || budget.elapsed() - reported_at >= self.interval {
                reported_at = budget.elapsed();
                (self.progress)(tree);
            }
            if tree.root().visits() > MOST_VISITS || has_thought_enough(root, tree, budget) {
                budget.end();
            }
        });
    }
}

/// Simulates until the budget runs out or the tree is full.
fn work(
    worker: &mut Worker,
    tree: &Tree,
    budget: &Budget,
    expansion: u32,
    mut between: impl FnMut(),
) {
    let (mut meter, mut path) = (Meter::steady(budget), Vec::new());
    loop {
        worker.simulate(tree, expansion, &mut path);
        meter.count_node();
        if meter.check().is_err() || tree.is_full() {
            return meter.flush();
        }
        between();
    }
}

fn has_thought_enough(root: &Root, tree: &Tree, budget: &Budget) -> bool {
    let shares = budget.shares_spent();
    if shares < 0.5 {
        return false;
    }
    let [best, next, ..] = rank(root, tree)[..] else { return true };
    let lead = best.visits as f32 / next.visits.max(1) as f32;
    shares >= LONGEST_SHARES || lead >= CLEAR_LEAD / shares.min(1.0).powi(2)
}

/// The allowed moves, the most visited first. A pass that was visited by force comes last.
pub fn rank(root: &Root, tree: &Tree) -> Vec<RootMove> {
    let Prospect { win_rate, lead } = tree.root().prospect();
    let average = Prospect { win_rate: 1.0 - win_rate, lead: -lead };
    let describe = |edge: Edge| RootMove {
        vertex: edge.vertex(),
        visits: edge.visits(),
        prior: edge.prior(),
        prospect: if edge.visits() == 0 { average } else { edge.prospect() },
    };
    let allowed = tree.children(tree.root()).filter(|edge| root.allowed[edge.vertex()]);
    let mut ranked: Vec<_> = allowed.map(describe).collect();
    let merit = |it: &RootMove| {
        if root.tests_pass && it.vertex == Vertex::PASS {
            -1.0
        } else {
            f64::from(it.visits) + f64::from(it.prior)
        }
    };
    ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    ranked
}

/// A root move, and the most visited moves after it.
pub fn line_from(root: &Root, tree: &Tree, first: Vertex) -> Vec<Move> {
    let start = tree.child(tree.root(), first);
    let edges = std::iter::successors(start, |&edge| {
        tree.children(edge)
            .max_by_key(|it| it.visits())
            .filter(|it| it.visits() >= LEAST_LINE_VISITS)
    });
    edges.map(|edge| root.board.grid.move_to(edge.vertex())).collect()
}
