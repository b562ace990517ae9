//! A network's layers as its file gives them.
//!
//! The types are generic over the convolution, so that the forward pass keeps the same structure
//! with packed weights in place of [`Conv`].

mod read;
#[cfg(test)]
pub mod sample;
#[cfg(test)]
mod tests;
mod tokens;

pub use read::read;
pub use tokens::LARGEST_FILE;

pub struct Model<C = Conv> {
    pub name: String,
    pub version: usize,
    pub multipliers: Multipliers,
    /// From the planes. Its input is sparse, so it is never a `C`.
    pub input_conv: Conv,
    pub input_globals: Linear,
    pub trunk: Stack<C>,
    pub policy: PolicyHead<C>,
    pub value: ValueHead<C>,
}

/// What turns the score head's outputs into their units.
#[derive(Clone, Copy)]
pub struct Multipliers {
    pub score_mean: f32,
    pub score_deviation: f32,
    pub lead: f32,
    pub variance_time: f32,
    pub value_error: f32,
    pub score_error: f32,
}

/// Residual blocks, and the normalisation of their sum.
pub struct Stack<C> {
    pub blocks: Vec<Block<C>>,
    pub last: Norm,
}

/// Adds `second(middle(first(norm(x))))` to its input `x`.
pub struct Block<C> {
    pub norm: Norm,
    pub first: C,
    pub middle: Middle<C>,
    pub second: C,
}

pub enum Middle<C> {
    Ordinary(Norm),
    /// The pooled bias is computed from the same input as `first`, and added before the norm.
    Pooling(Pooling<C>, Norm),
    NestedBottleneck(Stack<C>),
}

/// Pools a convolution over the board, and turns the result into a bias for each channel.
pub struct Pooling<C> {
    pub conv: C,
    pub norm: Norm,
    pub to_bias: Linear,
}

pub struct PolicyHead<C> {
    pub first: C,
    pub pooling: Pooling<C>,
    pub norm: Norm,
    pub second: C,
    /// From the pooled values to the logit of the pass.
    pub pass: Vec<Linear>,
}

pub struct ValueHead<C> {
    pub conv: C,
    pub norm: Norm,
    pub hidden: Linear,
    pub outcome: Linear,
    pub score: Linear,
    pub ownership: C,
}

pub struct Conv {
    /// The side of the square kernel, which is odd.
    pub kernel: usize,
    pub inputs: usize,
    pub outputs: usize,
    /// Indexed by kernel row, kernel column, input and output.
    pub weights: Vec<f32>,
}

/// Batch normalisation, reduced to `activation(scale * x + bias)` for each channel.
pub struct Norm {
    pub scale: Vec<f32>,
    pub bias: Vec<f32>,
    pub activation: Activation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Relu,
    Mish,
}

/// A fully connected layer.
pub struct Linear {
    /// Indexed by input and output.
    pub weights: Vec<f32>,
    pub bias: Vec<f32>,
    pub activation: Activation,
}

impl Activation {
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Self::Identity => x,
            Self::Relu => x.max(0.0),
            Self::Mish => x * softplus(x).tanh(),
        }
    }
}

pub fn softplus(x: f32) -> f32 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
}

impl Linear {
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut sums = self.bias.clone();
        for (x, row) in input.iter().zip(self.weights.chunks_exact(self.outputs())) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += x * weight);
        }
        sums.iter_mut().for_each(|sum| *sum = self.activation.apply(*sum));
        sums
    }
}

impl<C> Model<C> {
    /// Replaces each convolution, in the order in which the forward pass runs them.
    pub fn map<D>(self, f: &mut impl FnMut(C) -> D) -> Model<D> {
        let Self { name, version, multipliers, input_conv, input_globals, trunk, policy, value } =
            self;
        let trunk = trunk.map(f);
        let policy = PolicyHead {
            pooling: policy.pooling.map(f),
            first: f(policy.first),
            norm: policy.norm,
            second: f(policy.second),
            pass: policy.pass,
        };
        let ValueHead { conv, norm, hidden, outcome, score, ownership } = value;
        let (conv, ownership) = (f(conv), f(ownership));
        let value = ValueHead { conv, norm, hidden, outcome, score, ownership };
        Model { name, version, multipliers, input_conv, input_globals, trunk, policy, value }
    }
}

impl<C> Stack<C> {
    fn map<D>(self, f: &mut impl FnMut(C) -> D) -> Stack<D> {
        let block = |Block { norm, first, middle, second }| {
            let (first, middle) = match middle {
                Middle::Ordinary(norm) => (f(first), Middle::Ordinary(norm)),
                Middle::NestedBottleneck(stack) => {
                    (f(first), Middle::NestedBottleneck(stack.map(f)))
                }
                Middle::Pooling(pooling, norm) => {
                    let pooling = pooling.map(f);
                    (f(first), Middle::Pooling(pooling, norm))
                }
            };
            Block { norm, first, middle, second: f(second) }
        };
        Stack { blocks: self.blocks.into_iter().map(block).collect(), last: self.last }
    }

    /// The norm that comes before the block with this index, or after the last block.
    pub fn norm_before(&self, index: usize) -> &Norm {
        self.blocks.get(index).map_or(&self.last, |block| &block.norm)
    }
}

impl<C> Pooling<C> {
    fn map<D>(self, f: &mut impl FnMut(C) -> D) -> Pooling<D> {
        Pooling { conv: f(self.conv), norm: self.norm, to_bias: self.to_bias }
    }
}
