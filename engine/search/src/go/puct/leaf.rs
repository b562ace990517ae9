//! What the tree keeps of an evaluation, and a cache of those.

use std::sync::Arc;

use heibai_neural::{Evaluation, State};
use heibai_rules::Move;

use crate::go::ownership::sign;
use crate::go::tree::Value;

/// Below the root, a node keeps only this many of its likeliest moves.
pub const KEPT_MOVES: usize = 40;

/// One evaluation, or the mean of several, for one side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// A draw or a void game counts half.
    pub win_rate: f32,
    /// The expected final margin, which the search tries to raise.
    pub score: f32,
    /// The komi that would make the game even, which is what people are shown.
    pub lead: f32,
}

impl Estimate {
    /// A game that ends with this lead.
    pub fn exact(lead: f32) -> Self {
        Self { win_rate: Value::of(lead).win_rate, score: lead, lead }
    }

    pub fn for_opponent(self) -> Self {
        Self { win_rate: 1.0 - self.win_rate, score: -self.score, lead: -self.lead }
    }

    pub fn value(self) -> Value {
        Value { win_rate: self.win_rate, lead: self.lead }
    }
}

pub struct Leaf {
    /// For the side to move.
    pub estimate: Estimate,
    pub score_deviation: f32,
    /// With their priors, the likeliest first. A finished game has none.
    pub moves: Box<[(Move, f32)]>,
    /// In reading order, from -127 for White's to 127 for Black's.
    ownership: Box<[i8]>,
}

impl Leaf {
    /// About what a leaf takes on a board with so many points.
    pub fn bytes(points: usize) -> usize {
        const ALLOCATOR_OVERHEAD: usize = 64;
        size_of::<Self>() + KEPT_MOVES * size_of::<(Move, f32)>() + points + ALLOCATOR_OVERHEAD
    }

    pub fn new(state: &State, evaluation: &Evaluation, kept_moves: usize) -> Self {
        let all = state.variant().points().map(Move::Place).chain([Move::Pass]);
        let legal = all.zip(&evaluation.policy).filter_map(|(it, prior)| Some((it, (*prior)?)));
        let mut moves: Vec<_> = legal.collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        let Evaluation { win, no_result, score, lead, score_deviation, .. } = *evaluation;
        let scale = sign(state.to_move()) * f32::from(i8::MAX);
        Self {
            estimate: Estimate { win_rate: win + no_result / 2.0, score, lead },
            score_deviation,
            moves: moves[..kept_moves.min(moves.len())].into(),
            ownership: evaluation.ownership.iter().map(|it| (it * scale).round() as i8).collect(),
        }
    }

    /// In reading order, from -1 for White's to 1 for Black's.
    pub fn ownership(&self) -> impl Iterator<Item = f32> {
        self.ownership.iter().map(|&it| f32::from(it) / f32::from(i8::MAX))
    }
}

/// The latest leaf for each of a fixed number of slots. It finds transpositions, and the positions
/// of earlier searches.
#[derive(Default)]
pub struct Cache {
    slots: Vec<Option<(u64, Arc<Leaf>)>>,
}

impl Cache {
    /// More slots would mostly stay empty, and take time to clear.
    const MOST_SLOTS: usize = 1 << 18;

    /// Keeps the contents unless the size changes.
    pub fn resize(&mut self, slots: usize) {
        let slots = slots.clamp(1, Self::MOST_SLOTS);
        if slots != self.slots.len() {
            self.slots = vec![None; slots];
        }
    }

    pub fn get(&self, key: u64) -> Option<Arc<Leaf>> {
        let (stored, leaf) = self.slots[self.index(key)].as_ref()?;
        (*stored == key).then(|| Arc::clone(leaf))
    }

    pub fn insert(&mut self, key: u64, leaf: Arc<Leaf>) {
        let index = self.index(key);
        self.slots[index] = Some((key, leaf));
    }

    fn index(&self, key: u64) -> usize {
        (key % self.slots.len() as u64) as usize
    }
}
