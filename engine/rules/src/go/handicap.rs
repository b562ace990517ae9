//! Where handicap stones go.

use crate::{Point, Variant};

/// The largest handicap that has customary points on a board of this size, as GTP lists them.
pub const fn most_fixed_stones(size: u8) -> u8 {
    match size {
        0..7 => 0,
        _ if size == 7 || size.is_multiple_of(2) => 4,
        _ => 9,
    }
}

/// The points of a variant's handicap stones: the customary ones, then each as far as it can be
/// from the others and from the edge. A handicap of 1 is only the first move, and has none.
pub fn handicap_points(variant: Variant) -> Vec<Point> {
    let (size, stones) = (variant.size(), variant.handicap_stones());
    let mut points = fixed_points(size, stones.min(most_fixed_stones(size)));
    while points.len() < usize::from(stones) {
        let room = |point: &Point| {
            let gap = |other: &Point| {
                let (x, y) = (point.column.abs_diff(other.column), point.row.abs_diff(other.row));
                u32::from(x).pow(2) + u32::from(y).pow(2)
            };
            let line = [point.column, point.row].map(|n| n.min(size - 1 - n) + 1);
            points.iter().map(gap).fold(u32::from(line[0].min(line[1])).pow(2) * 2, u32::min)
        };
        points.extend(variant.points().max_by_key(room));
    }
    points
}

fn fixed_points(size: u8, stones: u8) -> Vec<Point> {
    if stones == 0 {
        return Vec::new();
    }
    let near = if size < 13 { 2 } else { 3 };
    let (middle, far) = (size / 2, size - 1 - near);
    let corners = [(near, far), (far, near), (near, near), (far, far)];
    let sides = [(near, middle), (far, middle), (middle, far), (middle, near)];
    let has_centre = stones > 4 && stones % 2 == 1;
    let ring = corners.into_iter().chain(sides).take(usize::from(stones - u8::from(has_centre)));
    let points = ring.chain(has_centre.then_some((middle, middle)));
    points.map(|(column, row)| Point::new(column, row)).collect()
}
