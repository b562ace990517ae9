//! Runs the threads of a tree search until its budget ends, and reads the result off the tree.

use std::thread;
use std::time::Duration;

use fastrand::Rng;
use heibai_rules::Move;

use super::root::{RootMove, has_used_its_time};
use super::tree::{Edge, MAX_VISITS, Tree, Value};
use super::vertex::Vertex;
use super::worker::{Root, Worker};
use crate::budget::{Budget, Meter};

/// Depth 1 is this many playouts, and each further depth doubles them.
const FIRST_DEPTH_PLAYOUTS: u64 = 500;
/// A principal variation ends at a move with fewer visits than this.
const MIN_PV_VISITS: u32 = 8;

pub fn playouts_at(depth: u32) -> u64 {
    FIRST_DEPTH_PLAYOUTS.saturating_mul(2u64.saturating_pow(depth.saturating_sub(1)))
}

pub fn depth_of(playouts: u64) -> u32 {
    (playouts / FIRST_DEPTH_PLAYOUTS).max(1).ilog2() + 1
}

pub struct TreeSearch<'a> {
    pub root: &'a Root<'a>,
    pub budget: &'a Budget,
    pub threads: usize,
    /// The time between calls of `progress`, which is also called at each new depth.
    pub interval: Duration,
    pub progress: &'a mut dyn FnMut(&Tree),
}

impl TreeSearch<'_> {
    /// Makes at least one playout. An unexpanded root gets `moves` as its children.
    pub fn run(mut self, tree: &mut Tree, moves: &[Vertex], rng: &mut Rng) {
        let mut first = Worker::new(self.root, rng.fork());
        if tree.children(tree.root()).len() == 0 {
            first.expand_root(tree, moves);
        }
        let (root, budget, mut expansion) =
            (self.root, self.budget, self.root.parameters.expansion);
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
                self.run_main_thread(&mut first, shared, expansion);
            });
            if budget.is_exhausted() {
                return;
            }
            expansion = tree.prune(expansion);
        }
    }

    /// Simulates like the helper threads, and also reports and manages the time.
    fn run_main_thread(&mut self, worker: &mut Worker, tree: &Tree, expansion: u32) {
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
            if tree.root().visits() > MAX_VISITS || has_used_its_time(budget, || rank(root, tree)) {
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

/// The allowed moves, most visited first. A pass whose visits were forced comes last.
pub fn rank(root: &Root, tree: &Tree) -> Vec<RootMove> {
    let Value { win_rate, lead } = tree.root().value();
    let average = Value { win_rate: 1.0 - win_rate, lead: -lead };
    let describe = |edge: Edge| RootMove {
        vertex: edge.vertex(),
        visits: edge.visits(),
        prior: edge.prior(),
        value: if edge.visits() == 0 { average } else { edge.value() },
    };
    let allowed = tree.children(tree.root()).filter(|edge| root.allowed[edge.vertex()]);
    let mut ranked: Vec<_> = allowed.map(describe).collect();
    let sort_key = |it: &RootMove| {
        if root.tests_pass && it.vertex == Vertex::PASS {
            -1.0
        } else {
            f64::from(it.visits) + f64::from(it.prior)
        }
    };
    ranked.sort_by(|a, b| sort_key(b).total_cmp(&sort_key(a)));
    ranked
}

/// The principal variation that starts with a root move.
pub fn line_from(root: &Root, tree: &Tree, first: Vertex) -> Vec<Move> {
    let start = tree.child(tree.root(), first);
    let edges = std::iter::successors(start, |&edge| {
        tree.children(edge).max_by_key(|it| it.visits()).filter(|it| it.visits() >= MIN_PV_VISITS)
    });
    edges.map(|edge| root.board.grid.move_to(edge.vertex())).collect()
}
