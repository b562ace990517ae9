//! The forward pass against its slow twin, which follows the format's definition.

use fastrand::Rng;
use heibai_rules::CodePath;

use super::{Outputs, Packed, Pass};
use crate::input::{GLOBALS, PLANES};
use crate::model::{self, Conv, Middle, Model, Norm, Pooling, Stack, sample};

/// Indexed by point and channel.
type Tensor = Vec<Vec<f32>>;

fn convolve(conv: &Conv, input: &Tensor) -> Tensor {
    let (size, reach) = (input.len().isqrt(), conv.kernel / 2);
    let mut output = vec![vec![0.0; conv.outputs]; input.len()];
    for (point, sums) in output.iter_mut().enumerate() {
        for tap in 0..conv.kernel.pow(2) {
            let row = (point / size + tap / conv.kernel).wrapping_sub(reach);
            let column = (point % size + tap % conv.kernel).wrapping_sub(reach);
            if row >= size || column >= size {
                continue;
            }
            for (channel, x) in input[row * size + column].iter().enumerate() {
                let weights = &conv.weights[(tap * conv.inputs + channel) * conv.outputs..];
                sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += x * weight);
            }
        }
    }
    output
}

fn normalise(norm: &Norm, input: &Tensor) -> Tensor {
    let one = |(c, x): (usize, &f32)| norm.activation.apply(x * norm.scale[c] + norm.bias[c]);
    input.iter().map(|point| point.iter().enumerate().map(one).collect()).collect()
}

fn plus(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

fn with_bias(input: &Tensor, bias: &[f32]) -> Tensor {
    input.iter().map(|point| plus(point, bias)).collect()
}

/// Three numbers a channel, of which the third differs between the value head and the others.
fn pool(input: &Tensor, is_value_head: bool) -> Vec<f32> {
    let side = (input.len() as f32).sqrt() - 14.0;
    let channel = |c: usize| input.iter().map(move |point| point[c]);
    let mean = |c| channel(c).sum::<f32>() / input.len() as f32;
    let third = |c| match is_value_head {
        true => mean(c) * (side * side / 100.0 - 0.1),
        false => channel(c).fold(-1.0, f32::max),
    };
    let all = || 0..input[0].len();
    all().map(mean).chain(all().map(|c| mean(c) * side / 10.0)).chain(all().map(third)).collect()
}

fn pooled(pooling: &Pooling<Conv>, input: &Tensor) -> Vec<f32> {
    pool(&normalise(&pooling.norm, &convolve(&pooling.conv, input)), false)
}

fn run_stack(stack: &Stack<Conv>, mut sum: Tensor) -> Tensor {
    for block in &stack.blocks {
        let input = normalise(&block.norm, &sum);
        let first = convolve(&block.first, &input);
        let inner = match &block.middle {
            Middle::Ordinary(norm) => normalise(norm, &first),
            Middle::Pooling(pooling, norm) => normalise(
                norm,
                &with_bias(&first, &pooling.to_bias.apply(&pooled(pooling, &input))),
            ),
            Middle::NestedBottleneck(stack) => run_stack(stack, first),
        };
        sum = sum.iter().zip(convolve(&block.second, &inner)).map(|(a, b)| plus(a, &b)).collect();
    }
    normalise(&stack.last, &sum)
}

fn run_slowly(model: &Model, planes: &[u32], globals: &[f32]) -> Outputs {
    let bits = |word: &u32| (0..PLANES).map(|plane| (word >> plane & 1) as f32).collect();
    let input = convolve(&model.input_conv, &planes.iter().map(bits).collect());
    let trunk = run_stack(&model.trunk, with_bias(&input, &model.input_globals.apply(globals)));
    let first_channel = |tensor: Tensor| tensor.iter().map(|point| point[0]).collect();

    let (policy, value) = (&model.policy, &model.value);
    let pooled = pooled(&policy.pooling, &trunk);
    let biased =
        with_bias(&convolve(&policy.first, &trunk), &policy.pooling.to_bias.apply(&pooled));
    let value_planes = normalise(&value.norm, &convolve(&value.conv, &trunk));
    let hidden = value.hidden.apply(&pool(&value_planes, true));
    Outputs {
        policy: first_channel(convolve(&policy.second, &normalise(&policy.norm, &biased))),
        pass: policy.pass.iter().fold(pooled, |input, layer| layer.apply(&input))[0],
        outcome: value.outcome.apply(&hidden),
        score: value.score.apply(&hidden),
        ownership: first_channel(convolve(&value.ownership, &value_planes)),
    }
}

fn flat(outputs: Outputs) -> Vec<f32> {
    [outputs.policy, vec![outputs.pass], outputs.outcome, outputs.score, outputs.ownership].concat()
}

#[test]
fn every_path_equals_the_plain_sums_on_every_board() {
    let mut rng = Rng::with_seed(1);
    for version in [8, 11, 15] {
        let read = || model::read(&sample::file(version, true, version as u64)[..]).unwrap();
        let (plain, packed) = (read(), Packed::new(read()).unwrap());
        let mut passes: Vec<_> = CodePath::ALL.iter().map(|&it| Pass::new(&packed, it)).collect();
        for size in (2..=19).chain([9, 9]) {
            let sparse = |_| rng.u32(..1 << PLANES) & rng.u32(..) & rng.u32(..);
            let planes: Vec<_> = (0..size * size).map(sparse).collect();
            let globals = [(); GLOBALS].map(|()| rng.f32());
            let expected = flat(run_slowly(&plain, &planes, &globals));
            for pass in &mut passes {
                let found = flat(pass.run(size, &planes, &globals, &|| false).unwrap());
                assert_eq!(found.len(), expected.len());
                for (found, expected) in found.iter().zip(&expected) {
                    let tolerance = 3e-4 * expected.abs().max(1.0);
                    assert!((found - expected).abs() < tolerance, "{size}: {found} {expected}");
                }
            }
        }
    }
}

#[test]
fn an_interrupted_pass_leaves_the_next_one_right() {
    let packed = Packed::new(model::read(&sample::file(15, true, 1)[..]).unwrap()).unwrap();
    let (mut pass, asked) = (Pass::new(&packed, CodePath::detect()), std::cell::Cell::new(0));
    let mut run = |stop: &dyn Fn() -> bool| pass.run(5, &[1; 25], &[0.5; GLOBALS], stop).map(flat);
    let expected = run(&|| false).unwrap();
    assert!(run(&|| asked.replace(asked.get() + 1) == 3).is_err());
    assert_eq!(run(&|| false).unwrap(), expected);
}
