//! The board as a widget: its stones, its marks and its input.

use std::collections::BTreeSet;

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use heibai_rules::{Color, GameKind, Move, Point};

use super::grid::Grid;
use super::painter::{BoardPainter, NUMBER_SHARE, mark_width};
use super::{analysis, go, input, marks, reversi, shading, wood};
use crate::flow::Flow;
use crate::games::{PainterKind, features};
use crate::views::common::{Scene, Wheel, theme};

/// For a stone that is not there yet, or is dead.
const GHOST_OPACITY: f32 = 0.45;

/// Sets the gold dot off from a white stone.
const LAST_MOVE_EDGE: Color32 = Color32::from_rgb(170, 125, 25);
const HINT_EDGE: Color32 = Color32::from_rgb(20, 60, 110);
const MISTAKE: Color32 = Color32::from_rgb(235, 50, 50);

pub fn painter_of(game: GameKind) -> &'static dyn BoardPainter {
    match features(game).painter {
        PainterKind::Felt => &reversi::Felt,
        PainterKind::Wood => &wood::Wood,
    }
}

#[derive(Default)]
pub struct BoardView {
    /// The size of the board, and the point on it that Tab comes back to.
    cursor: Option<(u8, Point)>,
    wheel: Wheel,
}

impl BoardView {
    /// Returns the place of the winning line, if there is one. A board that is being captured for a
    /// picture shows nothing of the pointer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        rect: Rect,
        is_capturing: bool,
    ) -> Option<Rect> {
        let Scene { app, flow, .. } = *scene;
        let grid = Grid::new(flow.game().variant(), rect, ui.pixels_per_point());
        let takes_moves = !is_capturing && scene.tool.is_none();
        let playable = if takes_moves { app.playable_points() } else { Vec::new() };
        let mut pointed_at = input::read(ui, scene, &grid, &playable, &mut self.cursor);
        if is_capturing {
            pointed_at = input::Pointed::default();
        }
        self.wheel.browse(ui, scene, rect);

        let (canvas, painter) = (ui.painter(), painter_of(grid.variant.game()));
        let radius = grid.pitch * painter.stone_share();
        painter.surface(canvas, &grid);
        paint_coordinates(canvas, &grid, painter.coordinate_color());
        let ghost = if let Some(editor) = app.editor() {
            for (&point, &color) in &editor.stones {
                painter.stone(canvas, grid.center(point), radius, color);
            }
            pointed_at.hovered.filter(|point| !editor.stones.contains_key(point)).zip(editor.brush)
        } else {
            paint_position(canvas, &grid, painter, scene);
            if app.settings.display.legal_moves && flow.flip().is_none() {
                for &point in playable.iter().filter(|&&point| pointed_at.hovered != Some(point)) {
                    painter.legal_mark(canvas, grid.center(point), radius);
                }
            }
            if flow.is_studied() && takes_moves {
                marks::paint_next_moves(canvas, &grid, flow);
            }
            let pointed = pointed_at.hovered.or(pointed_at.focused);
            let line = pointed.and_then(|point| analysis::candidate_at(scene, point));
            paint_advice(canvas, &grid, painter, scene, line.map(|info| &info.line[..]));
            let hovered =
                pointed_at.hovered.filter(|point| line.is_none() && playable.contains(point));
            hovered.zip(Some(flow.position().to_move()))
        };
        if let Some((point, color)) = ghost {
            faded(canvas).circle_filled(grid.center(point), radius, shading::flat_color(color));
        }
        if let Some(point) = pointed_at.focused {
            let edge = Stroke::new(2.5, theme::GOLD);
            canvas.rect_stroke(grid.cell(point), 3, edge, StrokeKind::Inside);
        }
        flow.winning_line().into_iter().map(|point| grid.cell(point)).reduce(Rect::union)
    }
}

/// A stone in a list or a tree, with a rim that sets it off from the dark.
pub fn small_stone(canvas: &Painter, center: Pos2, radius: f32, color: Color) {
    canvas.circle_filled(center, radius + 1.0, theme::FAINT.gamma_multiply(0.6));
    shading::stone(canvas, center, Vec2::splat(radius), color);
}

fn faded(canvas: &Painter) -> Painter {
    let mut faded = canvas.clone();
    faded.multiply_opacity(GHOST_OPACITY);
    faded
}

