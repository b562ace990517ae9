//! The views that every screen has, with what they remember between frames.

use eframe::egui::{Rect, Ui};

use crate::views::board::BoardView;
use crate::views::common::Scene;
use crate::views::panels::entry::MoveEntry;
use crate::views::panels::panel::Panel;
use crate::views::panels::{notices, result, status};
use crate::views::screenshot::Screenshot;

pub const MARGIN: f32 = 10.0;

#[derive(Default)]
pub struct Parts {
    board: BoardView,
    pub panel: Panel,
    pub entry: MoveEntry,
    pub screenshot: Screenshot,
}

impl Parts {
    pub fn show_board(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        let is_capturing = self.screenshot.work(ui, scene, rect);
        let winning_line = self.board.show(ui, scene, rect, is_capturing);
        if is_capturing {
            return;
        }
        if let Some(outcome) = scene.app.flow().announced() {
            result::show(ui, scene, outcome, rect, winning_line);
        }
        notices::show_toast(ui, scene, rect);
    }

    /// The field for a move takes the place of the status while it is open.
    pub fn show_status(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        if !self.entry.show(ui, scene, rect) {
            status::show(ui, scene, rect);
        }
    }
}
