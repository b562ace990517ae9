//! Which move a visit tries, and which move is played.
//!
//! The formulas follow Wu, "Accelerating Self-Play Learning in Go".

use std::f32::consts::FRAC_2_PI;

use super::leaf::{Estimate, Leaf};
use super::tree::Node;
use crate::Tunable;
use crate::tunable::tunables;

tunables! {
    "PUCT_";
    /// The weight of the prior, and its growth with the visits.
    EXPLORATION_PERCENT = 100, 30..=300;
    EXPLORATION_GROWTH_PERCENT = 45, 0..=150;
    /// First-play urgency: an untried move is taken to be this much worse than its parent, times
    /// the square root of the prior that has been tried.
    FIRST_PLAY_PERCENT = 20, 0..=80;
    ROOT_FIRST_PLAY_PERCENT = 10, 0..=80;
}

fn percent(tunable: &Tunable) -> f32 {
    tunable.get() as f32 / 100.0
}

/// The weight of the prior grows with the logarithm of the visits, in units of this many.
const EXPLORATION_BASE: f32 = 500.0;
/// The utility of a visit whose evaluation has not come back.
const VIRTUAL_LOSS: f32 = -1.0;

/// The weights of the score itself and of its change from the root's, and their scales in points
/// for each line of the board. The second keeps a decided or a handicap game played for points.
const STATIC_SCORE: (f32, f32) = (0.1, 2.0);
const DYNAMIC_SCORE: (f32, f32) = (0.3, 0.75);

/// The move that is played has the best utility less this many standard errors, among those with
/// at least this share of the most visits.
const CONFIDENCE: f32 = 4.0;
const CANDIDATE_SHARE: f32 = 0.15;

/// What a side wants, from -1.4 to 1.4: mostly to win, and then points.
#[derive(Clone, Copy)]
pub struct Utility {
    /// The score from which the dynamic part is measured.
    centre: f32,
    static_scale: f32,
    dynamic_scale: f32,
}

impl Utility {
    /// For the side to move at the root.
    pub fn new(size: u8, root: &Leaf) -> Self {
        // A widely spread score flattens the curve on average, as a larger scale does.
        let scale = |per_line: f32| (per_line * f32::from(size)).hypot(0.8 * root.score_deviation);
        Self {
            centre: 0.85 * root.estimate.score,
            static_scale: scale(STATIC_SCORE.1),
            dynamic_scale: scale(DYNAMIC_SCORE.1),
        }
    }

    pub fn for_opponent(self) -> Self {
        Self { centre: -self.centre, ..self }
    }

    pub fn of(self, Estimate { win_rate, score, .. }: Estimate) -> f32 {
        let static_part = STATIC_SCORE.0 * (score / self.static_scale).atan();
        let dynamic_part = DYNAMIC_SCORE.0 * ((score - self.centre) / self.dynamic_scale).atan();
        2.0 * win_rate - 1.0 + FRAC_2_PI * (static_part + dynamic_part)
    }
}

/// The index of the child to visit, which is added if it is new. `utility` is the mover's. `None`
/// if other threads are evaluating every move.
pub fn select(node: &mut Node, utility: Utility, is_root: bool) -> Option<usize> {
    let weight = |child: &Node| (child.visits + child.in_flight) as f32;
    let total: f32 = node.children.iter().map(weight).sum();
    let tried: f32 = node.children.iter().filter(|it| weight(it) > 0.0).map(|it| it.prior).sum();
    let reduction = percent(if is_root { &ROOT_FIRST_PLAY_PERCENT } else { &FIRST_PLAY_PERCENT });
    let first_play = utility.of(node.estimate().for_opponent()) - reduction * tried.sqrt();
    let growth = percent(&EXPLORATION_GROWTH_PERCENT) * (total / EXPLORATION_BASE).ln_1p();
    let exploration = (percent(&EXPLORATION_PERCENT) + growth) * (total + 0.01).sqrt();

    let puct = |child: &Node| match (child.visits as f32, child.in_flight as f32) {
        (0.0, 0.0) => Some(first_play + exploration * child.prior),
        (0.0, _) => None,
        (visits, in_flight) => {
            let sum = visits * utility.of(child.estimate()) + in_flight * VIRTUAL_LOSS;
            Some(sum / (visits + in_flight) + exploration * child.prior / (1.0 + weight(child)))
        }
    };
    let untried = node.leaf.as_ref().and_then(|leaf| leaf.moves.get(node.children.len()));
    let untried = untried.filter(|_| !is_root).copied().map(Node::new);
    let scores = node.children.iter().chain(&untried).map(puct).enumerate();
    let scores = scores.filter_map(|(index, score)| Some((index, score?)));
    let (best, _) = scores.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
    if best == node.children.len() {
        // Most nodes never get a second child.
        node.children.reserve_exact(1);
        node.children.extend(untried);
    }
    Some(best)
}

