//! The constants of the tree search, and the choice of a move to try.

use super::tree::Edge;

/// How a tree search works.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// Plain UCT: blind playouts, and neither RAVE nor priors.
    pub is_plain: bool,
    /// The visits that an edge needs before it gets children.
    pub expansion: u32,
    /// The visits at which a move's own results count as much as ample RAVE.
    pub rave_equivalence: f32,
    /// A new move's RAVE starts with this weight of its position's average.
    pub rave_start: f32,
    /// The reward that a doubling of the prior is worth in a new node.
    pub prior_bias: f32,
    /// The visits over which that bias fades.
    pub prior_fading: f32,
    /// The urge to try moves in proportion to their priors.
    pub exploration: f32,
    /// The part of a reward that is for the score, and not for winning.
    pub share_for_points: f32,
}

impl Recipe {
    /// The strongest known.
    pub const BEST: Self = Self {
        is_plain: false,
        expansion: 8,
        rave_equivalence: 2000.0,
        rave_start: 5.0,
        prior_bias: 0.01,
        prior_fading: 600.0,
        exploration: 0.35,
        share_for_points: 0.3,
    };

    /// The textbook's.
    pub const PLAIN: Self = Self {
        is_plain: true,
        expansion: 2,
        exploration: 0.6,
        share_for_points: 0.0,
        ..Self::BEST
    };

    /// The most urgent child of a node that has had so many visits.
    #[inline(always)]
    pub(super) fn select<'a>(
        &self,
        children: impl Iterator<Item = Edge<'a>>,
        visits: u32,
    ) -> Option<Edge<'a>> {
        let visits = visits.max(1) as f32;
        if self.is_plain {
            let log_visits = visits.ln();
            return most_urgent(children, |edge| match edge.tally() {
                (0.0, _) => f32::MAX,
                (own, rewards) => rewards / own + self.exploration * (log_visits / own).sqrt(),
            });
        }
        let bias = self.prior_bias * (self.prior_fading / (self.prior_fading + visits)).sqrt();
        let (urge, per_rave) = (self.exploration * visits.sqrt(), 1.0 / self.rave_equivalence);
        most_urgent(children, |edge| {
            let ((own, rewards), (rave, rave_rewards), prior) =
                (edge.tally(), edge.rave(), edge.prior());
            // Silver's schedule for the mix of the two averages, with one division.
            let trust = 1.0 + rave * per_rave;
            let value = (rave_rewards + trust * rewards) / (rave + trust * own);
            value + bias * rough_log2(prior) + urge * prior / (1.0 + own)
        })
    }
}

#[inline(always)]
fn most_urgent<'a>(
    edges: impl Iterator<Item = Edge<'a>>,
    urgency: impl Fn(Edge) -> f32,
) -> Option<Edge<'a>> {
    let (mut best, mut most) = (None, f32::MIN);
    for edge in edges {
        let urgency = urgency(edge);
        if urgency > most {
            (best, most) = (Some(edge), urgency);
        }
    }
    best
}

/// Exact at powers of two, and straight between them.
#[inline(always)]
fn rough_log2(number: f32) -> f32 {
    number.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}
