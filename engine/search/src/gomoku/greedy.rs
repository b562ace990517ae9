//! The greedy style: five, else a block of five, else the point with the best patterns.

use std::cmp::Reverse;

use fastrand::Rng;

use super::board::SearchBoard;
use super::cell::{Cell, CellSet};
use super::shape::{Shape, Threat};

pub const FIVE: i32 = 10_000;

/// The weights of attack and defence in a point's value, in tenths.
const SHARES: [i32; 2] = [6, 4];

/// What a shape is worth to the greedy and classic styles.
pub fn value(shape: Shape) -> i32 {
    match shape {
        Shape::Five => FIVE,
        Shape::OpenFour => 5000,
        Shape::TwoFours => 2000,
        Shape::Four => 1000,
        Shape::OpenThree | Shape::OneSidedThree => 800,
        Shape::SplitThree => 600,
        Shape::Three => 400,
        Shape::WidestTwo => 120,
        Shape::WideTwo => 100,
        Shape::OpenTwo => 80,
        Shape::Two => 20,
        Shape::OpenOne | Shape::One | Shape::Overline | Shape::Dead => 0,
    }
}

/// The value of the shapes that the mover's stone on a cell would make, and of those it would
/// block.
pub fn move_value(board: &SearchBoard, cell: Cell) -> i32 {
    let sides = [board.mover(), board.mover().opponent()];
    let made = sides.map(|color| board.shapes(cell, color).map(value).iter().sum::<i32>());
    (SHARES[0] * made[0] + SHARES[1] * made[1]) / 10
}

/// Orders moves by their patterns, the best first. Ties keep their order.
pub fn sort(board: &SearchBoard, cells: &mut [Cell]) {
    let (sides, near) = ([board.mover(), board.mover().opponent()], board.near());
    cells.sort_by_cached_key(|&cell| {
        let fives = sides.map(|color| board.threat(cell, color) == Threat::Five);
        Reverse((fives, move_value(board, cell), near.contains(cell), cell == board.centre()))
    });
}

/// The moves from best to worst, with ties in random order.
pub fn rank(board: &SearchBoard, moves: CellSet, rng: &mut Rng) -> Vec<Cell> {
    let mut ranked: Vec<_> = moves.iter().collect();
    rng.shuffle(&mut ranked);
    sort(board, &mut ranked);
    ranked
}
