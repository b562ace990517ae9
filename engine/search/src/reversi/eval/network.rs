//! A small network, which predicts what the linear patterns miss.
//!
//! Its first layer is a sum of table rows, one for each instance of each pattern. A row has a block
//! of channels for each rotation, and a turned instance adds its blocks in a turned order. So the
//! layer knows where each instance lies, though all four share one table. ReLU follows, and then a
//! hidden layer with ReLU. The output is linear in both.
//!
//! The file is [`MAGIC`], the error model's coefficients as little-endian `f32`, the rows as `i8`,
//! and the other weights as little-endian `i16`. Unpacking it would delay the first move, so it is
//! not compressed.

use std::iter::once;

use super::ModelError;
use super::network_inputs::{CONTEXTS, HEADS, ROTATIONS, ROWS};
use crate::reversi::probcut::ErrorModel;

/// The last byte is the format's version.
const MAGIC: &[u8] = b"heibai reversi network\n\x01";

/// The channels in a block.
pub const CHANNELS: usize = 16;
/// The width of the first layer.
pub const WIDTH: usize = ROTATIONS * CHANNELS;
/// The width of the hidden layer.
pub const HIDDEN: usize = 16;

/// With fewer empty squares the network is not used, as solving is cheap.
pub const NETWORK_EMPTIES: u32 = 8;

/// The integers that stand for 1 in a row, and in any other weight.
pub(super) const ROW_SCALE: i32 = 64;
pub(super) const DENSE_SCALE: i32 = 256;

/// What one instance of a pattern adds to the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T>(pub [T; WIDTH]);

/// The layers after the first.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Head<T> {
    /// From the first layer to the hidden one.
    pub hidden: [[T; WIDTH]; HIDDEN],
    /// Of the hidden layer.
    pub bias: [T; HIDDEN],
    /// From the hidden layer to the output, in discs.
    pub output: [T; HIDDEN],
    /// From each block of the first layer to the output.
    pub direct: [T; CHANNELS],
    /// The output's bias.
    pub offset: T,
}

/// The weights: in rows of type `R`, and elsewhere of type `T`.
pub struct Weights<R, T> {
    /// The tables of all patterns.
    pub rows: Box<[Row<R>; ROWS]>,
    /// What a context adds to each block.
    pub contexts: Box<[[T; CHANNELS]; CONTEXTS]>,
    /// One for each stage of the game.
    pub heads: Box<[Head<T>; HEADS]>,
}

/// The weights as training sees them.
pub type FloatNetwork = Weights<f32, f32>;

/// The weights as the search sees them.
pub type Network = Weights<i8, i16>;

impl<R: Copy + Default, T: Copy + Default> Weights<R, T> {
    /// All zero.
    pub fn zero() -> Self {
        let zero = T::default();
        let head = Head {
            hidden: [[zero; WIDTH]; HIDDEN],
            bias: [zero; HIDDEN],
            output: [zero; HIDDEN],
            direct: [zero; CHANNELS],
            offset: zero,
        };
        Self {
            rows: filled(Row([R::default(); WIDTH])),
            contexts: filled([zero; CHANNELS]),
            heads: filled(head),
        }
    }

    /// The weights in rows and the others, in the order of the file.
    pub fn values(&mut self) -> (impl Iterator<Item = &mut R>, impl Iterator<Item = &mut T>) {
        let heads = self.heads.iter_mut().flat_map(|head| {
            let Head { hidden, bias, output, direct, offset } = head;
            let vectors = [hidden.as_flattened_mut(), bias, output, direct];
            vectors.into_iter().flatten().chain(once(offset))
        });
        let rows = self.rows.iter_mut().flat_map(|row| &mut row.0);
        (rows, self.contexts.as_flattened_mut().iter_mut().chain(heads))
    }

    fn converted<S: Copy + Default, U: Copy + Default>(
        &self,
        in_row: impl Fn(R) -> S,
        other: impl Fn(T) -> U,
    ) -> Weights<S, U> {
        let mut new = Weights::zero();
        for (new, old) in new.rows.iter_mut().zip(self.rows.iter()) {
            new.0 = old.0.map(&in_row);
        }
        *new.contexts = self.contexts.map(|context| context.map(&other));
        for (new, old) in new.heads.iter_mut().zip(self.heads.iter()) {
            *new = Head {
                hidden: old.hidden.map(|unit| unit.map(&other)),
                bias: old.bias.map(&other),
                output: old.output.map(&other),
                direct: old.direct.map(&other),
                offset: other(old.offset),
            };
        }
        new
    }
}

fn filled<T: Clone, const N: usize>(value: T) -> Box<[T; N]> {
    vec![value; N].try_into().unwrap_or_else(|_| unreachable!("the length is the array's"))
}

impl FloatNetwork {
    /// The nearest integer weights.
    pub fn quantised(&self) -> Network {
        let scaled = |weight: f32, scale: i32| (weight * scale as f32).round_ties_even();
        self.converted(|w| scaled(w, ROW_SCALE) as i8, |w| scaled(w, DENSE_SCALE) as i16)
    }
}

impl Network {
    /// The same weights, for further training.
    pub fn to_floats(&self) -> FloatNetwork {
        self.converted(|w| f32::from(w) / ROW_SCALE as f32, |w| f32::from(w) / DENSE_SCALE as f32)
    }

    /// The file, with ProbCut's error model for the evaluation that uses these weights.
    pub fn into_bytes(mut self, errors: &ErrorModel) -> Vec<u8> {
        let mut file = [MAGIC, &errors.to_bytes()].concat();
        let (in_rows, others) = self.values();
        file.extend(in_rows.map(|weight| *weight as u8));
        file.extend(others.flat_map(|weight| weight.to_le_bytes()));
        file
    }

    /// Reads a file.
    pub fn from_bytes(file: &[u8]) -> Result<(Self, ErrorModel), ModelError> {
        let after_magic = file.strip_prefix(MAGIC).ok_or(ModelError)?;
        let (errors, weights) = after_magic.split_first_chunk().ok_or(ModelError)?;
        let (in_rows, others) = weights.split_at_checked(ROWS * WIDTH).ok_or(ModelError)?;
        let mut network = Self::zero();
        if others.len() != network.values().1.count() * size_of::<i16>() {
            return Err(ModelError);
        }
        for (row, bytes) in network.rows.iter_mut().zip(in_rows.as_chunks().0) {
            row.0 = bytes.map(u8::cast_signed);
        }
        for (weight, &bytes) in network.values().1.zip(others.as_chunks().0) {
            *weight = i16::from_le_bytes(bytes);
        }
        Ok((network, ErrorModel::from_bytes(errors)))
    }
}
