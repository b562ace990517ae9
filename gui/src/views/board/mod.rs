//! The board of any game: its stones, its marks and its input. A [`BoardPainter`] gives its look.

mod analysis;
mod go;
mod gomoku;
mod grid;
mod input;
mod marks;
mod reversi;
mod shading;
mod wood;

use std::collections::BTreeSet;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui};
use eframe::egui::{Vec2, vec2};
use heibai_rules::{Color, GameKind, Move, Point};

use super::Scene;
use super::widgets::Wheel;
use crate::flow::Flow;
use crate::games::features;
use crate::settings::Display;
use crate::theme;
use grid::Grid;
pub use marks::paint_mark;

pub const CORNER_RADIUS: u8 = 12;
/// For a stone that is not there yet, or is dead.
const GHOST_OPACITY: f32 = 0.45;
/// How much of a stone's radius its number takes.
const NUMBER_SHARE: f32 = 0.72;
/// Sets the gold dot off from a white stone.
const LAST_MOVE_EDGE: Color32 = Color32::from_rgb(170, 125, 25);
const HINT_EDGE: Color32 = Color32::from_rgb(20, 60, 110);
const MISTAKE: Color32 = Color32::from_rgb(235, 50, 50);
const RED: Color32 = Color32::from_rgb(200, 20, 30);

/// How one game's board and stones look.
pub trait BoardPainter {
    /// The empty board, with its frame.
    fn surface(&self, painter: &Painter, grid: &Grid);

    fn coordinate_color(&self) -> Color32;

    /// The colour of a record's mark on an empty point.
    fn ink(&self) -> Color32 {
        Color32::WHITE
    }

    /// The colour that hides the lines behind a label, where lines cross the points.
    fn ground(&self) -> Option<Color32> {
        None
    }

    /// A stone's radius on the board, as a share of a cell's side.
    fn stone_share(&self) -> f32;

    fn stone(&self, painter: &Painter, center: Pos2, radius: f32, color: Color);

    /// A stone that the last move took from `old`, with `progress` going from 0 to 1.
    fn captured(&self, _: &Painter, _center: Pos2, _radius: f32, _old: Color, _progress: f32) {}

    /// The mark on a point where the mover may play. Where nearly all are legal, there is none.
    fn legal_mark(&self, _: &Painter, _center: Pos2, _radius: f32) {}

    /// What the game points out, over the stones.
    fn remarks(&self, _: &Painter, _: &Grid, _: &Flow, _: Display) {}
}

pub fn painter(game: GameKind) -> &'static dyn BoardPainter {
    match game {
        GameKind::Reversi => &reversi::Felt,
        _ => &wood::Wood,
    }
}

#[derive(Default)]
pub struct BoardView {
    /// The size of the board, and the point on it that Tab comes back to.
    cursor: Option<(u8, Point)>,
    wheel: Wheel,
}

