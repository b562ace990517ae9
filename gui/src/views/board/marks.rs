//! What a record adds to a position: its marks, and the moves that follow.

use std::f32::consts::TAU;

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2,
};
use heibai_records::Mark;
use heibai_rules::{Color, Move};

use super::grid::Grid;
use super::painter::{BoardPainter, mark_width};
use super::shading;
use crate::flow::Flow;

/// A longer label would run over its neighbours.
const LABEL_CHARS: usize = 4;

pub fn paint(canvas: &Painter, grid: &Grid, painter: &dyn BoardPainter, flow: &Flow) {
    let radius = grid.pitch * painter.stone_share();
    for (point, mark) in flow.tree().marks(flow.node()) {
        let (center, stone) = (grid.center(point), flow.position().stone(point));
        if let (Mark::Label(_), None, Some(ground)) = (&mark, stone, painter.ground()) {
            canvas.circle_filled(center, radius * 0.8, ground);
        }
        let ink = match stone {
            Some(Color::Black) => Color32::WHITE,
            Some(Color::White) => Color32::BLACK,
            None => painter.ink(),
        };
        paint_mark(canvas, center, radius, &mark, ink);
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
    for child in flow.tree()[flow.node()].children() {
        if let Some((color, Move::Place(point))) = flow.tree()[*child].played() {
            let opacity = if flow.nodes().contains(child) { 0.85 } else { 0.45 };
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
