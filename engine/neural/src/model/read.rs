//! Reads the layers of a network in the order of its file, and checks that they fit together.

use std::io::BufRead;
use std::ops::RangeInclusive;

use super::tokens::Tokens;
use super::{
    Activation, Block, Conv, Linear, Middle, Model, Multipliers, Norm, PolicyHead, Pooling, Stack,
    ValueHead,
};
use crate::NetworkError::{self, Unsupported};
use crate::input::{GLOBALS, PLANES};

type Result<T> = std::result::Result<T, NetworkError>;

const VERSIONS: RangeInclusive<usize> = 8..=15;
/// Transformers came with this version.
const FIRST_TRANSFORMER_VERSION: usize = 17;
const MOST_CHANNELS: usize = 1 << 14;
const MOST_BLOCKS: usize = 1000;
const DEEPEST_NESTING: usize = 4;
const LARGEST_INPUT_KERNEL: usize = 9;

/// Files before version 13 do not state them.
const OLD_MULTIPLIERS: Multipliers = Multipliers {
    score_mean: 20.0,
    score_deviation: 20.0,
    lead: 20.0,
    variance_time: 40.0,
    value_error: 0.25,
    score_error: 30.0,
};

pub fn read(source: impl BufRead) -> Result<Model> {
    let mut tokens = Tokens::new(source);
    let (name, version) = read_identity(&mut tokens)?;
    let mut reader = Reader { tokens, version };
    let model = reader.model(name)?;
    reader.tokens.finish()?;
    Ok(model)
}

fn read_identity(tokens: &mut Tokens<impl BufRead>) -> Result<(String, usize)> {
    let foreign = |error| match error {
        NetworkError::Damaged { .. } => NetworkError::UnknownFormat,
        other => other,
    };
    let (name, second) = (tokens.word().map_err(foreign)?, tokens.word().map_err(foreign)?);
    // Leela Zero's files are a version number, and then weights.
    if matches!(&*name, "1" | "2") && second.parse::<f32>().is_ok() {
        return Err(NetworkError::LeelaZero);
    }
    match second.parse().map_err(|_| NetworkError::UnknownFormat)? {
        version if VERSIONS.contains(&version) => Ok((name, version)),
        FIRST_TRANSFORMER_VERSION.. if has_attention(tokens) => Err(NetworkError::Transformer),
        version => Err(NetworkError::Version(version)),
    }
}

/// Looks for the keyword of an attention block in a file whose layout is unknown.
fn has_attention(tokens: &mut Tokens<impl BufRead>) -> bool {
    const WORDS_TO_TRY: usize = 200_000;
    let words = std::iter::repeat_with(|| tokens.word()).take(WORDS_TO_TRY);
    words
        .take_while(|word| matches!(word, Ok(_) | Err(NetworkError::Damaged { .. })))
        .any(|word| word.is_ok_and(|word| word.starts_with("transformer_")))
}

struct Reader<R> {
    tokens: Tokens<R>,
    version: usize,
}

impl<R: BufRead> Reader<R> {
    fn model(&mut self, name: String) -> Result<Model> {
        self.expect("input planes", PLANES)?;
        self.expect("global inputs", GLOBALS)?;
        let multipliers = if self.version >= 13 { self.multipliers()? } else { OLD_MULTIPLIERS };
        if self.version >= 15 {
            self.unset_options(1, "a player's rank as input, as the human-like networks do")?;
            self.unset_options(7, "an option of a later KataGo")?;
        }

        self.tokens.begin_layer()?;
        let blocks = self.count("blocks", MOST_BLOCKS)?;
        // The widths of the trunk and of its blocks, which each layer states again.
        for _ in 0..5 {
            self.tokens.number::<i64>()?;
        }
        if self.version >= 15 {
            self.unset_options(6, "a trunk of a later KataGo")?;
        }
        let input_conv = self.conv_up_to(LARGEST_INPUT_KERNEL, PLANES, None)?;
        let width = input_conv.outputs;
        Ok(Model {
            name,
            version: self.version,
            multipliers,
            input_conv,
            input_globals: self.matrix(GLOBALS, Some(width))?,
            trunk: self.stack(blocks, width, 0)?,
            policy: self.policy_head(width)?,
            value: self.value_head(width)?,
        })
    }

