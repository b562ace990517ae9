//! Plays a position to its end, quickly and plausibly.
//!
//! Each move is drawn from the replies to the last one, by their learned weights, and from one
//! more choice: to play elsewhere, on a random point whose shape is not refused.

use fastrand::Rng;

use super::board::Board;
use super::features::{self, Feature, STAGES};
use super::ladder::Ladders;
use super::model::Model;
use super::motives::{MOST_REPLIES, Motive, Replies, Reply};
use super::tactics::Safety;
use super::vertex::Vertex;

/// Kos can go on for ever, so a playout stops after this many moves a point.
const MOVES_A_POINT: usize = 3;

const SACRIFICE: Feature = features::REPLY_MOTIVE.at(Motive::Sacrifice as usize);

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
        for _ in 0..MOVES_A_POINT * board.grid.area() {
            let vertex = choose(self, board);
            board.play(vertex);
            if board.turn.passes == 2 {
                break;
            }
        }
    }

    pub fn choose(&mut self, board: &mut Board) -> Vertex {
        self.choose_reply(board).unwrap_or_else(|| self.choose_elsewhere(board))
    }

    /// A reply, or `None` to play elsewhere.
    #[inline(always)]
    fn choose_reply(&mut self, board: &Board) -> Option<Vertex> {
        self.replies.find(board, &mut self.ladders);
        let (model, replies) = (self.model, &self.replies.0);
        let mut weights = [0.0; MOST_REPLIES];
        for (weight, &reply) in weights.iter_mut().zip(replies) {
            *weight = reply_weight(model, board, reply);
        }
        let (weights, mut vetted) = (&mut weights[..replies.len()], 0u32);
        // Safety is costly, so only a reply that is drawn is vetted. If it turns out to deserve less
        // weight, it is kept by that ratio and the draw is otherwise made again, which is exact.
        loop {
            let total = weights.iter().sum::<f32>() + model.factor(elsewhere_feature(board));
            let mut left = self.rng.f32() * total;
            let index = weights.iter().fold(0, |index, weight| {
                left -= weight;
                index + usize::from(left >= 0.0)
            });
            let vertex = replies.get(index)?.vertex;
            let share = match board.safety(vertex) {
                Safety::Safe => return Some(vertex),
                Safety::Sacrifice => model.factor(SACRIFICE).min(1.0),
                Safety::Waste | Safety::Barred => 0.0,
            };
            if vetted >> index & 1 != 0 || self.rng.f32() < share {
                return Some(vertex);
            }
            weights[index] *= share;
            vetted |= 1 << index;
        }
    }

    /// A shape's factor is its chance to be accepted. If all are refused, one is played anyway.
    fn choose_elsewhere(&mut self, board: &mut Board) -> Vertex {
        let (model, mut refused) = (self.model, Vertex::PASS);
        let accepted = self.draw_empty(board, |board, vertex, rng| {
            board.safety(vertex) <= Safety::Sacrifice && {
                refused = vertex;
                rng.f32() < model.factor(far_feature(model, board, vertex))
            }
        });
        accepted.unwrap_or(refused)
    }

    /// Any legal move that fills no eye of the mover's, with equal chances.
    pub fn choose_blindly(&mut self, board: &mut Board) -> Vertex {
        let drawn =
            self.draw_empty(board, |board, vertex, _| board.safety(vertex) != Safety::Barred);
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

/// Says whether a playout may make this reply, and notes if it is a sacrifice.
pub fn vet(board: &Board, reply: &mut Reply) -> bool {
    let safety = board.safety(reply.vertex);
    reply.motives |= u32::from(safety == Safety::Sacrifice) * Motive::Sacrifice.bit();
    safety <= Safety::Sacrifice
}

#[inline(always)]
fn reply_weight(model: &Model, board: &Board, reply: Reply) -> f32 {
    let mut weight = 1.0;
    reply_features(model, board, reply, |feature| weight *= model.factor(feature));
    weight
}

#[inline(always)]
pub fn reply_features(model: &Model, board: &Board, reply: Reply, mut visit: impl FnMut(Feature)) {
    visit(features::REPLY_RING.at(model.folding.ring(board, reply.vertex)));
    visit(features::REPLY_CROSS.at(model.folding.cross(board, reply.vertex)));
    reply.each_motive(|motive| visit(features::REPLY_MOTIVE.at(motive)));
}

#[inline(always)]
pub fn elsewhere_feature(board: &Board) -> Feature {
    features::ELSEWHERE.at(stage(board))
}

#[inline(always)]
pub fn far_feature(model: &Model, board: &Board, vertex: Vertex) -> Feature {
    features::FAR_RING.at(model.folding.ring(board, vertex))
}

/// A stage ends each time that a fifth of the board fills up.
#[inline(always)]
pub fn stage(board: &Board) -> usize {
    let (area, empties) = (board.grid.area(), usize::from(board.empty_count()));
    (1..STAGES).filter(|&stage| 5 * (area - empties) >= stage * area).count()
}