/// How far a move's utility may be below its mean. With few visits their variance is not trusted.
pub fn confidence_radius(node: &Node) -> f32 {
    let visits = node.visits.max(1) as f32;
    CONFIDENCE * ((node.utility_variance() + 2.0 / visits.powi(3)) / visits).sqrt()
}

/// Puts the move to play first, and the others in the order of their visits.
pub fn rank(moves: &mut [&Node], utility: Utility) {
    let mean = |node: &Node| utility.of(node.estimate());
    moves.sort_by(|a, b| {
        let by_visits = b.visits.cmp(&a.visits);
        let by_utility = || mean(b).total_cmp(&mean(a));
        by_visits.then_with(by_utility).then_with(|| b.prior.total_cmp(&a.prior))
    });
    let most = moves.first().map_or(0, |node| node.visits) as f32;
    let candidates = moves.iter().take_while(|it| it.visits as f32 > CANDIDATE_SHARE * most + 1.0);
    let bounds = candidates.map(|node| mean(node) - confidence_radius(node)).enumerate();
    if let Some((best, _)) = bounds.max_by(|a, b| a.1.total_cmp(&b.1)) {
        moves[..=best].rotate_right(1);
    }
}

#[cfg(test)]
mod tests {
    use heibai_rules::{Move, Point};

    use super::*;

    const UTILITY: Utility = Utility { centre: 0.0, static_scale: 20.0, dynamic_scale: 10.0 };

    fn node(column: u8, prior: f32, win_rates: &[f32], repeats: usize) -> Node {
        let mut node = Node::new((Move::Place(Point::new(column, 0)), prior));
        for &win_rate in std::iter::repeat_n(win_rates, repeats).flatten() {
            let estimate = Estimate { win_rate, ..Estimate::default() };
            node.add_visit(estimate, UTILITY.of(estimate));
        }
        node
    }

    #[test]
    fn a_better_move_with_fewer_visits_is_played_only_if_it_is_surely_better() {
        let usual = node(0, 0.5, &[0.48, 0.52], 100);
        let first = |other: Node| {
            let mut moves = [&usual, &other];
            rank(&mut moves, UTILITY);
            moves[0].played == other.played
        };
        assert!(first(node(1, 0.1, &[0.58, 0.62], 30)));
        assert!(!first(node(1, 0.1, &[0.25, 0.95], 30)));
        assert!(!first(node(1, 0.1, &[0.9], 5)));
    }

    #[test]
    fn visits_in_flight_send_the_next_thread_elsewhere() {
        let mut root = node(9, 1.0, &[0.5], 5);
        root.children = vec![node(0, 0.5, &[0.5], 2), node(1, 0.45, &[0.5], 2)];
        assert_eq!(select(&mut root, UTILITY, true), Some(0));
        root.children[0].in_flight = 1;
        assert_eq!(select(&mut root, UTILITY, true), Some(1));
    }

    #[test]
    fn a_lost_game_is_still_played_for_points() {
        let utility = Utility { centre: -100.0, ..UTILITY };
        let at = |score| utility.of(Estimate { win_rate: 0.0, score, lead: score });
        assert!(at(-95.0) - at(-100.0) > 0.05);
    }
}
