//! The marks of Go: the ko, and who owns what.

use eframe::egui::{Color32, Painter, Rect, StrokeKind, Vec2};
use heibai_rules::{Color, Point};

use super::grid::Grid;
use super::painter::mark_width;
use crate::flow::Flow;

const KO: Color32 = Color32::from_rgb(60, 30, 10);
/// An owned point's square, as a share of a cell's side.
const OWNED_SHARE: f32 = 0.34;
/// A point that is owned less surely than this is left bare.
const DOUBTFUL: f32 = 0.2;

pub fn annotations(painter: &Painter, grid: &Grid, radius: f32, flow: &Flow) {
    if let Some(point) = flow.ko() {
        let square = Rect::from_center_size(grid.center(point), Vec2::splat(radius * 1.1));
        painter.rect_stroke(square, 0, (mark_width(radius), KO), StrokeKind::Middle);
    }
    for (point, owner) in flow.territory() {
        owned(painter, grid, point, owner, 1.0);
    }
}

/// An estimate: the surer a point's owner is, the larger its square.
pub fn ownership(painter: &Painter, grid: &Grid, flow: &Flow, values: &[f32]) {
    for (point, &value) in grid.variant.points().zip(values) {
        let owner = if value > 0.0 { Color::Black } else { Color::White };
        if value.abs() >= DOUBTFUL && flow.position().stone(point) != Some(owner) {
            owned(painter, grid, point, owner, value.abs().min(1.0));
        }
    }
}

fn owned(painter: &Painter, grid: &Grid, point: Point, owner: Color, sureness: f32) {
    let side = grid.pitch * OWNED_SHARE * sureness.sqrt();
    let fill = Color32::from_gray(if owner == Color::Black { 20 } else { 248 });
    painter.rect_filled(Rect::from_center_size(grid.center(point), Vec2::splat(side)), 1, fill);
}
