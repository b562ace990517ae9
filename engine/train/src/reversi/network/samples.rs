//! Labelled positions from the network's games against itself.

use fastrand::Rng;
use heibai_rules::CodePath;
use heibai_rules::reversi::Board;
use heibai_search::reversi_training::{
    Model, ModelSearcher, NETWORK_EMPTIES, linear_score, on_disc_scale,
};

use crate::reversi::self_play::{LabelSource, SelfPlay, play_with};

/// The λ of TD(λ): the share of a label that comes from the next label, not this turn's search.
const LAMBDA: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    /// The score of the linear patterns.
    pub linear: i16,
    pub label: i16,
}

impl Sample {
    pub fn to_bytes(self) -> impl Iterator<Item = u8> {
        let discs = [self.board.mover, self.board.opponent].into_iter().flat_map(u64::to_le_bytes);
        discs.chain([self.linear, self.label].into_iter().flat_map(i16::to_le_bytes))
    }

    pub fn from_bytes(bytes: &[u8; 20]) -> Self {
        let [mover, opponent] = [0, 1].map(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
        let [linear, label] = [8, 9].map(|i| i16::from_le_bytes(bytes.as_chunks().0[i]));
        Self { board: Board { mover, opponent }, linear, label }
    }
}

pub fn of_game(
    model: &Model,
    searcher: &mut ModelSearcher,
    self_play: SelfPlay,
    rng: &mut Rng,
) -> Vec<Sample> {
    searcher.forget();
    let mut scores = Vec::new();
    let turns = searcher.with_quick_search(|search| {
        let mut recording = |board, depth| {
            let best = search(board, depth);
            scores.push(on_disc_scale(best.score) as f32);
            best
        };
        play_with(&mut recording, self_play, rng)
    });
    let (mut samples, mut label) = (Vec::with_capacity(turns.len()), 0.0);
    for (turn, score) in turns.into_iter().zip(scores).rev() {
        let board = turn.board;
        label = match turn.source {
            LabelSource::OppositeOfNext => score + LAMBDA * (-label - score),
            LabelSource::SameAsNext => score + LAMBDA * (label - score),
            LabelSource::Exactly(_) | LabelSource::Unknown => score,
        };
        if board.empty_count() >= NETWORK_EMPTIES {
            let linear = CodePath::detect().enter(
                #[inline(always)]
                || linear_score(model, board),
            );
            samples.push(Sample { board, linear: linear as i16, label: label as i16 });
        }
    }
    samples
}
