//! Reversi's look: green felt, and discs that turn over.

use std::f32::consts::PI;

use eframe::egui::{Color32, Mesh, Painter, Pos2, Stroke, StrokeKind, vec2};
use heibai_rules::Color;

use super::grid::Grid;
use super::painter::{BoardPainter, CORNER_RADIUS};
use super::{grain, shading};
use crate::settings::BoardSet;

/// Flat, and used for the squares alone: screenshot checks find the board by them.
const FELT: [Color32; 2] = [Color32::from_rgb(30, 110, 50), Color32::from_rgb(25, 90, 40)];
const LINE: Color32 = Color32::from_rgb(12, 48, 22);
const FRAME: Color32 = Color32::from_rgb(43, 33, 24);
const FRAME_EDGE: Color32 = Color32::from_rgb(78, 61, 42);
const COORDINATES: Color32 = Color32::from_rgb(206, 188, 152);
const LEGAL: Color32 = Color32::from_rgba_unmultiplied_const(130, 240, 140, 110);
/// A disc's thickness, which is all that shows half-way through a flip, as a share of its width.
const EDGE_ON: f32 = 0.08;

const FLAT: [Color32; 3] = [
    Color32::from_rgb(62, 134, 104),
    Color32::from_rgb(44, 102, 79),
    Color32::from_rgb(44, 102, 79),
];
/// The cloth, its lines, and its edge under the wooden frame.
const CLOTH: [Color32; 3] =
    [Color32::from_rgb(40, 120, 82), Color32::from_rgb(20, 72, 48), Color32::from_rgb(36, 26, 18)];

pub struct Felt(pub BoardSet);

impl Felt {
    /// Paints all that lies under the lines, and returns their colour.
    fn paint_ground(&self, painter: &Painter, grid: &Grid) -> Color32 {
        let [cloth, line, edge] = if self.0 == BoardSet::Flat { FLAT } else { CLOTH };
        match self.0 {
            BoardSet::Classic => return chequered(painter, grid),
            BoardSet::Flat => painter.rect_filled(grid.outer, 4, edge),
            BoardSet::Wood => painter.add(grain::WALNUT.mesh(grid.outer)),
        };
        painter.rect(grid.inner, 0, cloth, (1.5, edge), StrokeKind::Outside);
        line
    }
}

fn chequered(painter: &Painter, grid: &Grid) -> Color32 {
    let edge = Stroke::new(1.0, FRAME_EDGE);
    painter.rect(grid.outer, CORNER_RADIUS, FRAME, edge, StrokeKind::Inside);
    painter.rect(grid.inner.expand(2.0), 2, LINE, edge, StrokeKind::Outside);
    let mut squares = Mesh::default();
    for point in grid.variant.points() {
        squares
            .add_colored_rect(grid.cell(point), FELT[usize::from((point.column + point.row) % 2)]);
    }
    painter.add(squares);
    LINE
}

impl BoardPainter for Felt {
    fn set(&self) -> BoardSet {
        self.0
    }

    fn surface(&self, painter: &Painter, grid: &Grid) {
        let line = Stroke::new(1.0, self.paint_ground(painter, grid));
        for index in (1..grid.variant.size()).map(f32::from) {
            let crossing = grid.at(index, index);
            painter.hline(grid.inner.x_range(), crossing.y, line);
            painter.vline(crossing.x, grid.inner.y_range(), line);
        }
        for (column, row) in [(2.0, 2.0), (6.0, 2.0), (2.0, 6.0), (6.0, 6.0)] {
            painter.circle_filled(grid.at(column, row), grid.pitch * 0.06, line.color);
        }
    }

    fn coordinate_color(&self) -> Color32 {
        if self.0 == BoardSet::Flat { Color32::from_rgb(208, 230, 218) } else { COORDINATES }
    }

    fn stone_share(&self) -> f32 {
        0.41
    }

    fn captured(&self, painter: &Painter, center: Pos2, radius: f32, old: Color, progress: f32) {
        let color = if progress < 0.5 { old } else { old.opponent() };
        let width = (progress * PI).cos().abs().max(EDGE_ON);
        shading::stone(painter, self.0, center, vec2(radius * width, radius), color);
    }

    fn legal_mark(&self, painter: &Painter, center: Pos2, radius: f32) {
        painter.circle_filled(
            center,
            radius * 0.28,
            if self.0 == BoardSet::Classic { LEGAL } else { Color32::from_white_alpha(64) },
        );
    }
}
