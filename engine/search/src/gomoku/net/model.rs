//! The file of weights, and the tables that are made from it for each rule set.
//!
//! The file is [`MAGIC`], then zlib data: each net's weights as `i16` multiples of
//! 1/[`FILE_SCALE`], all the low bytes before all the high bytes.

use std::iter::once;
use std::sync::{Arc, LazyLock, OnceLock};

use heibai_rules::{Color, RuleSet};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use super::evaluator::{LOGIT_UNIT, Logit};
use super::weights::{HIDDEN, Row, SUM_SCALE, WIDTH, Weights, layout, pattern_rows};
use crate::data::data_file;
use crate::gomoku::patterns::{Patterns, index_of};

/// The last byte is the format's version.
const MAGIC: &[u8] = b"heibai gomoku weights\n\x02";

const FILE_SCALE: f32 = 512.0;
const NETS: usize = 3;
const NET_NUMBERS: usize = layout::END * WIDTH;
const NUMBERS: usize = NETS * NET_NUMBERS;

/// Features, and the hidden layer's weights, are quantised with so many integers to the unit.
pub const FEATURE_SCALE: f32 = 128.0;
pub const HIDDEN_SCALE: f32 = FILE_SCALE / SUM_SCALE;

/// Which net plays a side. The first plays both in freestyle and standard; Renju has one for each.
pub fn net_of(rules: RuleSet, color: Color) -> usize {
    if rules == RuleSet::Renju { 1 + color.index() } else { 0 }
}

/// A file that holds no weights of this version.
#[derive(Debug, thiserror::Error)]
#[error("not a file of Gomoku weights, or damaged, or of another version")]
pub struct ModelError;

/// The weights for every rule set.
pub struct Model {
    /// The file's data, unpacked. As floats, the weights would take twice the memory.
    bytes: Vec<u8>,
    networks: [OnceLock<Network>; 3],
}

/// Black's view, then White's.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Views(pub [i16; 2 * WIDTH]);

impl Views {
    /// From a row for one side's view and a row for its opponent's.
    #[inline(always)]
    pub fn quantised(side: Color, rows: &[Row; 2], scale: f32) -> Self {
        let mut views = Self([0; _]);
        for (view, color) in views.0.as_chunks_mut::<WIDTH>().0.iter_mut().zip(Color::BOTH) {
            for (integer, &weight) in view.iter_mut().zip(&rows[usize::from(color != side)]) {
                *integer = rounded(weight * scale);
            }
        }
        views
    }
}

/// Adding 1.5 × 2^23 leaves the nearest integer in the low bits. Unlike a cast, that vectorises.
#[inline(always)]
fn rounded(value: f32) -> i16 {
    (value.clamp(i16::MIN.into(), i16::MAX.into()) + 12_582_912.0).to_bits() as i16
}

/// The weights for one rule set, in the form that the search reads.
pub struct Network {
    /// By line pattern, and then by class of the points a knight's move away.
    pub rows: Vec<Views>,
    pub line_patterns: usize,
    pub point_bias: Views,
    /// By colour.
    pub sides: [Side; 2],
}

/// The layers that one side uses when it is to move.
pub struct Side {
    pub weights: Arc<Weights>,
    pub hidden: [Views; HIDDEN],
    /// For the last move and the one before, by distance class.
    pub distances: [[Logit; WIDTH]; 2],
}

impl Side {
    fn new(color: Color, weights: &Arc<Weights>) -> Self {
        let pairs = |first: usize| weights.0[first..].as_chunks::<2>().0;
        let hidden = std::array::from_fn(|unit| {
            Views::quantised(color, &pairs(layout::HIDDEN_LAYER)[unit], FILE_SCALE)
        });
        let logit = |weight: f32| (weight * LOGIT_UNIT as f32) as Logit;
        let distances = pairs(layout::DISTANCE)[0].map(|row| row.map(logit));
        Self { weights: Arc::clone(weights), hidden, distances }
    }
}

impl Model {
    /// The model that the engine plays with.
    pub fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Model> = LazyLock::new(|| {
            Model::from_bytes(data_file!("gomoku.weights"))
                .expect("a test reads the embedded weights")
        });
        &EMBEDDED
    }

    /// A model of these nets, numbered as by [`net_of`]. Their weights are rounded.
    pub fn new(nets: [Weights; NETS]) -> Self {
        let weights = nets.iter().flat_map(|net| net.0.as_flattened());
        let numbers = weights.map(|weight| ((weight * FILE_SCALE).round() as i16).to_le_bytes());
        let (low, high): (Vec<u8>, Vec<u8>) = numbers.map(<(u8, u8)>::from).unzip();
        Self { bytes: [low, high].concat(), networks: Default::default() }
    }

    /// The model's nets.
    pub fn nets(&self) -> [Weights; NETS] {
        std::array::from_fn(|number| self.net(number))
    }

    fn net(&self, number: usize) -> Weights {
        let (mut net, first) = (Weights::zero(), number * NET_NUMBERS);
        let numbers = self.bytes[first..].iter().zip(&self.bytes[NUMBERS + first..]);
        for (weight, (&low, &high)) in net.0.as_flattened_mut().iter_mut().zip(numbers) {
            *weight = f32::from(i16::from_le_bytes([low, high])) / FILE_SCALE;
        }
        net
    }

    /// Reads a file.
    pub fn from_bytes(file: &[u8]) -> Result<Self, ModelError> {
        let packed = file.strip_prefix(MAGIC).ok_or(ModelError)?;
        let mut bytes = vec![0; 2 * NUMBERS];
        match decompress_slice_iter_to_slice(&mut bytes, once(packed), true, false) {
            Ok(length) if length == bytes.len() => Ok(Self { bytes, networks: Default::default() }),
            _ => Err(ModelError),
        }
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, &compress_to_vec_zlib(&self.bytes, 6)].concat()
    }

    pub(in crate::gomoku) fn network(&self, rules: RuleSet) -> &Network {
        self.networks[index_of(rules)].get_or_init(|| {
            let [black, white] = Color::BOTH.map(|color| net_of(rules, color));
            let first = Arc::new(self.net(black));
            let second = if white == black { Arc::clone(&first) } else { self.net(white).into() };
            let nets = [&first, &second];
            let views = |rows| Views::quantised(Color::Black, &rows, FEATURE_SCALE);
            let [black, white] = Color::BOTH.map(|color| pattern_rows(rules, color));
            let rows = black.iter().zip(&white).map(|(black, white)| {
                views([nets[0].pattern_row(black), nets[1].pattern_row(white)])
            });
            Network {
                rows: rows.collect(),
                line_patterns: Patterns::of(rules).descriptions.len(),
                point_bias: views(nets.map(|net| net.0[layout::POINT_BIAS])),
                sides: Color::BOTH.map(|color| Side::new(color, nets[color.index()])),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_keeps_the_sign_of_a_weight_beyond_the_range() {
        assert_eq!([-1e5, -1.6, 2.4, 32_768.0].map(rounded), [i16::MIN, -2, 2, i16::MAX]);
    }
}