impl BoardView {
    /// Returns the place of the winning line, if there is one. A board that `is_posing` for its
    /// picture shows nothing of the pointer.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        scene: &mut Scene,
        rect: Rect,
        is_posing: bool,
    ) -> Option<Rect> {
        let Scene { app, flow, .. } = *scene;
        let grid = Grid::new(flow.game().variant(), rect, ui.pixels_per_point());
        let takes_moves = !is_posing && scene.pen.is_none();
        let playable = if takes_moves { app.playable_points() } else { Vec::new() };
        let mut attention = input::read(ui, scene, &grid, &playable, &mut self.cursor);
        if is_posing {
            attention = input::Attention::default();
        }
        self.wheel.browse(ui, scene, rect);

        let (canvas, look) = (ui.painter(), painter(grid.variant.game()));
        let radius = grid.pitch * look.stone_share();
        look.surface(canvas, &grid);
        paint_coordinates(canvas, &grid, look.coordinate_color());
        let ghost = if let Some(editor) = &app.editor {
            for (&point, &color) in &editor.stones {
                look.stone(canvas, grid.center(point), radius, color);
            }
            attention.hovered.filter(|point| !editor.stones.contains_key(point)).zip(editor.brush)
        } else {
            paint_position(canvas, &grid, look, scene);
            if app.settings.display.legal_moves && flow.flip().is_none() {
                for &point in playable.iter().filter(|&&point| attention.hovered != Some(point)) {
                    look.legal_mark(canvas, grid.center(point), radius);
                }
            }
            if flow.is_studied() && takes_moves {
                marks::paint_next_moves(canvas, &grid, flow);
            }
            let pointed = attention.hovered.or(attention.focused);
            let line = pointed.and_then(|point| analysis::candidate_at(scene, point));
            paint_advice(canvas, &grid, look, scene, line.map(|info| &info.line[..]));
            let hovered =
                attention.hovered.filter(|point| line.is_none() && playable.contains(point));
            hovered.zip(Some(flow.position().to_move()))
        };
        if let Some((point, color)) = ghost {
            faded(canvas).circle_filled(grid.center(point), radius, shading::flat_color(color));
        }
        if let Some(point) = attention.focused {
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

/// The width of a line drawn on a stone of this radius.
fn mark_width(radius: f32) -> f32 {
    (radius * 0.14).max(1.5)
}

fn faded(canvas: &Painter) -> Painter {
    let mut faded = canvas.clone();
    faded.multiply_opacity(GHOST_OPACITY);
    faded
}

fn paint_position(canvas: &Painter, grid: &Grid, look: &dyn BoardPainter, scene: &Scene) {
    let (flow, display) = (scene.flow, scene.app.settings.display);
    let (radius, judgement) = (grid.pitch * look.stone_share(), scene.app.judgement());
    let dead = judgement.map_or_else(|| flow.dead_stones(), |judgement| judgement.dead.clone());
    paint_stones(canvas, grid, look, flow, &dead);
    match judgement.and_then(|judgement| judgement.ownership.as_ref()) {
        Some(values) => go::ownership(canvas, grid, flow, values),
        None => look.remarks(canvas, grid, flow, display),
    }
    if display.move_numbers && !features(grid.variant.game()).flips {
        paint_numbers(canvas, grid, flow, radius);
    } else if let Some(point) = flow.last_stone().filter(|&it| flow.position().stone(it).is_some())
    {
        let edge = Stroke::new(1.0, LAST_MOVE_EDGE);
        let dot = (radius * 0.19).max(4.0).min(radius * 0.35);
        canvas.circle(grid.center(point), dot, theme::GOLD, edge);
    }
    marks::paint(canvas, grid, look, flow);
}

/// What engines have to say. The `line` that is pointed at takes the place of the rest.
fn paint_advice(
    canvas: &Painter,
    grid: &Grid,
    look: &dyn BoardPainter,
    scene: &Scene,
    line: Option<&[Move]>,
) {
    let radius = grid.pitch * look.stone_share();
    if let Some(line) = line {
        return analysis::paint_line(canvas, grid, look, scene.flow.position(), line);
    }
    let (good, bad) = scene.app.pointers();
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
    look: &dyn BoardPainter,
    flow: &Flow,
    dead: &[Point],
) {
    let (radius, faded) = (grid.pitch * look.stone_share(), faded(canvas));
    let change = flow.last_move().map(|(before, _)| before).zip(flow.flip());
    for point in grid.variant.points() {
        let (center, stone) = (grid.center(point), flow.position().stone(point));
        if let Some((before, progress)) = change
            && let Some(old) = before.stone(point)
            && stone != Some(old)
        {
            look.captured(canvas, center, radius, old, progress);
        } else if let Some(color) = stone.filter(|_| dead.contains(&point)) {
            faded.circle_filled(center, radius, shading::flat_color(color));
        } else if let Some(color) = stone {
            look.stone(canvas, center, radius, color);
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
