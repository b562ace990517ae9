//! The weights for one phase of the game.

use super::Features;
use super::patterns::{ALL_INSTANCES, INSTANCES, TABLE_LEN, WEIGHT_INDEX};
use crate::reversi::score::{DISC, EVAL_LIMIT, Score};

/// Ten ranges of six empty squares, each with one phase for even counts and one for odd.
pub const PHASES: usize = 20;

/// Mobility has a weight for each number of moves below this.
pub const MOBILITIES: usize = 24;

/// The phase of a position with this many empty squares.
#[inline(always)]
pub fn phase_of(empties: u32) -> usize {
    ((empties / 6).min(9) * 2 + empties % 2) as usize
}

/// A phase's weights in discs, as training sees them.
#[derive(Clone, Debug, PartialEq)]
pub struct PhaseWeights {
    /// In the order of [`WEIGHT_INDEX`].
    pub patterns: Vec<f32>,
    /// By the number of moves, for the mover and for the opponent.
    pub mobility: [[f32; MOBILITIES]; 2],
}

/// Pattern weights take one byte, so that the hot part of a table stays in the cache.
const STEPS_PER_DISC: i32 = 8;

const MOBILITY_BYTES: usize = 2 * MOBILITIES * size_of::<i16>();

impl PhaseWeights {
    /// All zero.
    pub fn zero() -> Self {
        Self { patterns: vec![0.0; WEIGHT_INDEX.weights], mobility: [[0.0; MOBILITIES]; 2] }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mobility = self.mobility.as_flattened().iter();
        let mobility =
            mobility.flat_map(|discs| ((discs * DISC as f32).round() as i16).to_le_bytes());
        let steps = |discs: &f32| (discs * STEPS_PER_DISC as f32).round() as i8 as u8;
        mobility.chain(self.patterns.iter().map(steps)).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let (mobility, patterns) = split(bytes);
        Self {
            patterns: patterns
                .iter()
                .map(|&b| f32::from(b as i8) / STEPS_PER_DISC as f32)
                .collect(),
            mobility: mobility.map(|side| side.map(|score| f32::from(score) / DISC as f32)),
        }
    }

    pub(super) fn byte_len() -> usize {
        MOBILITY_BYTES + WEIGHT_INDEX.weights
    }
}

fn split(bytes: &[u8]) -> ([[i16; MOBILITIES]; 2], &[u8]) {
    let (mobility_bytes, patterns) = bytes.split_at(MOBILITY_BYTES);
    let mut mobility = [[0; MOBILITIES]; 2];
    for (weight, &pair) in mobility.as_flattened_mut().iter_mut().zip(mobility_bytes.as_chunks().0)
    {
        *weight = i16::from_le_bytes(pair);
    }
    (mobility, patterns)
}

/// A phase's weights laid out for the search.
pub struct Phase {
    patterns: Box<[i8; TABLE_LEN]>,
    mobility: [[i16; MOBILITIES]; 2],
}

impl Phase {
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let (mobility, folded) = split(bytes);
        let mut patterns: Box<[i8; TABLE_LEN]> =
            vec![0; TABLE_LEN].try_into().expect("the length is the array's");
        for (instance, weights) in WEIGHT_INDEX.patterns() {
            for (place, weight) in patterns[instance.span()].iter_mut().zip(weights) {
                *place = folded[weight] as i8;
            }
        }
        Self { patterns, mobility }
    }

    /// The mover's advantage, given the moves that each side has.
    #[inline(always)]
    pub fn evaluate(&self, features: &Features, moves: u64, opponent_moves: u64) -> Score {
        let mobility = |side: usize, moves: u64| {
            Score::from(self.mobility[side][(moves.count_ones() as usize).min(MOBILITIES - 1)])
        };
        let patterns = self.sum_patterns(features) * (DISC / STEPS_PER_DISC);
        (patterns + mobility(0, moves) + mobility(1, opponent_moves)).clamp(-EVAL_LIMIT, EVAL_LIMIT)
    }

    /// Out of line, so that the features are read from memory: that is faster than picking them
    /// out of vector registers, and than gathering.
    #[inline(never)]
    fn sum_patterns(&self, features: &Features) -> i32 {
        const { assert!(INSTANCES == 64) };
        self.sum_sixteen::<0>(features)
            + self.sum_sixteen::<16>(features)
            + self.sum_sixteen::<32>(features)
            + self.sum_sixteen::<48>(features)
    }

    /// A loop this short is unrolled, which turns each centre into a constant.
    #[inline(always)]
    fn sum_sixteen<const FIRST: usize>(&self, features: &Features) -> i32 {
        let mut sum = 0;
        for offset in 0..16 {
            let (instance, number) = (ALL_INSTANCES[FIRST + offset], features.0[FIRST + offset]);
            sum += i32::from(self.patterns[instance.centre.wrapping_add_signed(number.into())]);
        }
        sum
    }
}
