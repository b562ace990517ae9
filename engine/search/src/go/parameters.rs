//! The search parameters, and the selection of a child by them.

use super::tree::Edge;
use crate::tunable::tunables;

tunables! {
    "GO_";
    RAVE_EQUIVALENCE = 2000, 100..=10_000;
    PRIOR_BIAS_PERMILLE = 10, 0..=50;
    EXPLORATION_PERMILLE = 350, 50..=1500;
    SCORE_SHARE_PERMILLE = 300, 0..=900;
}

/// The parameters of the tree search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameters {
    /// Plain UCT: uniform playouts, and neither RAVE nor priors.
    pub is_plain: bool,
    /// The visits that an edge needs before it is expanded.
    pub expansion: u32,
    /// The visits at which a move's own mean and its RAVE mean weigh the same, given many RAVE
    /// samples.
    pub rave_equivalence: f32,
    /// A new edge starts with this many RAVE samples of its parent's mean reward.
    pub rave_initial_weight: f32,
    /// Progressive bias: the reward that a doubling of the prior adds in a new node.
    pub prior_bias: f32,
    /// The visits over which the progressive bias decays.
    pub prior_bias_decay: f32,
    /// The PUCT exploration constant, or UCB1's in plain UCT.
    pub exploration: f32,
    /// The share of a reward that comes from the score. The rest comes from winning.
    pub score_share: f32,
}

impl Parameters {
    /// The strongest known parameters.
    pub fn best() -> Self {
        Self {
            is_plain: false,
            expansion: 8,
            rave_equivalence: RAVE_EQUIVALENCE.get() as f32,
            rave_initial_weight: 5.0,
            prior_bias: PRIOR_BIAS_PERMILLE.get() as f32 / 1000.0,
            prior_bias_decay: 600.0,
            exploration: EXPLORATION_PERMILLE.get() as f32 / 1000.0,
            score_share: SCORE_SHARE_PERMILLE.get() as f32 / 1000.0,
        }
    }

    /// Textbook UCT.
    pub fn plain() -> Self {
        Self { is_plain: true, expansion: 2, exploration: 0.6, score_share: 0.0, ..Self::best() }
    }

    /// The child with the highest selection value, for a node with this many visits.
    #[inline(always)]
    pub(super) fn select<'a>(
        &self,
        children: impl Iterator<Item = Edge<'a>>,
        visits: u32,
    ) -> Option<Edge<'a>> {
        let visits = visits.max(1) as f32;
        if self.is_plain {
            let log_visits = visits.ln();
            return argmax(children, |edge| match edge.totals() {
                (0.0, _) => f32::MAX,
                (own, rewards) => rewards / own + self.exploration * (log_visits / own).sqrt(),
            });
        }
        let bias =
            self.prior_bias * (self.prior_bias_decay / (self.prior_bias_decay + visits)).sqrt();
        let (exploration, per_rave) =
            (self.exploration * visits.sqrt(), 1.0 / self.rave_equivalence);
        argmax(children, |edge| {
            let ((own, rewards), (rave, rave_rewards), prior) =
                (edge.totals(), edge.rave(), edge.prior());
            // Silver's schedule for the mix of the two averages, with one division.
            let own_weight = 1.0 + rave * per_rave;
            let value = (rave_rewards + own_weight * rewards) / (rave + own_weight * own);
            value + bias * approximate_log2(prior) + exploration * prior / (1.0 + own)
        })
    }
}

#[inline(always)]
fn argmax<'a>(
    edges: impl Iterator<Item = Edge<'a>>,
    value_of: impl Fn(Edge) -> f32,
) -> Option<Edge<'a>> {
    let (mut best, mut highest) = (None, f32::MIN);
    for edge in edges {
        let value = value_of(edge);
        if value > highest {
            (best, highest) = (Some(edge), value);
        }
    }
    best
}

/// Exact at powers of two, and linear between them.
#[inline(always)]
fn approximate_log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}
