//! Flood fill, for any type of point.

/// The points that are connected to `start` through points that `enter` accepts, nearest first.
/// `enter` marks a point as visited, and so accepts it at most once.
pub fn flood<P: Copy, N: IntoIterator<Item = P>>(
    start: P,
    neighbours: impl Fn(P) -> N,
    mut enter: impl FnMut(P) -> bool,
) -> Vec<P> {
    let (mut found, mut done) = (Vec::from_iter(enter(start).then_some(start)), 0);
    while let Some(&point) = found.get(done) {
        found.extend(neighbours(point).into_iter().filter(|&next| enter(next)));
        done += 1;
    }
    found
}

/// The connected parts of the points that `enter` accepts. It must accept each at most once.
pub fn regions<P: Copy, N: IntoIterator<Item = P>>(
    points: impl Iterator<Item = P>,
    neighbours: impl Fn(P) -> N,
    mut enter: impl FnMut(P) -> bool,
) -> Vec<Vec<P>> {
    let regions = points.map(|start| flood(start, &neighbours, &mut enter));
    regions.filter(|region| !region.is_empty()).collect()
}
