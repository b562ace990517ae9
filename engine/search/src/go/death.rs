//! Which stones are dead, from who holds them in playouts.

use heibai_rules::{Color, Point};

use super::board::Board;
use super::survey::Survey;
use super::vertex::{PerVertex, Vertex};

/// A chain is dead if its side holds it less than this, from -1 to 1. A seki is held near 1.
const DEAD_HOLD: f32 = -0.3;

// Playouts often let a stray stone live in a wide territory, where players agree that it is dead.
// So stones that are walled in and have no territory also die if they are held less than this,
// and less than the wall by this margin.
const FIRM_HOLD: f32 = 0.55;
const WALL_MARGIN: f32 = 0.3;
/// Stones with more than this share of the board to run in are not walled in.
const WIDEST_ENCLOSURE: f32 = 0.67;

/// In reading order.
pub fn dead_stones(board: &Board, survey: &Survey) -> Vec<Point> {
    let mut dead = PerVertex::filled(false);
    for color in Color::BOTH {
        for enclosure in regions(board, |at| board.is_empty(at) || board.is(at, color)) {
            let is_stranded = is_stranded(board, survey, &enclosure, color);
            for &stone in enclosure.iter().filter(|&&at| board.is(at, color)) {
                dead[stone] = is_stranded || chain_hold(board, survey, stone, color) < DEAD_HOLD;
            }
        }
    }
    board.grid.vertices().filter(|&at| dead[at]).map(|stone| board.grid.point(stone)).collect()
}

fn chain_hold(board: &Board, survey: &Survey, stone: Vertex, color: Color) -> f32 {
    let holds = board.stones(board.head(stone)).map(|at| survey.hold(at, color));
    holds.sum::<f32>() / f32::from(board.chain_size(stone))
}

fn is_stranded(board: &Board, survey: &Survey, enclosure: &[Vertex], color: Color) -> bool {
    let (enemy, own) = (color.opponent(), enclosure.iter().filter(|&&at| board.is(at, color)));
    let firmest = own.map(|&at| survey.hold(at, color)).fold(-1.0, f32::max);
    if firmest >= FIRM_HOLD || enclosure.len() as f32 > WIDEST_ENCLOSURE * board.grid.area() as f32
    {
        return false;
    }
    let around = enclosure.iter().flat_map(|&at| board.grid.neighbours(at));
    let mut wall = around.filter(|&at| board.is(at, enemy));
    let is_territory = |space: &Vec<Vertex>| space.iter().all(|&at| !board.ring(at).touches(enemy));
    wall.all(|at| survey.hold(at, enemy) >= firmest + WALL_MARGIN)
        && !regions(board, |at| board.is_empty(at) && enclosure.contains(&at))
            .iter()
            .any(is_territory)
}

/// The connected parts of the points that are `open`.
fn regions(board: &Board, open: impl Fn(Vertex) -> bool) -> Vec<Vec<Vertex>> {
    let (mut regions, mut seen) = (Vec::new(), PerVertex::filled(false));
    let mut is_new = |at| open(at) && !std::mem::replace(&mut seen[at], true);
    for start in board.grid.vertices() {
        let (mut region, mut done) = (Vec::from_iter(is_new(start).then_some(start)), 0);
        while let Some(&vertex) = region.get(done) {
            region.extend(board.grid.neighbours(vertex).into_iter().filter(|&at| is_new(at)));
            done += 1;
        }
        regions.extend((done > 0).then_some(region));
    }
    regions
}
