//! Live analysis on the board: each candidate's value, or the line behind the one pointed at.

use eframe::egui::{Align2, Color32, FontId, Painter, Stroke, vec2};
use heibai_protocol::Info;
use heibai_rules::{Color, Move, Point, Position};
use heibai_study::Value;

use super::grid::Grid;
use super::painter::{BoardPainter, mark_width};
use crate::views::common::{Scene, theme, values};

const BEST: Color32 = Color32::from_rgb(110, 200, 250);
/// The other moves go from the first of these to the second, the more they lose.
const GOOD: Color32 = Color32::from_rgb(170, 228, 150);
const POOR: Color32 = Color32::from_rgb(250, 196, 186);
/// What a poor move loses, in discs or points, and in the chance to win.
const POOR_LEAD: f32 = 12.0;
const POOR_RATE: f32 = 0.3;
/// More moves than this are more than the eye can follow.
const LINE_MOVES: usize = 14;
/// On a smaller stone, a second line of text could not be read.
const TWO_LINES_RADIUS: f32 = 13.0;

/// The candidate whose first move is on a point.
pub fn candidate_at<'a>(scene: &Scene<'a>, point: Point) -> Option<&'a Info> {
    scene.app.candidates().iter().find(|info| info.line.first() == Some(&Move::Place(point)))
}

pub fn paint_values(canvas: &Painter, grid: &Grid, scene: &Scene, radius: f32) {
    for (index, info) in scene.app.candidates().iter().enumerate() {
        let Some(&Move::Place(point)) = info.line.first() else { continue };
        let center = grid.center(point);
        // On a large square, the value need not fill it.
        let radius = radius.min(26.0);
        let edge =
            if info.exact { Stroke::new(mark_width(radius), theme::GOLD) } else { Stroke::NONE };
        canvas.circle(center, radius, if index == 0 { BEST } else { shade(scene, info) }, edge);
        let (value, aside) = values::brief(scene, info);
        let write = |text: String, down: f32, size: f32| {
            let size = size.min(3.3 / text.chars().count().max(1) as f32);
            let font = FontId::proportional((radius * size).round().max(6.0));
            let at = center + vec2(0.0, down * radius);
            canvas.text(at, Align2::CENTER_CENTER, text, font, Color32::BLACK);
        };
        match aside.filter(|_| radius >= TWO_LINES_RADIUS) {
            Some(aside) => {
                write(value, -0.26, 0.8);
                write(aside, 0.42, 0.58);
            }
            None => write(value, 0.0, 0.9),
        }
    }
}

fn shade(scene: &Scene, info: &Info) -> Color32 {
    let value = |info| Value::of(info, scene.flow.position());
    let Some((best, this)) = scene.app.candidates().first().and_then(value).zip(value(info)) else {
        return GOOD;
    };
    let [best, this] = [best, this].map(|it| it.for_side(scene.flow.position().to_move()));
    let poorness = match best.lead.zip(this.lead) {
        Some((best, this)) => (best - this) / POOR_LEAD,
        None => (best.win_rate - this.win_rate) / POOR_RATE,
    };
    GOOD.lerp_to_gamma(POOR, poorness.clamp(0.0, 1.0))
}

/// Numbered stones for the moves that are expected. Where two fall on one point, the first stands.
pub fn paint_line(
    canvas: &Painter,
    grid: &Grid,
    painter: &dyn BoardPainter,
    from: &Position,
    line: &[Move],
) {
    let radius = grid.pitch * painter.stone_share();
    for (number, (point, color)) in stones_of(from, line).into_iter().enumerate().rev() {
        let center = grid.center(point);
        painter.stone(canvas, center, radius, color);
        canvas.circle_stroke(center, radius, (mark_width(radius) * 0.7, BEST));
        let ink = if color == Color::Black { theme::TEXT } else { theme::SUNKEN };
        canvas.text(
            center,
            Align2::CENTER_CENTER,
            number + 1,
            FontId::proportional(radius.round()),
            ink,
        );
    }
}

/// The stones that a line puts down, as far as it is legal.
fn stones_of(from: &Position, line: &[Move]) -> Vec<(Point, Color)> {
    let (mut position, mut stones) = (from.clone(), Vec::new());
    for &played in line.iter().take(LINE_MOVES) {
        if played != Move::Pass && position.must_pass() {
            let _ = position.play(Move::Pass);
        }
        let color = position.to_move();
        match (position.play(played), played) {
            (Err(_), _) => break,
            (Ok(()), Move::Place(point)) => stones.push((point, color)),
            (Ok(()), Move::Pass) => {}
        }
    }
    stones
}