fn paint_position(canvas: &Painter, grid: &Grid, painter: &dyn BoardPainter, scene: &Scene) {
    let (flow, display) = (scene.flow, scene.app.settings.display);
    let (radius, judgement) = (grid.pitch * painter.stone_share(), scene.app.judgement());
    let dead = judgement.map_or_else(|| flow.dead_stones(), |judgement| judgement.dead.clone());
    paint_stones(canvas, grid, painter, flow, &dead);
    match judgement.and_then(|judgement| judgement.ownership.as_ref()) {
        Some(values) => go::ownership(canvas, grid, flow, values),
        None => painter.annotations(canvas, grid, flow, display),
    }
    if display.move_numbers && !grid.variant.game().has().flips {
        paint_numbers(canvas, grid, flow, radius);
    } else if let Some(point) = flow.last_stone().filter(|&it| flow.position().stone(it).is_some())
    {
        let edge = Stroke::new(1.0, LAST_MOVE_EDGE);
        let dot = (radius * 0.19).max(4.0).min(radius * 0.35);
        canvas.circle(grid.center(point), dot, theme::GOLD, edge);
    }
    marks::paint(canvas, grid, painter, flow);
}

/// What engines have to say. The `line` that is pointed at takes the place of the rest.
fn paint_advice(
    canvas: &Painter,
    grid: &Grid,
    painter: &dyn BoardPainter,
    scene: &Scene,
    line: Option<&[Move]>,
) {
    let radius = grid.pitch * painter.stone_share();
    if let Some(line) = line {
        return analysis::paint_line(canvas, grid, painter, scene.flow.position(), line);
    }
    let (good, bad) = scene.app.highlights();
    if let Some(Move::Place(point)) = bad {
        marks::cross(
            canvas,
            grid.center(point),
            radius * 1.2,
            Stroke::new(mark_width(radius) * 1.3, MISTAKE),
        );
    }
    analysis::paint_values(canvas, grid, scene, radius);
    if let Some(Move::Place(point)) = good {
        let center = grid.center(point);
        // The dark edge lets the ring be seen on wood too.
        canvas.circle_stroke(center, radius * 0.8 - 1.0, (mark_width(radius) + 2.0, HINT_EDGE));
        canvas.circle_stroke(center, radius * 0.8, (mark_width(radius), theme::HINT));
    }
}

fn paint_stones(
    canvas: &Painter,
    grid: &Grid,
    painter: &dyn BoardPainter,
    flow: &Flow,
    dead: &[Point],
) {
    let (radius, faded) = (grid.pitch * painter.stone_share(), faded(canvas));
    let change = flow.last_move().map(|(before, _)| before).zip(flow.flip());
    for point in grid.variant.points() {
        let (center, stone) = (grid.center(point), flow.position().stone(point));
        if let Some((before, progress)) = change
            && let Some(old) = before.stone(point)
            && stone != Some(old)
        {
            painter.captured(canvas, center, radius, old, progress);
        } else if let Some(color) = stone.filter(|_| dead.contains(&point)) {
            faded.circle_filled(center, radius, shading::flat_color(color));
        } else if let Some(color) = stone {
            painter.stone(canvas, center, radius, color);
        }
    }
}

/// The number of each stone's move. The last one is on gold.
fn paint_numbers(canvas: &Painter, grid: &Grid, flow: &Flow, radius: f32) {
    let (last, mut numbered) = (flow.tree().move_number(flow.node()), BTreeSet::new());
    for (number, &played) in (1..=last).rev().zip(flow.game().moves().iter().rev()) {
        // In Go a stone may have been taken, and another put in its place.
        let Move::Place(point) = played else { continue };
        let Some(color) = flow.position().stone(point).filter(|_| numbered.insert(point)) else {
            continue;
        };
        let center = grid.center(point);
        if number == last {
            canvas.circle_filled(center, radius * NUMBER_SHARE, theme::GOLD);
        }
        let ink = if color == Color::Black && number != last { theme::TEXT } else { theme::SUNKEN };
        let font = FontId::proportional((radius * if number < 100 { 0.95 } else { 0.75 }).round());
        canvas.text(center, Align2::CENTER_CENTER, number, font, ink);
    }
}

fn paint_coordinates(canvas: &Painter, grid: &Grid, color: Color32) {
    let height = (grid.frame_width() * 0.52).min(grid.pitch * 0.6);
    let font = FontId::proportional(height.round().max(7.0));
    let out = grid.frame_width() / 2.0;
    let size = f32::from(grid.variant.size());
    for index in 0..grid.variant.size() {
        let along = f32::from(index) + 0.5;
        let letter = grid.variant.column_label(index).to_string();
        let number = grid.variant.row_label(index).to_string();
        for (center, label) in [
            (grid.at(along, 0.0) - vec2(0.0, out), &letter),
            (grid.at(along, size) + vec2(0.0, out), &letter),
            (grid.at(0.0, along) - vec2(out, 0.0), &number),
            (grid.at(size, along) + vec2(out, 0.0), &number),
        ] {
            canvas.text(center, Align2::CENTER_CENTER, label, font.clone(), color);
        }
    }
}
