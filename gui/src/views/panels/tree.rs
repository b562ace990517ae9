//! The tree of variations, with the main line along the top. Only what is in view is drawn.

use eframe::egui::{Pos2, Rect, Role, ScrollArea, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::tree_layout::{PlacedNode, TreeLayout};
use crate::app::Action;
use crate::flow::{Revision, Step};
use crate::views::board::small_stone;
use crate::views::common::{Scene, has_changed, loss, place};

const PITCH: f32 = 18.0;
const RADIUS: f32 = 5.5;

#[derive(Default)]
pub struct TreeView {
    /// For the record at this revision.
    layout: Option<(Revision, TreeLayout)>,
}

impl TreeView {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        let (flow, revision) = (scene.flow, scene.flow.record_revision());
        self.layout.take_if(|(laid_out_at, _)| *laid_out_at != revision);
        let (_, layout) =
            self.layout.get_or_insert_with(|| (revision, TreeLayout::of(flow.tree())));
        place(ui, "tree", rect, |ui| {
            ui.spacing_mut().scroll.kinetic.rubber_band = false;
            let mut area = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0);
            if has_changed(ui, (flow.board_revision(), revision, rect.size()))
                && let Some(placed) = layout.find(flow.node())
            {
                let most = (cell(layout.depths, layout.rows) - rect.size()).max(Vec2::ZERO);
                let centred =
                    cell(placed.depth, placed.row) + (Vec2::splat(PITCH) - rect.size()) / 2.0;
                area = area.scroll_offset(centred.clamp(Vec2::ZERO, most));
            }
            area.show(ui, |ui| paint(ui, scene, layout));
        });
    }
}

fn cell(depth: u32, row: u32) -> Vec2 {
    vec2(depth as f32, row as f32) * PITCH
}

fn paint(ui: &mut Ui, scene: &mut Scene, layout: &TreeLayout) {
    let Scene { app, flow, palette, .. } = *scene;
    let (all, response) = ui.allocate_exact_size(cell(layout.depths, layout.rows), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, scene.texts.get("tree-name")));
    let center = |depth, row| all.min + cell(depth, row) + Vec2::splat(PITCH / 2.0);
    let square = |at: Pos2| Rect::from_center_size(at, Vec2::splat(PITCH));
    let (painter, window) = (ui.painter(), ui.clip_rect().expand(2.0 * PITCH));
    let [from, to] = [window.min, window.max].map(|corner| (corner - all.min) / PITCH);
    let rows = from.y as u32..to.y as u32 + 1;
    let seen: Vec<_> =
        layout.within(from.x as u32..(to.x as u32 + 1).min(layout.depths), rows.clone()).collect();

    for &&PlacedNode { node, depth, row, parent_row } in
        seen.iter().filter(|it| it.depth > 0 && it.parent_row < rows.end)
    {
        let is_on_view = flow.nodes().get(depth as usize) == Some(&node);
        let stroke = Stroke::new(
            1.5,
            if is_on_view { palette.faint } else { palette.faint.lerp_to_gamma(palette.card, 0.6) },
        );
        let bend = center(depth - 1, row.saturating_sub(1).max(parent_row).min(rows.end));
        painter.line_segment([center(depth - 1, parent_row.max(rows.start)), bend], stroke);
        if row <= rows.end {
            painter.line_segment([bend, center(depth, row)], stroke);
        }
    }
    let clicked_at = response.interact_pointer_pos().filter(|_| response.clicked());
    for placed in seen {
        let (at, node) = (center(placed.depth, placed.row), &flow.tree()[placed.node]);
        let mistake = app.current.review.as_ref().and_then(|job| {
            let lost = job.at(placed.node).filter(|it| it.is_mistake())?.loss?;
            Some(loss::color(lost, job.review.unit()))
        });
        if placed.node == flow.node() {
            painter.rect_filled(square(at), 4, palette.accent);
        }
        if let Some(ring) = mistake {
            painter.circle_filled(at, RADIUS + 2.5, ring);
        }
        match node.played() {
            Some((color, _)) => small_stone(painter, at, RADIUS, color),
            None => drop(painter.rect_filled(square(at).shrink(5.0), 2, palette.faint)),
        }
        if !node.comment().is_empty() {
            painter.circle_filled(at, 2.5, loss::BEST);
        }
        if clicked_at.is_some_and(|pointer| square(at).contains(pointer)) {
            scene.act(Action::Go(Step::To(placed.node)));
        }
    }
}
