//! What happens to a convolution's sums while they are still in registers: the residual is added,
//! and the next layer's normalisation and activation are applied.

use std::f32::consts::{LN_2, LOG2_E};

use super::planes::Planes;
use super::simd::{Lanes, Simd};
use crate::model::{Activation, Norm};

/// The running sum of a stack of residual blocks.
pub enum Residual<'a> {
    None,
    /// The convolution starts the sum.
    Start(&'a mut Planes),
    Add(&'a mut Planes),
}

pub struct Output<'a> {
    pub residual: Residual<'a>,
    /// Takes the activated values. It has the shape of the residual.
    pub activated: &'a mut Planes,
    /// The scale and the bias of each vector of channels.
    affine: Vec<[Lanes; 2]>,
    activation: Activation,
}

impl<'a> Output<'a> {
    /// Without a norm, `activated` takes the plain sums.
    pub fn new(residual: Residual<'a>, norm: Option<&Norm>, activated: &'a mut Planes) -> Self {
        let mut affine = vec![[Lanes([1.0; _]), Lanes::default()]; activated.width];
        for (part, values) in norm.iter().flat_map(|it| [&it.scale, &it.bias]).enumerate() {
            let lanes = affine.iter_mut().flat_map(|vector| &mut vector[part].0);
            lanes.zip(values).for_each(|(lane, &value)| *lane = value);
        }
        let activation = norm.map_or(Activation::Identity, |norm| norm.activation);
        Self { residual, activated, affine, activation }
    }

    /// Adds a number to each channel's sums before the norm. The residual does not get it.
    pub fn with_bias(mut self, added: &[f32]) -> Self {
        let lanes =
            self.affine.iter_mut().flat_map(|[scale, bias]| scale.0.iter().zip(&mut bias.0));
        lanes.zip(added).for_each(|((scale, bias), added)| *bias += scale * added);
        self
    }

    /// The same, with everything that the inner loops read held by value.
    #[inline(always)]
    pub fn writer(&mut self) -> Writer<'_> {
        let (adds, residual): (_, &mut [Lanes]) = match &mut self.residual {
            Residual::None => (false, &mut []),
            Residual::Start(planes) => (false, &mut planes.vectors),
            Residual::Add(planes) => (true, &mut planes.vectors),
        };
        let (activated, activation) = (&mut self.activated.vectors[..], self.activation);
        Writer { adds, residual, activated, affine: &self.affine, activation }
    }
}

pub struct Writer<'a> {
    adds: bool,
    /// Empty if there is none.
    residual: &'a mut [Lanes],
    activated: &'a mut [Lanes],
    affine: &'a [[Lanes; 2]],
    activation: Activation,
}

impl Writer<'_> {
    /// Takes one vector of sums for the point at this offset of the planes.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, offset: usize, vector: usize, mut sum: S::Vector) {
        if let Some(residual) = self.residual.get_mut(offset + vector) {
            if self.adds {
                sum = simd.add(sum, simd.load(residual));
            }
            *residual = simd.lanes(sum);
        }
        let [scale, bias] = &self.affine[vector];
        let x = simd.mul_add(sum, simd.load(scale), simd.load(bias));
        self.activated[offset + vector] = simd.lanes(match self.activation {
            Activation::Identity => x,
            Activation::Relu => simd.max(x, simd.splat(0.0)),
            Activation::Mish => mish(simd, x),
        });
    }
}

/// `x * tanh(ln(1 + e^x))`, which is `x * n / (n + 2)` with `n = e^x * (e^x + 2)`.
#[inline(always)]
fn mish<S: Simd>(simd: S, x: S::Vector) -> S::Vector {
    let two = simd.splat(2.0);
    let power = exp(simd, simd.max(simd.min(x, simd.splat(20.0)), simd.splat(-30.0)));
    let n = simd.mul(power, simd.add(power, two));
    simd.mul(x, simd.div(n, simd.add(n, two)))
}

/// `2^k * e^r`, with a whole `k` and a series for the small `r`. The relative error is 3e-6.
#[inline(always)]
fn exp<S: Simd>(simd: S, x: S::Vector) -> S::Vector {
    // Adding this rounds to a whole number, and leaves it in the low bits as a biased exponent.
    let rounder = simd.splat(12_582_912.0 + 127.0);
    let rounded = simd.mul_add(x, simd.splat(LOG2_E), rounder);
    let r = simd.mul_add(simd.sub(rounded, rounder), simd.splat(-LN_2), x);
    let mut series = simd.splat(1.0 / 120.0);
    for coefficient in [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = simd.mul_add(series, r, simd.splat(coefficient));
    }
    simd.mul(series, simd.shift_into_exponent(rounded))
}
