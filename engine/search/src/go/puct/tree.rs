//! The search tree. An evaluation takes a thousand times as long as a descent, so the threads share
//! the tree under one lock.

use std::sync::Arc;

use heibai_rules::Move;

use super::leaf::{Estimate, Leaf};

/// A position, with the move that leads to it.
pub struct Node {
    pub played: Move,
    pub prior: f32,
    /// `None` until the position has been evaluated.
    pub leaf: Option<Arc<Leaf>>,
    /// Below the root, one for each of the leaf's first moves: PUCT tries them in that order.
    pub children: Vec<Node>,
    pub visits: u32,
    /// The visits that have passed through this node, and are waiting for their evaluation.
    pub in_flight: u32,
    /// For the side that played the move.
    sums: Sums,
}

#[derive(Default)]
struct Sums {
    win_rate: f64,
    score: f64,
    lead: f64,
    utility: f64,
    squared_utility: f64,
}

impl Node {
    pub fn new((played, prior): (Move, f32)) -> Self {
        let (children, sums) = (Vec::new(), Sums::default());
        Self { played, prior, leaf: None, children, visits: 0, in_flight: 0, sums }
    }

    /// The mean of the visits, for the side that played the move.
    pub fn estimate(&self) -> Estimate {
        let mean = |sum: f64| (sum / f64::from(self.visits.max(1))) as f32;
        let Sums { win_rate, score, lead, .. } = self.sums;
        Estimate { win_rate: mean(win_rate), score: mean(score), lead: mean(lead) }
    }

    pub fn utility_variance(&self) -> f32 {
        let mean = |sum: f64| sum / f64::from(self.visits.max(1));
        (mean(self.sums.squared_utility) - mean(self.sums.utility).powi(2)).max(0.0) as f32
    }

    /// Both are for the side that played the move.
    pub fn add_visit(&mut self, estimate: Estimate, utility: f32) {
        self.visits += 1;
        self.sums.win_rate += f64::from(estimate.win_rate);
        self.sums.score += f64::from(estimate.score);
        self.sums.lead += f64::from(estimate.lead);
        self.sums.utility += f64::from(utility);
        self.sums.squared_utility += f64::from(utility).powi(2);
    }

    pub fn child(&self, played: Move) -> Option<&Self> {
        self.children.iter().find(|child| child.played == played)
    }

    pub fn into_child(self, played: Move) -> Option<Self> {
        self.children.into_iter().find(|child| child.played == played)
    }

    /// This node's move, and then the most visited ones.
    pub fn principal_variation(&self) -> Vec<Move> {
        let line = std::iter::successors(Some(self), |node| {
            // Of equals, this takes the first.
            node.children.iter().rev().filter(|it| it.visits > 0).max_by_key(|it| it.visits)
        });
        line.map(|node| node.played).collect()
    }

    /// The nodes of this subtree.
    pub fn count(&self) -> usize {
        1 + self.children.iter().map(Self::count).sum::<usize>()
    }

    /// Drops the children of every node below this one that has fewer visits. Its mean stays.
    pub fn prune(&mut self, least_visits: u32) {
        for child in &mut self.children {
            if child.visits < least_visits && child.in_flight == 0 {
                child.children = Vec::new();
            }
            child.prune(least_visits);
        }
    }

    /// The mean ownership of the subtree's evaluations, for a board with so many points.
    pub fn ownership(&self, points: usize) -> Vec<f32> {
        // A subtree with a smaller share of the visits is represented by its first position.
        const SMALLEST_SHARE: f32 = 0.002;
        let (mut sums, mut pending) = (vec![0.0; points], vec![(self, 1.0)]);
        while let Some((node, share)) = pending.pop() {
            let visited = node.children.iter().filter(|it| it.visits > 0 && share > SMALLEST_SHARE);
            let total = 1.0 + visited.clone().map(|child| child.visits as f32).sum::<f32>();
            pending.extend(visited.map(|child| (child, share * child.visits as f32 / total)));
            let own = node.leaf.iter().flat_map(|leaf| leaf.ownership());
            sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own * share / total);
        }
        sums
    }
}
