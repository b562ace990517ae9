//! Decides which stones are dead from their ownership in playouts.

use heibai_rules::{Color, Point};

use super::board::Board;
use super::ownership::Ownership;
use super::vertex::{PerVertex, Vertex};

/// A chain is dead if its own side's ownership (-1 to 1) is below this. A seki is near 1.
const DEAD_OWNERSHIP: f32 = -0.3;

// Playouts often let a stray stone live in a wide territory, where players agree that it is dead.
// So enclosed stones with no territory are also dead if their ownership is below `ALIVE_OWNERSHIP`,
// and below that of the surrounding stones by `WALL_MARGIN`.
const ALIVE_OWNERSHIP: f32 = 0.55;
const WALL_MARGIN: f32 = 0.3;
/// Stones whose region covers more than this share of the board do not count as enclosed.
const MAX_ENCLOSURE: f32 = 0.67;

/// In reading order.
pub fn dead_stones(board: &Board, ownership: &Ownership) -> Vec<Point> {
    let mut dead = PerVertex::filled(false);
    for color in Color::BOTH {
        for enclosure in regions(board, |at| board.is_empty(at) || board.is(at, color)) {
            let is_enclosed_and_weak = is_enclosed_and_weak(board, ownership, &enclosure, color);
            for &stone in enclosure.iter().filter(|&&at| board.is(at, color)) {
                dead[stone] = is_enclosed_and_weak
                    || chain_ownership(board, ownership, stone, color) < DEAD_OWNERSHIP;
            }
        }
    }
    board.grid.vertices().filter(|&at| dead[at]).map(|stone| board.grid.point(stone)).collect()
}

fn chain_ownership(board: &Board, ownership: &Ownership, stone: Vertex, color: Color) -> f32 {
    let stones = board.stones(board.head(stone)).map(|at| ownership.of(at, color));
    stones.sum::<f32>() / f32::from(board.chain_size(stone))
}

fn is_enclosed_and_weak(
    board: &Board,
    ownership: &Ownership,
    enclosure: &[Vertex],
    color: Color,
) -> bool {
    let (enemy, own) = (color.opponent(), enclosure.iter().filter(|&&at| board.is(at, color)));
    let highest = own.map(|&at| ownership.of(at, color)).fold(-1.0, f32::max);
    if highest >= ALIVE_OWNERSHIP
        || enclosure.len() as f32 > MAX_ENCLOSURE * board.grid.area() as f32
    {
        return false;
    }
    let around = enclosure.iter().flat_map(|&at| board.grid.neighbours(at));
    let mut wall = around.filter(|&at| board.is(at, enemy));
    let is_territory =
        |space: &Vec<Vertex>| space.iter().all(|&at| !board.pattern(at).touches(enemy));
    wall.all(|at| ownership.of(at, enemy) >= highest + WALL_MARGIN)
        && !regions(board, |at| board.is_empty(at) && enclosure.contains(&at))
            .iter()
            .any(is_territory)
}

/// The connected parts of the points that are `open`.
fn regions(board: &Board, open: impl Fn(Vertex) -> bool) -> Vec<Vec<Vertex>> {
    let mut seen = PerVertex::filled(false);
    let is_new = |at| open(at) && !std::mem::replace(&mut seen[at], true);
    heibai_rules::go::regions(board.grid.vertices(), |at| board.grid.neighbours(at), is_new)
}
