//! The tree of variations, with the main line along the top.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use eframe::egui::{Button, Pos2, Rect, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};
use heibai_records::{NodeId, Tree};

use crate::app::Action;
use crate::flow::{Revision, Step};
use crate::views::board::small_stone;
use crate::views::common::{Scene, button_at, cut_bottom, has_changed, place, side_by_side, theme};

const PITCH: f32 = 22.0;
const RADIUS: f32 = 7.0;
const BUTTONS_HEIGHT: f32 = 26.0;

/// Where a node is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PlacedNode {
    node: NodeId,
    depth: usize,
    row: usize,
    parent_row: usize,
    /// Where the way down from its parent leaves that of the sibling above.
    branch_row: usize,
}

impl PlacedNode {
    /// Whether the node, or the way to it from this row, crosses these columns and rows.
    fn crosses(&self, from_row: usize, [columns, rows]: &[RangeInclusive<usize>; 2]) -> bool {
        columns.contains(&self.depth) && from_row <= *rows.end() && self.row >= *rows.start()
    }
}

#[derive(Default)]
pub struct TreeView {
    /// For the record at this revision.
    nodes: Option<(Revision, Vec<PlacedNode>)>,
}

impl TreeView {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, mut rect: Rect) {
        let flow = scene.flow;
        let revision = flow.record_revision();
        self.nodes.take_if(|(laid_out_at, _)| *laid_out_at != revision);
        let (_, nodes) = self.nodes.get_or_insert_with(|| (revision, lay_out(flow.tree())));
        ui.painter().rect_filled(rect, theme::RADIUS, theme::CARD);
        rect = rect.shrink(6.0);
        let is_aside = nodes.iter().any(|placed| placed.node == flow.node() && placed.row > 0);
        let buttons = [
            ("promote", is_aside, Action::Promote),
            ("delete", flow.can_remove(), Action::RemoveNode),
        ];
        let slots = side_by_side::<2>(cut_bottom(&mut rect, BUTTONS_HEIGHT));
        for (slot, (id, enabled, action)) in slots.into_iter().zip(buttons) {
            if button_at(ui, slot, enabled, Button::new(scene.texts.get(id)).small()).clicked() {
                scene.act(action);
            }
        }
        place(ui, "tree", rect, |ui| {
            let area = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
            area.show(ui, |ui| paint(ui, scene, nodes));
        });
    }
}

fn paint(ui: &mut Ui, scene: &mut Scene, nodes: &[PlacedNode]) {
    let (flow, tree) = (scene.flow, scene.flow.tree());
    let cell = |depth: usize, row: usize| vec2(depth as f32, row as f32) * PITCH;
    let extent = nodes.iter().fold(Vec2::ZERO, |most, it| most.max(cell(it.depth + 1, it.row + 1)));
    let (all, response) = ui.allocate_exact_size(extent, Sense::CLICK);
    let center = |depth, row| all.min + cell(depth, row) + Vec2::splat(PITCH / 2.0);
    let square = |at: Pos2| Rect::from_center_size(at, Vec2::splat(PITCH));
    let on_view: HashSet<_> = flow.nodes().iter().copied().collect();
    let (painter, window) = (ui.painter(), ui.clip_rect().expand(2.0 * PITCH));
    let [first, last] = [window.min, window.max].map(|corner| (corner - all.min) / PITCH);
    let cells = [first.x as usize..=last.x as usize, first.y as usize..=last.y as usize];

    for placed in nodes.iter().filter(|it| it.depth > 0 && it.crosses(it.parent_row, &cells)) {
        let PlacedNode { node, depth, row, parent_row, branch_row } = *placed;
        // Siblings share the way down, so each draws only its own part of it.
        let (from_row, opacity) =
            if on_view.contains(&node) { (parent_row, 1.0) } else { (branch_row, 0.4) };
        if placed.crosses(from_row, &cells) {
            let ink = theme::FAINT.gamma_multiply(opacity);
            let bend = window.clamp(center(depth - 1, row.saturating_sub(1).max(parent_row)));
            for end in [center(depth - 1, from_row), center(depth, row)] {
                painter.line_segment([bend, window.clamp(end)], Stroke::new(1.5, ink));
            }
        }
    }
    for placed in nodes.iter().filter(|placed| placed.crosses(placed.row, &cells)) {
        let (at, node) = (center(placed.depth, placed.row), &tree[placed.node]);
        if placed.node == flow.node() {
            painter.circle_filled(at, RADIUS + 3.5, theme::GOLD);
        }
        match node.played() {
            Some((color, _)) => small_stone(painter, at, RADIUS, color),
            None => drop(painter.rect_filled(square(at).shrink(6.0), 2, theme::FAINT)),
        }
        if !node.comment().is_empty() {
            painter.circle_filled(at, 2.5, theme::HINT);
        }
        let pointer = response.interact_pointer_pos().filter(|_| response.clicked());
        if pointer.is_some_and(|pointer| square(at).contains(pointer)) {
            scene.act(Action::Go(Step::To(placed.node)));
        }
    }
    if has_changed(ui, (flow.board_revision(), flow.record_revision()))
        && let Some(placed) = nodes.iter().find(|placed| placed.node == flow.node())
    {
        ui.scroll_to_rect(square(center(placed.depth, placed.row)).expand(PITCH), None);
    }
}

/// Gives each line the highest row that is free all along it. The latest forks go first, so that
/// no lines cross.
fn lay_out(tree: &Tree) -> Vec<PlacedNode> {
    let (mut nodes, mut free_rows) = (Vec::new(), Vec::<usize>::new());
    let mut starts = vec![(NodeId::ROOT, 0_usize, 0)];
    while let Some((first, start, mut parent_row)) = starts.pop() {
        let line: Vec<_> = tree.line_from(first).collect();
        let end = start + line.len();
        free_rows.resize(free_rows.len().max(end), 0);
        let row = free_rows[start..end].iter().copied().max().unwrap_or(0);
        // The way down from the fork ends one row higher, and goes on aslant.
        let fork = &mut free_rows[start.saturating_sub(1)];
        let mut branch_row = fork.saturating_sub(1);
        *fork = row.max(*fork);
        free_rows[start..end].fill(row + 1);
        for (depth, node) in (start..).zip(line) {
            nodes.push(PlacedNode { node, depth, row, parent_row, branch_row });
            (parent_row, branch_row) = (row, row);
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
    fn of_many_siblings_only_those_in_view_are_drawn() {
        let sgf = format!("(;GM[4]{})", "(;C[a])".repeat(1000));
        let nodes = lay_out(&Tree::from_sgf(&sgf).unwrap());
        let drawn = nodes.iter().filter(|it| it.crosses(it.branch_row, &[0..=9, 500..=509]));
        assert_eq!(drawn.map(|it| it.row).collect::<Vec<_>>(), Vec::from_iter(500..=511));
    }
}
