//! What gives a board its look, and the sizes and colours that all painters share.

use eframe::egui::{Color32, Painter, Pos2, Vec2};
use heibai_rules::Color;

use super::grid::Grid;
use super::shading;
use crate::flow::Flow;
use crate::settings::{BoardSet, Display};

pub const CORNER_RADIUS: u8 = 12;
/// How much of a stone's radius its number takes.
pub const NUMBER_SHARE: f32 = 0.72;
pub const GOLD: Color32 = Color32::from_rgb(236, 190, 74);
pub const RED: Color32 = Color32::from_rgb(200, 20, 30);

/// How one game's board and stones look.
pub trait BoardPainter {
    fn set(&self) -> BoardSet;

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

    fn stone(&self, painter: &Painter, center: Pos2, radius: f32, color: Color) {
        shading::stone(painter, self.set(), center, Vec2::splat(radius), color);
    }

    /// A stone that the last move took from `old`, with `progress` going from 0 to 1.
    fn captured(&self, _: &Painter, _center: Pos2, _radius: f32, _old: Color, _progress: f32) {}

    /// The mark on a point where the mover may play. Where nearly all are legal, there is none.
    fn legal_mark(&self, _: &Painter, _center: Pos2, _radius: f32) {}

    /// What the game points out, over the stones.
    fn annotations(&self, _: &Painter, _: &Grid, _: &Flow, _: Display) {}
}

/// The width of a line drawn on a stone of this radius.
pub fn mark_width(radius: f32) -> f32 {
    (radius * 0.14).max(1.5)
}
