//! The tree of variations, with the main line along the top.

use std::collections::HashSet;

use eframe::egui::{Button, Pos2, Rect, ScrollArea, Sense, Stroke, Ui, Vec2, vec2};
use heibai_records::{NodeId, Tree};

use crate::app::Action;
use crate::flow::{Step, Ticket};
use crate::theme;
use crate::views::widgets::{button_at, cut_bottom, has_changed, place, side_by_side};
use crate::views::{Scene, board};

const PITCH: f32 = 22.0;
const RADIUS: f32 = 7.0;
const BUTTONS_HEIGHT: f32 = 26.0;

/// Where a node is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Spot {
    node: NodeId,
    depth: usize,
    lane: usize,
    parent_lane: usize,
}

#[derive(Default)]
pub struct TreeView {
    /// For the record with this stamp.
    spots: Option<(Ticket, Vec<Spot>)>,
}

impl TreeView {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, mut rect: Rect) {
        let flow = scene.flow;
        let stamp = flow.record_stamp();
        self.spots.take_if(|(laid_out_at, _)| *laid_out_at != stamp);
        let (_, spots) = self.spots.get_or_insert_with(|| (stamp, lay_out(flow.tree())));
        ui.painter().rect_filled(rect, theme::RADIUS, theme::CARD);
        rect = rect.shrink(6.0);
        let is_aside = spots.iter().any(|spot| spot.node == flow.node() && spot.lane > 0);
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
            area.show(ui, |ui| paint(ui, scene, spots));
        });
    }
}

fn paint(ui: &mut Ui, scene: &mut Scene, spots: &[Spot]) {
    let (flow, tree) = (scene.flow, scene.flow.tree());
    let cell = |depth: usize, lane: usize| vec2(depth as f32, lane as f32) * PITCH;
    let extent =
        spots.iter().fold(Vec2::ZERO, |most, it| most.max(cell(it.depth + 1, it.lane + 1)));
    let (all, response) = ui.allocate_exact_size(extent, Sense::CLICK);
    let center = |depth, lane| all.min + cell(depth, lane) + Vec2::splat(PITCH / 2.0);
    let square = |at: Pos2| Rect::from_center_size(at, Vec2::splat(PITCH));
    let on_view: HashSet<_> = flow.nodes().iter().copied().collect();
    let (painter, window) = (ui.painter(), ui.clip_rect().expand(PITCH));
    let is_seen = |spot: &&Spot| {
        let parent = center(spot.depth.saturating_sub(1), spot.parent_lane);
        window.intersects(Rect::from_two_pos(parent, center(spot.depth, spot.lane)))
    };
    let seen: Vec<_> = spots.iter().filter(is_seen).collect();

    for &&Spot { node, depth, lane, parent_lane } in seen.iter().filter(|spot| spot.depth > 0) {
        let ink = theme::FAINT.gamma_multiply(if on_view.contains(&node) { 1.0 } else { 0.4 });
        let bend = center(depth - 1, lane.saturating_sub(1).max(parent_lane));
        for end in [center(depth - 1, parent_lane), center(depth, lane)] {
            painter.line_segment([bend, end], Stroke::new(1.5, ink));
        }
    }
    for spot in seen {
        let (at, node) = (center(spot.depth, spot.lane), &tree[spot.node]);
        if spot.node == flow.node() {
            painter.circle_filled(at, RADIUS + 3.5, theme::GOLD);
        }
        match node.played() {
            Some((color, _)) => board::small_stone(painter, at, RADIUS, color),
            None => drop(painter.rect_filled(square(at).shrink(6.0), 2, theme::FAINT)),
        }
        if !node.comment().is_empty() {
            painter.circle_filled(at, 2.5, theme::HINT);
        }
        let pointer = response.interact_pointer_pos().filter(|_| response.clicked());
        if pointer.is_some_and(|pointer| square(at).contains(pointer)) {
            scene.act(Action::Go(Step::To(spot.node)));
        }
    }
    if has_changed(ui, (flow.board_stamp(), flow.record_stamp()))
        && let Some(spot) = spots.iter().find(|spot| spot.node == flow.node())
    {
        ui.scroll_to_rect(square(center(spot.depth, spot.lane)).expand(PITCH), None);
    }
}

/// Gives each line the highest lane that is free all along it. The latest forks go first, so that
/// no lines cross.
fn lay_out(tree: &Tree) -> Vec<Spot> {
    let (mut spots, mut free_lanes) = (Vec::new(), Vec::new());
    let mut starts = vec![(NodeId::ROOT, 0_usize, 0)];
    while let Some((first, start, mut parent_lane)) = starts.pop() {
        let line: Vec<_> = tree.line_from(first).collect();
        let end = start + line.len();
        free_lanes.resize(free_lanes.len().max(end), 0);
        let lane = free_lanes[start..end].iter().copied().max().unwrap_or(0);
        // The way down from the fork ends one lane higher, and goes on aslant.
        let fork = &mut free_lanes[start.saturating_sub(1)];
        *fork = lane.max(*fork);
        free_lanes[start..end].fill(lane + 1);
        for (depth, node) in (start..).zip(line) {
            spots.push(Spot { node, depth, lane, parent_lane });
            parent_lane = lane;
            let others = tree[node].children().iter().skip(1).rev();
            starts.extend(others.map(|&child| (child, depth + 1, lane)));
        }
    }
    spots
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_node_has_a_spot_of_its_own_and_short_variations_share_a_lane() {
        let sgf = "(;GM[4](;B[aa];W[bb](;B[cc];W[dd])(;B[ee])(;B[ff];W[gg]))(;B[hh]))";
        let spots = lay_out(&Tree::from_sgf(sgf).unwrap());
        let places: Vec<_> = spots.iter().map(|spot| (spot.depth, spot.lane)).collect();
        let main_line = [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)];
        assert_eq!(places, [&main_line[..], &[(3, 1), (3, 2), (4, 2), (1, 1)]].concat());
    }
}
