//! Tells seki from life, once the dead stones are off the board.
//!
//! Players leave neutral points unfilled, so touching one proves nothing. A group is taken to be
//! all that its side could join by filling them. It is in seki if it still lacks two eyes.

use super::board::{Board, PointSet};
use crate::{Color, Point};

/// The points of `color`'s groups in seki: their stones, eyes and shared liberties.
pub fn find(board: &Board, color: Color, enclosed: &[&[Point]]) -> PointSet {
    let mut seki = PointSet::default();
    for group in board.regions(|point| board.stone(point) != Some(color.opponent())) {
        let mut members = PointSet::default();
        members.extend(group.iter().copied());
        let inside = || enclosed.iter().filter(|region| members.contains(region[0]));
        let eyes: u32 = inside().map(|region| eyes_in(board, color, region)).sum();
        let empties = group.iter().filter(|&&point| board.stone(point).is_none()).count();
        let neutral = empties - inside().map(|region| region.len()).sum::<usize>();
        if eyes < 2 && (1..=MOST_NEUTRAL_POINTS).contains(&neutral) {
            seki.extend(group);
        }
    }
    seki
}

/// A group with more room than this is unfinished, and not locked in a seki.
const MOST_NEUTRAL_POINTS: usize = 8;

/// The eyes that a region gives when the opponent moves first, up to two.
fn eyes_in(board: &Board, color: Color, region: &[Point]) -> u32 {
    if let [point] = *region {
        return u32::from(!is_false_eye(board, color, point));
    }
    if region.len() > 6 {
        return 2;
    }
    let links = |&point: &Point| board.neighbours(point).filter(|at| region.contains(at)).count();
    let most_links = region.iter().map(links).max().unwrap_or(0);
    if is_dead_shape(region.len(), most_links, region.iter().map(links).sum()) { 1 } else { 2 }
}

/// Whether a connected eye space of up to six points can be left with one eye. A point's links are
/// its neighbours in the space.
///
/// Those that can are up to three in a row, the pyramid and the square, the cross and the bulky
/// five, and the rabbity six.
#[inline]
pub const fn is_dead_shape(points: usize, most_links: usize, all_links: usize) -> bool {
    let has_square = all_links == 2 * points;
    most_links + has_square as usize + 1 >= points
}

fn is_false_eye(board: &Board, color: Color, point: Point) -> bool {
    let hostile = board.diagonals(point).filter(|&at| board.stone(at) == Some(color.opponent()));
    let is_on_edge = board.diagonals(point).count() < 4;
    let mut walls = board.neighbours(point);
    let first_chain = walls.next().map(|stone| board.chain(stone)).unwrap_or_default();
    hostile.count() + usize::from(is_on_edge) >= 2 && walls.any(|at| !first_chain.contains(&at))
}
