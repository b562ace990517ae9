//! The greedy style: five, else a block of five, else the point with the best patterns.

use std::cmp::Reverse;

use fastrand::Rng;

use super::cell::{Cell, CellSet};
use super::field::Field;
use super::shape::{Force, Shape};

pub const FIVE: i32 = 10_000;

/// The shares of attack and defence in a point's worth, in tenths.
const SHARES: [i32; 2] = [6, 4];

/// What a shape is worth to the greedy and classic styles.
pub fn value(shape: Shape) -> i32 {
    match shape {
        Shape::Five => FIVE,
        Shape::OpenFour => 5000,
        Shape::TwoFours => 2000,
        Shape::Four => 1000,
        Shape::OpenThree | Shape::CrampedThree => 800,
        Shape::SplitThree => 600,
        Shape::Three => 400,
        Shape::WidestTwo => 120,
        Shape::WideTwo => 100,
        Shape::OpenTwo => 80,
        Shape::Two => 20,
        Shape::OpenOne | Shape::One | Shape::Overline | Shape::Dead => 0,
    }
}

/// What the mover's stone would make on a cell, and what it would keep the opponent from making.
pub fn worth(field: &Field, cell: Cell) -> i32 {
    let sides = [field.mover(), field.mover().opponent()];
    let made = sides.map(|color| field.shapes(cell, color).map(value).iter().sum::<i32>());
    (SHARES[0] * made[0] + SHARES[1] * made[1]) / 10
}

/// Orders moves by their patterns, the best first. Ties keep their order.
pub fn sort(field: &Field, cells: &mut [Cell]) {
    let (sides, near) = ([field.mover(), field.mover().opponent()], field.near());
    cells.sort_by_cached_key(|&cell| {
        let fives = sides.map(|color| field.force(cell, color) == Force::Five);
        Reverse((fives, worth(field, cell), near.contains(cell), cell == field.centre()))
    });
}

/// The moves from best to worst, with ties in random order.
pub fn rank(field: &Field, moves: CellSet, rng: &mut Rng) -> Vec<Cell> {
    let mut ranked: Vec<_> = moves.iter().collect();
    rng.shuffle(&mut ranked);
    sort(field, &mut ranked);
    ranked
}
