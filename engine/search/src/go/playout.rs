//! The playout policy.
//!
//! Each move is sampled, by learned weights, from the local replies to the last move and one more
//! option, tenuki. A tenuki is a random point that its 3x3 pattern accepts (rejection sampling).

use fastrand::Rng;

use super::board::Board;
use super::features::{self, Feature, STAGES};
use super::ladder::Ladders;
use super::model::Model;
use super::replies::{MAX_REPLIES, Replies, Reply, ReplyFeature};
use super::tactics::Safety;
use super::vertex::Vertex;

/// Kos can repeat for ever, so a playout stops after this many moves for each point of the board.
const MAX_MOVES_PER_POINT: usize = 3;

const SACRIFICE: Feature = features::REPLY_TACTIC.at(ReplyFeature::Sacrifice as usize);

pub struct Playout<'a> {
    model: &'a Model,
    pub rng: Rng,
    pub ladders: Ladders,
    replies: Replies,
}

impl<'a> Playout<'a> {
    pub fn new(model: &'a Model, rng: Rng) -> Self {
        Self { model, rng, ladders: Ladders::new(), replies: Replies::default() }
    }

    /// Plays the moves that `choose` gives, until both sides pass.
    #[inline(always)]
    pub fn run_by(
        &mut self,
        board: &mut Board,
        mut choose: impl FnMut(&mut Self, &mut Board) -> Vertex,
    ) {
        board.turn.passes = 0;
        for _ in 0..MAX_MOVES_PER_POINT * board.grid.area() {
            let vertex = choose(self, board);
            board.play(vertex);
            if board.turn.passes == 2 {
                break;
            }
        }
    }

    pub fn choose(&mut self, board: &mut Board) -> Vertex {
        self.choose_reply(board).unwrap_or_else(|| self.choose_tenuki(board))
    }

    /// A local reply, or `None` for tenuki.
    #[inline(always)]
    fn choose_reply(&mut self, board: &Board) -> Option<Vertex> {
        self.replies.find(board, &mut self.ladders);
        let (model, replies) = (self.model, &self.replies.0);
        let mut weights = [0.0; MAX_REPLIES];
        for (weight, &reply) in weights.iter_mut().zip(replies) {
            *weight = reply_weight(model, board, reply);
        }
        let (weights, mut checked) = (&mut weights[..replies.len()], 0u32);
        // Safety is costly, so only the sampled reply is checked. If the check lowers its weight,
        // the reply is accepted with the ratio of the new weight to the old, and otherwise the
        // sample is drawn again. This gives the exact distribution.
        loop {
            let total = weights.iter().sum::<f32>() + model.gamma(tenuki_feature(board));
            let mut left = self.rng.f32() * total;
            let index = weights.iter().fold(0, |index, weight| {
                left -= weight;
                index + usize::from(left >= 0.0)
            });
            let vertex = replies.get(index)?.vertex;
            let share = match board.safety(vertex) {
                Safety::Safe => return Some(vertex),
                Safety::Sacrifice => model.gamma(SACRIFICE).min(1.0),
                Safety::BadSelfAtari | Safety::IllegalOrEye => 0.0,
            };
            if checked >> index & 1 != 0 || self.rng.f32() < share {
                return Some(vertex);
            }
            weights[index] *= share;
            checked |= 1 << index;
        }
    }

    /// A pattern's gamma is its probability of being accepted. If every point is rejected, the last
    /// one is played.
    fn choose_tenuki(&mut self, board: &mut Board) -> Vertex {
        let (model, mut rejected) = (self.model, Vertex::PASS);
        let accepted = self.draw_empty(board, |board, vertex, rng| {
            board.safety(vertex) <= Safety::Sacrifice && {
                rejected = vertex;
                rng.f32() < model.gamma(tenuki_pattern_feature(model, board, vertex))
            }
        });
        accepted.unwrap_or(rejected)
    }

    /// A uniformly random legal move that fills no eye of the mover's.
    pub fn choose_uniformly(&mut self, board: &mut Board) -> Vertex {
        let drawn =
            self.draw_empty(board, |board, vertex, _| board.safety(vertex) != Safety::IllegalOrEye);
        drawn.unwrap_or(Vertex::PASS)
    }

    #[inline(always)]
    fn draw_empty(
        &mut self,
        board: &mut Board,
        mut accepts: impl FnMut(&Board, Vertex, &mut Rng) -> bool,
    ) -> Option<Vertex> {
        for untried in (1..=board.empty_count()).rev() {
            let index = ((u64::from(self.rng.u32(..)) * u64::from(untried)) >> 32) as u16;
            let vertex = board.nth_empty(index);
            if accepts(board, vertex, &mut self.rng) {
                return Some(vertex);
            }
            board.swap_empties(index, untried - 1);
        }
        None
    }
}

#[inline(always)]
fn reply_weight(model: &Model, board: &Board, reply: Reply) -> f32 {
    let mut weight = 1.0;
    reply_features(model, board, reply, |feature| weight *= model.gamma(feature));
    weight
}

#[inline(always)]
pub fn reply_features(model: &Model, board: &Board, reply: Reply, mut visit: impl FnMut(Feature)) {
    visit(features::REPLY_3X3.at(model.patterns.pattern(board, reply.vertex)));
    visit(features::REPLY_LIBERTIES.at(model.patterns.liberty_pattern(board, reply.vertex)));
    reply.each_feature(|feature| visit(features::REPLY_TACTIC.at(feature)));
}

#[inline(always)]
pub fn tenuki_feature(board: &Board) -> Feature {
    features::TENUKI.at(stage(board))
}

#[inline(always)]
pub fn tenuki_pattern_feature(model: &Model, board: &Board, vertex: Vertex) -> Feature {
    features::TENUKI_3X3.at(model.patterns.pattern(board, vertex))
}

/// A stage ends each time that a fifth of the board fills up.
#[inline(always)]
pub fn stage(board: &Board) -> usize {
    let (area, empties) = (board.grid.area(), usize::from(board.empty_count()));
    (1..STAGES).filter(|&stage| 5 * (area - empties) >= stage * area).count()
}
