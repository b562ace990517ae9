//! Where each node of the tree is drawn, in a form from which the part in view is quickly found.

use std::ops::Range;

use heibai_records::{NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedNode {
    pub node: NodeId,
    pub depth: u32,
    pub row: u32,
    pub parent_row: u32,
}

pub struct TreeLayout {
    /// By depth, and then by row.
    nodes: Vec<PlacedNode>,
    pub depths: u32,
    pub rows: u32,
}

impl TreeLayout {
    pub fn of(tree: &Tree) -> Self {
        let mut nodes = lay_out(tree);
        nodes.sort_unstable_by_key(|placed| (placed.depth, placed.row));
        let depths = nodes.last().map_or(0, |last| last.depth + 1);
        let rows = nodes.iter().map(|placed| placed.row + 1).max().unwrap_or(0);
        Self { nodes, depths, rows }
    }

    pub fn find(&self, node: NodeId) -> Option<PlacedNode> {
        self.nodes.iter().copied().find(|placed| placed.node == node)
    }

    /// The nodes in these columns and rows. Each column also gives its next node further down,
    /// since the line to that one may pass through them.
    pub fn within(
        &self,
        depths: Range<u32>,
        rows: Range<u32>,
    ) -> impl Iterator<Item = &PlacedNode> {
        depths.flat_map(move |depth| {
            let first_from =
                |row| self.nodes.partition_point(|it| (it.depth, it.row) < (depth, row));
            let end = (first_from(rows.end) + 1).min(self.nodes.len());
            self.nodes[first_from(rows.start)..end].iter().filter(move |it| it.depth == depth)
        })
    }
}

/// Gives each line the highest row that is free all along it. The latest forks go first, so that
/// no lines cross.
fn lay_out(tree: &Tree) -> Vec<PlacedNode> {
    let (mut nodes, mut free_rows) = (Vec::new(), Vec::new());
    let mut starts = vec![(NodeId::ROOT, 0_usize, 0_u32)];
    while let Some((first, start, mut parent_row)) = starts.pop() {
        let line: Vec<_> = tree.line_from(first).collect();
        let end = start + line.len();
        free_rows.resize(free_rows.len().max(end), 0);
        let row = free_rows[start..end].iter().copied().max().unwrap_or(0);
        // The way down from the fork ends one row higher, and goes on aslant.
        let fork = &mut free_rows[start.saturating_sub(1)];
        *fork = row.max(*fork);
        free_rows[start..end].fill(row + 1);
        for (depth, node) in (start..).zip(line) {
            nodes.push(PlacedNode { node, depth: depth as u32, row, parent_row });
            parent_row = row;
            let others = tree[node].children().iter().skip(1).rev();
            starts.extend(others.map(|&child| (child, depth + 1, row)));
        }
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_node_has_a_place_of_its_own_and_short_variations_share_a_row() {
        let sgf = "(;GM[4](;B[aa];W[bb](;B[cc];W[dd])(;B[ee])(;B[ff];W[gg]))(;B[hh]))";
        let nodes = lay_out(&Tree::from_sgf(sgf).unwrap());
        let places: Vec<_> = nodes.iter().map(|placed| (placed.depth, placed.row)).collect();
        let main_line = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)];
        assert_eq!(places, [&main_line[..], &[(3, 1), (3, 2), (4, 2), (1, 1)]].concat());
    }

    #[test]
    fn of_many_siblings_only_those_in_view_are_given() {
        let sgf = format!("(;GM[4]{})", "(;B[aa])".repeat(20_000));
        let layout = TreeLayout::of(&Tree::from_sgf(&sgf).unwrap());
        let rows: Vec<_> = layout.within(0..40, 9000..9003).map(|it| it.row).collect();
        assert_eq!((layout.rows, rows), (20_000, vec![9000, 9001, 9002, 9003]));
    }
}
