//! The board of any game: its stones, its marks and its input. A [`BoardPainter`] gives its look.

mod gomoku;
mod grid;
mod input;
mod reversi;
mod shading;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};
use heibai_rules::{Color, GameKind, Move, Point};

use super::Scene;
use crate::flow::Flow;
use crate::games::features;
use crate::settings::Display;
use crate::theme;
use grid::Grid;

pub const CORNER_RADIUS: u8 = 12;
const GHOST_OPACITY: f32 = 0.45;
/// How much of a stone's radius its number takes.
const NUMBER_SHARE: f32 = 0.72;
/// Sets the gold dot off from a white stone.
const LAST_MOVE_EDGE: Color32 = Color32::from_rgb(170, 125, 25);

/// How one game's board and stones look.
pub trait BoardPainter {
    /// The empty board, with its frame.
    fn surface(&self, painter: &Painter, grid: &Grid);

    fn coordinate_color(&self) -> Color32;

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
        GameKind::Gomoku | GameKind::Go => &gomoku::Wood,
    }
}

#[derive(Default)]
pub struct BoardView {
    /// The size of the board, and the point on it that Tab comes back to.
    cursor: Option<(u8, Point)>,
}

impl BoardView {
    /// Returns the place of the winning line, if there is one.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) -> Option<Rect> {
        let flow = &scene.app.flow;
        let position = flow.position();
        let grid = Grid::new(position.variant(), rect, ui.pixels_per_point());
        let playable = playable_points(flow);
        let attention = input::read(ui, scene, &grid, &playable, &mut self.cursor);

        let (canvas, look) = (ui.painter(), painter(position.variant().game()));
        let radius = grid.pitch * look.stone_share();
        look.surface(canvas, &grid);
        paint_coordinates(canvas, &grid, look.coordinate_color());
        paint_stones(canvas, &grid, look, flow);
        let display = scene.app.settings.display;
        look.remarks(canvas, &grid, flow, display);
        if display.legal_moves && flow.flip().is_none() {
            for &point in playable.iter().filter(|&&point| attention.hovered != Some(point)) {
                look.legal_mark(canvas, grid.center(point), radius);
            }
        }
        if let Some(point) = attention.hovered.filter(|point| playable.contains(point)) {
            let mut faded = canvas.clone();
            faded.multiply_opacity(GHOST_OPACITY);
            let color = shading::flat_color(position.to_move());
            faded.circle_filled(grid.center(point), radius, color);
        }
        if display.move_numbers && !features(grid.variant.game()).flips {
            paint_numbers(canvas, &grid, flow, radius);
        } else if let Some((_, Move::Place(point))) = flow.last_move() {
            let edge = Stroke::new(1.0, LAST_MOVE_EDGE);
            let dot = (radius * 0.19).max(4.0).min(radius * 0.35);
            canvas.circle(grid.center(point), dot, theme::GOLD, edge);
        }
        if let Some(Move::Place(point)) = flow.hint() {
            let ring = Stroke::new(radius * 0.12, theme::HINT);
            canvas.circle_stroke(grid.center(point), radius * 0.8, ring);
        }
        if let Some(point) = attention.focused {
            let edge = Stroke::new(2.5, theme::GOLD);
            canvas.rect_stroke(grid.cell(point), 3, edge, StrokeKind::Inside);
        }
        flow.winning_line().into_iter().map(|point| grid.cell(point)).reduce(Rect::union)
    }
}

/// Where a person may play now.
fn playable_points(flow: &Flow) -> Vec<Point> {
    let moves = if flow.is_persons_turn() { flow.position().legal_moves() } else { Vec::new() };
    let point = |legal| if let Move::Place(point) = legal { Some(point) } else { None };
    moves.into_iter().filter_map(point).collect()
}

fn paint_stones(canvas: &Painter, grid: &Grid, look: &dyn BoardPainter, flow: &Flow) {
    let radius = grid.pitch * look.stone_share();
    let change = flow.last_move().map(|(before, _)| before).zip(flow.flip());
    for point in grid.variant.points() {
        let (center, stone) = (grid.center(point), flow.position().stone(point));
        if let Some((before, progress)) = change
            && let Some(old) = before.stone(point)
            && stone != Some(old)
        {
            look.captured(canvas, center, radius, old, progress);
        } else if let Some(color) = stone {
            look.stone(canvas, center, radius, color);
        }
    }
}

/// The number of each stone's move. The last one is on gold.
fn paint_numbers(canvas: &Painter, grid: &Grid, flow: &Flow, radius: f32) {
    for (number, (before, played)) in (1..).zip(flow.game().history()) {
        let Move::Place(point) = played else { continue };
        let (center, is_last) = (grid.center(point), number == flow.game().moves().len());
        if is_last {
            canvas.circle_filled(center, radius * NUMBER_SHARE, theme::GOLD);
        }
        let is_on_dark = before.to_move() == Color::Black && !is_last;
        let ink = if is_on_dark { theme::TEXT } else { theme::SUNKEN };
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