    fn multipliers(&mut self) -> Result<Multipliers> {
        let stated = self.tokens.floats(7)?;
        let [_, score_mean, score_deviation, lead, variance_time, value_error, score_error] =
            std::array::from_fn(|index| stated[index]);
        Ok(Multipliers {
            score_mean,
            score_deviation,
            lead,
            variance_time,
            value_error,
            score_error,
        })
    }

    fn stack(&mut self, blocks: usize, width: usize, nesting: usize) -> Result<Stack<Conv>> {
        let blocks = (0..blocks).map(|_| self.block(width, nesting)).collect::<Result<_>>()?;
        Ok(Stack { blocks, last: self.norm(width)? })
    }

    fn block(&mut self, width: usize, nesting: usize) -> Result<Block<Conv>> {
        let kind = self.tokens.word()?;
        self.tokens.begin_layer()?;
        let nested_blocks = match &*kind {
            "ordinary_block" | "gpool_block" => None,
            "nested_bottleneck_block" if nesting < DEEPEST_NESTING => {
                Some(self.count("blocks", MOST_BLOCKS)?)
            }
            kind if kind.starts_with("transformer_") => return Err(NetworkError::Transformer),
            kind => return Err(self.tokens.damaged(format!("unexpected block \"{kind}\""))),
        };
        let (norm, first) = (self.norm(width)?, self.conv(width, None)?);
        let inner = first.outputs;
        let middle = match nested_blocks {
            Some(blocks) => Middle::NestedBottleneck(self.stack(blocks, inner, nesting + 1)?),
            None if kind == "gpool_block" => {
                Middle::Pooling(self.pooling(width, inner)?, self.norm(inner)?)
            }
            None => Middle::Ordinary(self.norm(inner)?),
        };
        Ok(Block { norm, first, middle, second: self.conv(inner, Some(width))? })
    }

    fn pooling(&mut self, inputs: usize, outputs: usize) -> Result<Pooling<Conv>> {
        let conv = self.conv(inputs, None)?;
        let norm = self.norm(conv.outputs)?;
        Ok(Pooling { norm, to_bias: self.matrix(3 * conv.outputs, Some(outputs))?, conv })
    }

    fn policy_head(&mut self, width: usize) -> Result<PolicyHead<Conv>> {
        self.tokens.begin_layer()?;
        // From version 12, an optimistic policy follows the ordinary one.
        let policies = Some(if self.version >= 12 { 2 } else { 1 });
        let first = self.conv(width, None)?;
        let pooling = self.pooling(width, first.outputs)?;
        let (norm, second) = (self.norm(first.outputs)?, self.conv(first.outputs, policies)?);
        let pooled = 3 * pooling.conv.outputs;
        let pass = if self.version >= 15 {
            let hidden = self.hidden_layer(pooled)?;
            let last = self.matrix(hidden.outputs(), policies)?;
            vec![hidden, last]
        } else {
            vec![self.matrix(pooled, policies)?]
        };
        Ok(PolicyHead { first, pooling, norm, second, pass })
    }

    fn value_head(&mut self, width: usize) -> Result<ValueHead<Conv>> {
        self.tokens.begin_layer()?;
        let conv = self.conv(width, None)?;
        let (norm, hidden) = (self.norm(conv.outputs)?, self.hidden_layer(3 * conv.outputs)?);
        let scores = if self.version >= 9 { 6 } else { 4 };
        Ok(ValueHead {
            outcome: self.matrix_with_bias(hidden.outputs(), Some(3))?,
            score: self.matrix_with_bias(hidden.outputs(), Some(scores))?,
            ownership: self.conv(conv.outputs, Some(1))?,
            conv,
            norm,
            hidden,
        })
    }

    fn conv(&mut self, inputs: usize, outputs: Option<usize>) -> Result<Conv> {
        self.conv_up_to(3, inputs, outputs)
    }

