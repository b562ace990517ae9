//! Who would own each point if the game ended now, with pass-alive territory cleared.
//!
//! Benson's algorithm finds the chains that cannot be captured even if their side always passes.

use arrayvec::ArrayVec;
use heibai_rules::{Color, go};

use super::board::{Board, Cell, VERTICES, Vertex, VertexSet, neighbours};

/// A connected set of points without a stone of one side.
struct Region {
    points: Vec<Vertex>,
    /// The heads of that side's chains around it.
    walls: Vec<Vertex>,
    /// Those of the walls that it is an eye for: they touch every point that could be filled.
    vital_to: ArrayVec<Vertex, 4>,
    /// Whether no wall has yet been found capturable.
    is_safe: bool,
}

/// Stones and wholly surrounded empty regions belong to their side, except that everything in a
/// pass-alive territory belongs to the side around it.
pub fn area(board: &Board, allows_suicide: bool) -> [Option<Color>; VERTICES] {
    let (mut owners, mut certain) = ([None; VERTICES], VertexSet::default());
    for at in board.vertices() {
        if let Cell::Stone(color) = board.cell(at) {
            owners[at] = Some(color);
        }
    }
    for color in Color::BOTH {
        let mut regions = regions(board, color, allows_suicide);
        while drop_capturable_walls(&mut regions) {}
        for Region { points, is_safe, .. } in regions.iter().filter(|it| !it.walls.is_empty()) {
            let is_inside = |&&at: &&Vertex| !neighbours(at).iter().any(|&it| board.has(it, color));
            let is_empty = points.iter().all(|&at| board.is_empty(at));
            // With two points away from the walls, the opponent could make two eyes.
            let is_certain = *is_safe && (is_empty || points.iter().filter(is_inside).count() < 2);
            for &at in points {
                if is_certain || is_empty && !certain.contains(at) {
                    owners[at] = Some(color);
                }
                if is_certain {
                    certain.insert(at);
                }
            }
        }
    }
    owners
}

fn regions(board: &Board, color: Color, allows_suicide: bool) -> Vec<Region> {
    let mut seen = VertexSet::default();
    let is_open = |at| board.is_empty(at) || board.has(at, color.opponent());
    let parts = go::regions(board.vertices(), neighbours, |at| is_open(at) && seen.insert(at));
    let describe = |points: Vec<Vertex>| {
        let (mut walls, mut seen, mut vital_to) = (Vec::new(), VertexSet::default(), None);
        for &at in &points {
            let beside = board.chains_beside(at, color);
            walls.extend(beside.iter().filter(|&&head| seen.insert(head)));
            // By suicide the opponent can empty the points of its stones, and fill them again.
            if allows_suicide || board.is_empty(at) {
                vital_to.get_or_insert_with(|| beside.clone()).retain(|head| beside.contains(head));
            }
        }
        Region { points, walls, vital_to: vital_to.unwrap_or_default(), is_safe: true }
    };
    parts.into_iter().map(describe).collect()
}

/// One round of Benson's algorithm. Says whether it changed anything.
fn drop_capturable_walls(regions: &mut [Region]) -> bool {
    let mut eyes = [0u16; VERTICES];
    let safe = regions.iter().filter(|region| region.is_safe);
    safe.flat_map(|region| &region.vital_to).for_each(|&head| eyes[head] += 1);
    let mut has_changed = false;
    for region in regions.iter_mut().filter(|region| region.is_safe) {
        region.is_safe = region.walls.iter().all(|&head| eyes[head] >= 2);
        has_changed |= !region.is_safe;
    }
    has_changed
}
