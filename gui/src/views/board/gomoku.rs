//! The marks of five in a row: threats, forbidden points and the winning line.

use eframe::egui::{Color32, Painter, Stroke};
use heibai_rules::gomoku::ThreatKind;

use super::grid::Grid;
use super::marks;
use super::painter::{NUMBER_SHARE, RED, mark_width};
use crate::flow::Flow;
use crate::settings::Display;

const THREE: Color32 = Color32::from_rgb(20, 90, 220);
const WINNING: Color32 = Color32::from_rgb(255, 64, 48);

pub fn annotations(painter: &Painter, grid: &Grid, radius: f32, flow: &Flow, display: Display) {
    let width = mark_width(radius);
    if display.threats {
        // Fours come last, and so lie on top.
        for threat in flow.threats().1.iter().rev() {
            let color = if threat.kind == ThreatKind::Four { RED } else { THREE };
            for &stone in &threat.stones {
                painter.circle_stroke(grid.center(stone), radius - width / 2.0, (width, color));
            }
            for &point in &threat.points {
                painter.circle_filled(grid.center(point), radius * 0.28, color);
            }
        }
    }
    for (point, _) in flow.forbidden() {
        marks::cross(painter, grid.center(point), radius, Stroke::new(width * 1.2, RED));
    }
    let line: Vec<_> = flow.winning_line().into_iter().map(|at| grid.center(at)).collect();
    let stroke = Stroke::new(radius * 0.26, WINNING);
    if display.move_numbers {
        // The line goes round each number, and not through it.
        let ring = radius * NUMBER_SHARE;
        for &[from, to] in line.array_windows() {
            let gap = (to - from).normalized() * ring;
            painter.line_segment([from + gap, to - gap], stroke);
        }
        for &center in &line {
            painter.circle_stroke(center, ring, (width, WINNING));
        }
    } else if let [first, .., last] = line[..] {
        painter.line_segment([first, last], stroke);
        for end in [first, last] {
            painter.circle_filled(end, stroke.width / 2.0, WINNING);
        }
    }
}