    fn conv_up_to(&mut self, largest: usize, inputs: usize, wanted: Option<usize>) -> Result<Conv> {
        self.tokens.begin_layer()?;
        let (kernel, columns): (usize, usize) = (self.tokens.number()?, self.tokens.number()?);
        if kernel != columns || kernel > largest || kernel.is_multiple_of(2) {
            return Err(Unsupported(format!("a {kernel}x{columns} convolution")));
        }
        let outputs = self.shape(inputs, wanted)?;
        if [self.tokens.number::<usize>()?, self.tokens.number()?] != [1, 1] {
            return Err(Unsupported("a dilated convolution".into()));
        }
        let weights = self.tokens.floats((inputs * outputs).saturating_mul(kernel * kernel))?;
        Ok(Conv { kernel, inputs, outputs, weights })
    }

    fn norm(&mut self, channels: usize) -> Result<Norm> {
        self.tokens.begin_layer()?;
        self.expect("channels", channels)?;
        let epsilon: f32 = self.tokens.number()?;
        let (has_scale, has_bias): (u8, u8) = (self.tokens.number()?, self.tokens.number()?);
        let mut array = |is_stated: bool, otherwise: f32| match is_stated {
            true => self.tokens.floats(channels),
            false => Ok(vec![otherwise; channels]),
        };
        let (mean, variance) = (array(true, 0.0)?, array(true, 1.0)?);
        let (mut scale, mut bias) = (array(has_scale != 0, 1.0)?, array(has_bias != 0, 0.0)?);
        for channel in 0..channels {
            scale[channel] /= (variance[channel] + epsilon).sqrt();
            bias[channel] -= scale[channel] * mean[channel];
        }
        if !scale.iter().chain(&bias).all(|number| number.is_finite()) {
            return Err(self.tokens.damaged("a variance is not positive"));
        }
        Ok(Norm { scale, bias, activation: self.activation()? })
    }

    fn activation(&mut self) -> Result<Activation> {
        self.tokens.begin_layer()?;
        if self.version < 11 {
            return Ok(Activation::Relu);
        }
        match &*self.tokens.word()? {
            "ACTIVATION_IDENTITY" => Ok(Activation::Identity),
            "ACTIVATION_RELU" => Ok(Activation::Relu),
            "ACTIVATION_MISH" => Ok(Activation::Mish),
            other => Err(Unsupported(format!("the activation {other}"))),
        }
    }

    fn matrix(&mut self, inputs: usize, outputs: Option<usize>) -> Result<Linear> {
        self.tokens.begin_layer()?;
        let outputs = self.shape(inputs, outputs)?;
        let weights = self.tokens.floats(inputs * outputs)?;
        Ok(Linear { weights, bias: vec![0.0; outputs], activation: Activation::Identity })
    }

    fn matrix_with_bias(&mut self, inputs: usize, outputs: Option<usize>) -> Result<Linear> {
        let matrix = self.matrix(inputs, outputs)?;
        self.tokens.begin_layer()?;
        self.expect("channels", matrix.outputs())?;
        Ok(Linear { bias: self.tokens.floats(matrix.outputs())?, ..matrix })
    }

    fn hidden_layer(&mut self, inputs: usize) -> Result<Linear> {
        let linear = self.matrix_with_bias(inputs, None)?;
        Ok(Linear { activation: self.activation()?, ..linear })
    }

    /// Reads a layer's numbers of inputs and outputs, and returns the second.
    fn shape(&mut self, inputs: usize, outputs: Option<usize>) -> Result<usize> {
        self.expect("inputs", inputs)?;
        match outputs {
            Some(outputs) => self.expect("outputs", outputs).map(|()| outputs),
            None => self.count("outputs", MOST_CHANNELS),
        }
    }

    fn expect(&mut self, what: &str, wanted: usize) -> Result<()> {
        match self.tokens.number::<usize>()? {
            stated if stated == wanted => Ok(()),
            stated => Err(self.tokens.damaged(format!("{stated} {what}, expected {wanted}"))),
        }
    }

    fn count(&mut self, what: &str, most: usize) -> Result<usize> {
        match self.tokens.number()? {
            0 => Err(self.tokens.damaged(format!("no {what}"))),
            count if count > most => Err(NetworkError::TooLarge),
            count => Ok(count),
        }
    }

    /// Reads fields that are zero in every network that can be run.
    fn unset_options(&mut self, fields: usize, what: &str) -> Result<()> {
        for _ in 0..fields {
            if self.tokens.number::<i64>()? != 0 {
                return Err(Unsupported(what.into()));
            }
        }
        Ok(())
    }
}
