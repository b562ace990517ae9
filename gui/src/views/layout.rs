//! Where everything goes: beside the board in a wide window, above and below it in a tall one.

use eframe::egui::{Rect, Ui, Vec2, pos2, vec2};
use heibai_rules::Color;

use super::board::BoardView;
use super::common::{GAP, Scene, cut_bottom, cut_top, side_by_side};
use super::panels::{cards, controls, heading, moves, network, notices, panel, result, status};
use super::screenshot::Screenshot;

const MARGIN: f32 = 16.0;
const SIDEBAR_WIDTH: f32 = 292.0;
/// A panel spreads into room that the board cannot use, up to this width.
const WIDEST_PANEL: f32 = 440.0;
/// A panel's height under the board, and its least beside it.
const PANEL_HEIGHT: f32 = 230.0;
const NETWORK_HEIGHT: f32 = 170.0;
/// Less room than this shows too little of the move list to be of use.
const MIN_LIST_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct Workspace {
    board: BoardView,
    pub panel: panel::Panel,
    pub screenshot: Screenshot,
}

impl Workspace {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene) {
        let room = ui.max_rect().shrink(MARGIN);
        let side_if_wide = room.height().min(room.width() - SIDEBAR_WIDTH - MARGIN);
        let side_if_tall = room.width().min(room.height() - bars_height(scene));
        if side_if_wide >= side_if_tall {
            self.wide(ui, scene, room, side_if_wide.max(1.0));
        } else {
            self.tall(ui, scene, room);
        }
    }

    fn wide(&mut self, ui: &mut Ui, scene: &mut Scene, room: Rect, side: f32) {
        let has_panel = panel::is_wanted(scene.app);
        let extra = notices::height(scene.app).max(2.0 * (GAP + MIN_LIST_HEIGHT));
        let least_height = bars_height(scene) + cards::height(scene.app) + extra;
        let height = side.max(least_height).min(room.height());
        let widest = if has_panel { WIDEST_PANEL } else { SIDEBAR_WIDTH };
        let width = (room.width() - side - MARGIN).clamp(SIDEBAR_WIDTH, widest);
        let all = Rect::from_center_size(room.center(), vec2(side + MARGIN + width, height));
        let board_center = pos2(all.left() + side / 2.0, all.center().y);
        self.show_board(ui, scene, Rect::from_center_size(board_center, Vec2::splat(side)));

        let mut rest = all.with_min_x(all.right() - width);
        let top_row = cut_top(&mut rest, heading::HEIGHT);
        for color in Color::BOTH {
            cards::show(ui, scene, color, cut_top(&mut rest, cards::height(scene.app)));
        }
        status::show(ui, scene, cut_top(&mut rest, status::HEIGHT));
        controls::show(ui, scene, cut_bottom(&mut rest, controls::height(scene.app)));
        // Shown after the buttons, so that Tab goes from the board to those first.
        heading::show(ui, scene, top_row);
        // Where room is short, a notice covers the cards, and never the board or the buttons.
        let notice_top =
            rest.top().min(rest.bottom() - notices::height(scene.app)).max(top_row.bottom() + GAP);
        if let Some(notice_bottom) = notices::show(ui, scene, rest.with_min_y(notice_top)) {
            rest.set_top(rest.top().max(notice_bottom + GAP));
        }
        if has_panel {
            self.panel.show(ui, scene, rest);
        } else if rest.height() >= MIN_LIST_HEIGHT {
            moves::show(ui, scene, rest);
        }
    }

    fn tall(&mut self, ui: &mut Ui, scene: &mut Scene, room: Rect) {
        let bars_height = bars_height(scene) + notices::height(scene.app);
        let side = room.width().min(room.height() - bars_height).max(1.0);
        let height = side + bars_height;
        let width = side.max(2.0 * SIDEBAR_WIDTH).min(room.width());
        let mut rest = Rect::from_center_size(room.center(), vec2(width, height));

        let top_row = cut_top(&mut rest, heading::HEIGHT);
        let halves = side_by_side::<2>(cut_top(&mut rest, cards::height(scene.app)));
        for (color, half) in Color::BOTH.into_iter().zip(halves) {
            cards::show(ui, scene, color, half);
        }
        let board_center = cut_top(&mut rest, side).center();
        self.show_board(ui, scene, Rect::from_center_size(board_center, Vec2::splat(side)));
        status::show(ui, scene, cut_top(&mut rest, status::HEIGHT));
        let panel = panel::is_wanted(scene.app).then(|| cut_top(&mut rest, panel_height(scene)));
        controls::show(ui, scene, cut_top(&mut rest, controls::height(scene.app)));
        heading::show(ui, scene, top_row);
        notices::show(ui, scene, rest);
        if let Some(rect) = panel {
            self.panel.show(ui, scene, rect);
        }
    }

    fn show_board(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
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
}

/// A network game's card needs less than other panels, but shares the room with Go's count.
fn panel_height(scene: &Scene) -> f32 {
    let Scene { app, flow, .. } = scene;
    if app.network.is_none() || flow.is_studied() || app.has_overlay() {
        PANEL_HEIGHT
    } else if flow.is_counting() || flow.count().is_some() {
        NETWORK_HEIGHT + network::LOW_HEIGHT
    } else {
        NETWORK_HEIGHT
    }
}

/// All that a tall window shows besides the board.
fn bars_height(scene: &Scene) -> f32 {
    let panel = if panel::is_wanted(scene.app) { panel_height(scene) + GAP } else { 0.0 };
    let bars = cards::height(scene.app) + status::HEIGHT + controls::height(scene.app);
    heading::HEIGHT + bars + panel + 4.0 * GAP
}
