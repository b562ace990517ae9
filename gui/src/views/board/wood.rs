//! The look of Gomoku and Go: stones on the lines of a wooden board.

use eframe::egui::emath::GuiRounding;
use eframe::egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind};
use heibai_rules::Point;

use super::grid::Grid;
use super::painter::{BoardPainter, CORNER_RADIUS, RED, mark_width};
use super::{go, gomoku, grain};
use crate::flow::Flow;
use crate::settings::{BoardSet, Display};

const FLAT: Color32 = Color32::from_rgb(230, 205, 156);
const LINE: Color32 = Color32::from_rgb(74, 44, 18);
const FRAME: Color32 = Color32::from_rgb(52, 32, 18);
const FRAME_EDGE: Color32 = Color32::from_rgb(96, 62, 34);
const COORDINATES: Color32 = Color32::from_rgb(228, 204, 168);

pub struct Wood(pub BoardSet);

impl BoardPainter for Wood {
    fn set(&self) -> BoardSet {
        self.0
    }

    fn surface(&self, painter: &Painter, grid: &Grid) {
        match self.0 {
            BoardSet::Classic => {
                painter.rect(
                    grid.outer,
                    CORNER_RADIUS,
                    FRAME,
                    (1.0, FRAME_EDGE),
                    StrokeKind::Inside,
                );
                painter.add(grain::CLASSIC.mesh(grid.inner))
            }
            BoardSet::Flat => painter.rect_filled(grid.outer, 4, FLAT),
            BoardSet::Wood => painter.add(grain::KAYA.mesh(grid.outer)),
        };

        let last = grid.variant.size() - 1;
        let sharp = |index: u8| {
            let along = f32::from(index) + 0.5;
            grid.at(along, along).round_to_pixel_center(painter.pixels_per_point())
        };
        let (lines, line) = (Rect::from_min_max(sharp(0), sharp(last)), Stroke::new(1.0, LINE));
        for crossing in (1..last).map(sharp) {
            painter.hline(lines.x_range(), crossing.y, line);
            painter.vline(crossing.x, lines.y_range(), line);
        }
        painter.rect_stroke(lines, 0, Stroke::new(2.0, LINE), StrokeKind::Middle);
        for Point { column, row } in star_points(grid.variant.size()) {
            let center = Pos2::new(sharp(column).x, sharp(row).y);
            painter.circle_filled(center, (grid.pitch * 0.1).clamp(2.0, 6.0), LINE);
        }
    }

    fn coordinate_color(&self) -> Color32 {
        if self.0 == BoardSet::Classic { COORDINATES } else { LINE }
    }

    fn stone_share(&self) -> f32 {
        if self.0 == BoardSet::Classic { 0.46 } else { 0.48 }
    }

    fn annotations(&self, painter: &Painter, grid: &Grid, flow: &Flow, display: Display) {
        let radius = grid.pitch * self.stone_share();
        gomoku::annotations(painter, grid, radius, flow, display);
        go::annotations(painter, grid, radius, flow);
        if let Some((point, _)) = flow.refusal() {
            painter.circle_stroke(grid.center(point), radius * 0.8, (mark_width(radius), RED));
        }
    }

    fn ink(&self) -> Color32 {
        Color32::BLACK
    }

    fn ground(&self) -> Option<Color32> {
        Some(match self.0 {
            BoardSet::Classic => grain::CLASSIC.mean_color(),
            BoardSet::Flat => FLAT,
            BoardSet::Wood => grain::KAYA.mean_color(),
        })
    }
}

/// Four near the corners, the centre if there is one, and on a large board the sides too.
fn star_points(size: u8) -> Vec<Point> {
    let margin = if size >= 13 { 3 } else { 2 };
    let corners = if size >= 8 { vec![margin, size - 1 - margin] } else { Vec::new() };
    let middle = (size % 2 == 1).then_some(size / 2);
    let lines: Vec<_> = corners.into_iter().chain(middle).collect();
    let crossings = lines.iter().flat_map(|&row| lines.iter().map(move |&x| Point::new(x, row)));
    let is_on_side = |at: &Point| (Some(at.row) == middle) != (Some(at.column) == middle);
    crossings.filter(|point| size >= 19 || !is_on_side(point)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_board_has_its_usual_star_points() {
        assert_eq!([5, 6, 9, 15, 19, 20].map(|size| star_points(size).len()), [1, 0, 5, 5, 9, 4]);
        assert!(star_points(15).contains(&Point::new(11, 3)));
    }
}
