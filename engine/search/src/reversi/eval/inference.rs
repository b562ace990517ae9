//! Runs the network in integers, so that every platform gets the same score.
//!
//! Vectors are passed by value, in short arrays. The compiler then keeps them in registers.

use std::array::from_fn;

use heibai_rules::reversi::Kernel;

use super::network::{CHANNELS, DENSE_SCALE, HIDDEN, Network, ROW_SCALE, WIDTH};
use super::network_inputs::{HEADS, Inputs, PATTERNS, ROTATIONS};
use crate::reversi::score::{DISC, Score};

type Block = [i16; CHANNELS];

/// The sum of products with the first layer that stands for one step of a score.
const PER_SCORE: i32 = ROW_SCALE * DENSE_SCALE / DISC;

impl Network {
    /// What to add to the linear score.
    #[inline(always)]
    pub fn correction<K: Kernel>(&self, kernel: K, inputs: &Inputs) -> Score {
        let (first, head) = (self.first_layer(inputs), &self.heads[inputs.head % HEADS]);
        let pooled = add(add(first[0], first[1]), add(first[2], first[3]));
        let mut layer = [0; WIDTH];
        layer.as_chunks_mut().0.copy_from_slice(&first);
        let mut sums = [0; HIDDEN];
        for (sums, rows) in sums.as_chunks_mut().0.iter_mut().zip(head.hidden.as_chunks::<8>().0) {
            *sums = kernel.dot_products::<false, WIDTH>(rows.each_ref(), &layer);
        }
        let hidden: [i16; HIDDEN] = from_fn(
            #[inline(always)]
            |unit| {
                let sum = sums[unit].wrapping_add(i32::from(head.bias[unit]) * ROW_SCALE);
                (sum >> PER_SCORE.ilog2()).clamp(0, i16::MAX.into()) as i16
            },
        );
        dot(&hidden, &head.output) / DENSE_SCALE
            + dot(&pooled, &head.direct) / PER_SCORE
            + Score::from(head.offset) / (DENSE_SCALE / DISC)
    }

    #[inline(always)]
    fn first_layer(&self, inputs: &Inputs) -> [Block; ROTATIONS] {
        let mut context = [0; CHANNELS];
        for index in inputs.contexts {
            context = add(context, self.contexts[index]);
        }
        let context = from_fn(|channel| context[channel] >> (DENSE_SCALE / ROW_SCALE).ilog2());
        let mut blocks = [context; ROTATIONS];
        // Turning all blocks after each rotation puts its share in place by the end.
        for rows in &inputs.rows {
            let (low, high) = self.sum_of_rows(rows);
            let widened = |bytes: &[i8]| from_fn(|channel| i16::from(bytes[channel]));
            blocks = [
                add(blocks[1], widened(&low[CHANNELS..])),
                add(blocks[2], widened(&high[..CHANNELS])),
                add(blocks[3], widened(&high[CHANNELS..])),
                add(blocks[0], widened(&low[..CHANNELS])),
            ];
        }
        [relu(blocks[0]), relu(blocks[1]), relu(blocks[2]), relu(blocks[3])]
    }

    /// One rotation's sum hardly ever leaves a byte, and bytes add twice as fast.
    #[inline(always)]
    fn sum_of_rows(&self, rows: &[usize; PATTERNS]) -> ([i8; 32], [i8; 32]) {
        let (mut low, mut high) = ([0_i8; 32], [0_i8; 32]);
        for &row in rows {
            let row = &self.rows[row].0;
            low = from_fn(|i| low[i].saturating_add(row[i]));
            high = from_fn(|i| high[i].saturating_add(row[32 + i]));
        }
        (low, high)
    }
}

#[inline(always)]
fn add(left: Block, right: Block) -> Block {
    from_fn(|channel| left[channel].wrapping_add(right[channel]))
}

#[inline(always)]
fn relu(block: Block) -> Block {
    from_fn(|channel| block[channel].max(0))
}

#[inline(always)]
fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
    let mut sum = 0_i32;
    for i in 0..N {
        sum = sum.wrapping_add(i32::from(left[i]) * i32::from(right[i]));
    }
    sum
}
