//! What a record adds to a position: its marks, and the moves that follow.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use heibai_records::Mark;
use heibai_rules::Move;

use super::grid::Grid;
use super::painter::{BoardPainter, mark_width};
use super::shading;
use crate::flow::Flow;

/// A longer label would run over its neighbours.
const LABEL_CHARS: usize = 4;
const DIMMED: Color32 = Color32::from_rgba_unmultiplied_const(128, 128, 128, 150);
const LINES: Color32 = Color32::from_rgb(214, 48, 110);
/// More would hide the board, and a file may hold any number.
const MOST_LINES: usize = 1000;

pub fn paint(canvas: &Painter, grid: &Grid, painter: &dyn BoardPainter, flow: &Flow) {
    let radius = grid.pitch * painter.stone_share();
    for (point, mark) in flow.tree().marks(flow.node()) {
        let (center, stone) = (grid.center(point), flow.position().stone(point));
        if let (Mark::Label(_), None, Some(ground)) = (&mark, stone, painter.ground()) {
            canvas.circle_filled(center, radius * 0.8, ground);
        }
        paint_mark(canvas, center, radius, &mark, stone.map_or(painter.ink(), shading::ink));
    }
    for point in flow.tree().dimmed(flow.node()) {
        canvas.rect_filled(grid.cell(point), 0, DIMMED);
    }
    let stroke = Stroke::new(mark_width(radius) * 1.2, LINES);
    for ends in flow.tree().lines(flow.node()).into_iter().take(MOST_LINES) {
        canvas.line_segment(ends.map(|point| grid.center(point)), stroke);
    }
    for ends in flow.tree().arrows(flow.node()).into_iter().take(MOST_LINES) {
        let [tail, head] = ends.map(|point| grid.center(point));
        let back = (tail - head).normalized() * radius.min(22.0);
        canvas.line_segment([tail, head + back * 0.8], stroke);
        let corners =
            vec![head, head + back + back.rot90() * 0.45, head + back - back.rot90() * 0.45];
        canvas.add(Shape::convex_polygon(corners, LINES, Stroke::NONE));
    }
}

/// A mark that fits a stone of this radius.
pub fn paint_mark(canvas: &Painter, center: Pos2, radius: f32, mark: &Mark, ink: Color32) {
    let stroke = Stroke::new(mark_width(radius), ink);
    match mark {
        Mark::Circle => drop(canvas.circle_stroke(center, radius * 0.52, stroke)),
        Mark::Square => {
            let square = Rect::from_center_size(center, Vec2::splat(radius * 0.95));
            canvas.rect_stroke(square, 0, stroke, StrokeKind::Middle);
        }
        Mark::Triangle => {
            let corner =
                |turn: f32| center + Vec2::angled((turn / 3.0 - 0.25) * TAU) * radius * 0.62;
            canvas.add(Shape::closed_line([0.0, 1.0, 2.0].map(corner).into(), stroke));
        }
        Mark::Label(text) => {
            let text: String = text.chars().take(LABEL_CHARS).collect();
            let share = (2.6 / text.chars().count().max(1) as f32).min(1.2);
            let font = FontId::proportional((radius * share).round().max(6.0));
            canvas.text(center, Align2::CENTER_CENTER, text, font, ink);
        }
        _ => cross(canvas, center, radius, stroke),
    }
}

/// A small stone for each move that the record goes on with. The line on view has the strongest.
pub fn paint_next_moves(canvas: &Painter, grid: &Grid, flow: &Flow) {
    let on_view = flow.nodes().iter().skip_while(|&&node| node != flow.node()).nth(1);
    let (children, mut drawn) = (flow.tree()[flow.node()].children(), BTreeSet::new());
    for child in on_view.into_iter().chain(children.iter().take(MOST_LINES)) {
        if let Some((color, Move::Place(point))) = flow.tree()[*child].played()
            && drawn.insert(point)
        {
            let opacity = if Some(child) == on_view { 0.85 } else { 0.45 };
            let fill = shading::flat_color(color).gamma_multiply(opacity);
            canvas.circle_filled(grid.center(point), grid.pitch * 0.17, fill);
        }
    }
}

pub fn cross(canvas: &Painter, center: Pos2, radius: f32, stroke: Stroke) {
    for arm in [vec2(0.42, 0.42), vec2(0.42, -0.42)].map(|arm| arm * radius) {
        canvas.line_segment([center - arm, center + arm], stroke);
    }
}
