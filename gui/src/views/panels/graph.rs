//! The graph of a review: Black's lead, move by move. A click shows that position.

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Pos2, Role, Sense, Stroke, Ui, WidgetInfo, lerp, pos2, vec2,
};
use heibai_study::{Review, Unit};

use crate::app::Action;
use crate::flow::Step;
use crate::views::common::{Scene, theme, values};

/// The least lead that the graph's edge stands for, so that a close game looks close.
const LEAST_SCALE: f32 = 10.0;
/// The graph is shared out as the board is: Black has what lies under the line.
const BLACK: Color32 = Color32::from_gray(16);
const WHITE: Color32 = Color32::from_gray(206);

pub fn show(ui: &mut Ui, scene: &mut Scene, review: &Review, height: f32) {
    let size = vec2(ui.available_width(), height);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, scene.texts.get("graph")));
    let unit = review.unit();
    let even = if unit == Unit::Percent { 50.0 } else { 0.0 };
    let leads: Vec<_> =
        review.values().map(|(node, it)| (node, it.map(|it| it.measure(unit) - even))).collect();
    let scale = leads
        .iter()
        .filter_map(|it| it.1)
        .fold(LEAST_SCALE.max(even), |most, it| most.max(it.abs()));
    let last = leads.len().saturating_sub(1).max(1) as f32;
    let x = |index: usize| lerp(rect.x_range(), index as f32 / last);
    let point_at = |index: usize| {
        leads[index]
            .1
            .map(|lead| pos2(x(index), rect.center().y - lead / scale * (height / 2.0 - 3.0)))
    };

    let painter = ui.painter();
    painter.rect_filled(rect, 0, theme::RAISED);
    for index in 1..leads.len() {
        if let (Some(from), Some(to)) = (point_at(index - 1), point_at(index)) {
            painter.add(strip([from, to], rect.top(), WHITE));
            painter.add(strip([from, to], rect.bottom(), BLACK));
            painter.line_segment([from, to], Stroke::new(1.0, Color32::from_gray(110)));
        }
    }
    painter.hline(rect.x_range(), rect.center().y, Stroke::new(1.0, Color32::from_gray(128)));
    for (index, reviewed) in (1..).zip(review.moves()).filter(|(_, it)| it.is_mistake()) {
        if let Some(at) = point_at(index) {
            painter.circle(at, 3.0, values::grade_color(reviewed.grade), (1.0, BLACK));
        }
    }
    if let Some(index) = leads.iter().position(|&(node, _)| node == scene.flow.node()) {
        painter.vline(x(index), rect.y_range(), Stroke::new(2.0, theme::GOLD));
    }
    if unit != Unit::Percent && leads.iter().any(|it| it.1.is_some()) {
        let (corner, font) = (rect.left_bottom() + vec2(4.0, -2.0), FontId::proportional(11.0));
        painter.text(
            corner,
            Align2::LEFT_BOTTOM,
            format!("±{scale:.0}"),
            font,
            Color32::from_gray(128),
        );
    }

    let index_at =
        |at: Pos2| (((at.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * last).round() as usize;
    if let Some(&(node, _)) = response.interact_pointer_pos().and_then(|at| leads.get(index_at(at)))
        && node != scene.flow.node()
    {
        scene.act(Action::Go(Step::To(node)));
    }
    let hovered = response.hover_pos().and_then(|at| index_at(at).checked_sub(1));
    if let Some(reviewed) = hovered.and_then(|index| review.moves().get(index)) {
        response.on_hover_text_at_pointer(values::of_reviewed(scene, reviewed, unit));
    }
}

/// The area between a piece of the line and an edge. A mesh leaves no seam beside the next.
fn strip([from, to]: [Pos2; 2], edge: f32, color: Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for corner in [from, to, pos2(from.x, edge), pos2(to.x, edge)] {
        mesh.colored_vertex(corner, color);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    mesh
}
