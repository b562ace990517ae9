//! Where everything goes: beside the board in a wide window, above and below it in a tall one.

use eframe::egui::{Rect, Ui, Vec2, pos2, vec2};
use heibai_rules::Color;

use super::board::BoardView;
use super::widgets::side_by_side;
use super::{Scene, cards, controls, heading, moves, notices, result, status};
use crate::theme::GAP;

const MARGIN: f32 = 16.0;
const SIDEBAR_WIDTH: f32 = 292.0;
/// Less room than this shows too little of the move list to be of use.
const MIN_LIST_HEIGHT: f32 = 36.0;
/// All that a tall window shows besides the board.
const BARS_HEIGHT: f32 =
    heading::HEIGHT + cards::HEIGHT + status::HEIGHT + controls::HEIGHT + 4.0 * GAP;
const MIN_SIDEBAR_HEIGHT: f32 = BARS_HEIGHT + cards::HEIGHT + 2.0 * GAP;

pub fn show(ui: &mut Ui, scene: &mut Scene, board: &mut BoardView) {
    let room = ui.max_rect().shrink(MARGIN);
    let side_if_wide = room.height().min(room.width() - SIDEBAR_WIDTH - MARGIN);
    let side_if_tall = room.width().min(room.height() - BARS_HEIGHT);
    if side_if_wide >= side_if_tall {
        wide(ui, scene, board, room, side_if_wide.max(1.0));
    } else {
        tall(ui, scene, board, room);
    }
}

fn wide(ui: &mut Ui, scene: &mut Scene, board: &mut BoardView, room: Rect, side: f32) {
    let height = side.max(MIN_SIDEBAR_HEIGHT + 2.0 * MIN_LIST_HEIGHT).min(room.height());
    let all = Rect::from_center_size(room.center(), vec2(side + MARGIN + SIDEBAR_WIDTH, height));
    let board_center = pos2(all.left() + side / 2.0, all.center().y);
    show_board(ui, scene, board, Rect::from_center_size(board_center, Vec2::splat(side)));

    let mut rest = all.with_min_x(all.right() - SIDEBAR_WIDTH);
    let top_row = cut_top(&mut rest, heading::HEIGHT);
    for color in Color::BOTH {
        cards::show(ui, scene, color, cut_top(&mut rest, cards::HEIGHT));
    }
    status::show(ui, scene, cut_top(&mut rest, status::HEIGHT));
    controls::show(ui, scene, cut_bottom(&mut rest, controls::HEIGHT));
    // Shown after the buttons, so that Tab goes from the board to those first.
    heading::show(ui, scene, top_row);
    // Where room is short, a notice covers the cards, and never the board or the buttons.
    let notice_top = rest.top().min(rest.bottom() - notices::HEIGHT).max(top_row.bottom() + GAP);
    if let Some(notice_bottom) = notices::show(ui, scene, rest.with_min_y(notice_top)) {
        rest.set_top(rest.top().max(notice_bottom + GAP));
    }
    if rest.height() >= MIN_LIST_HEIGHT {
        moves::show(ui, scene, rest);
    }
}

fn tall(ui: &mut Ui, scene: &mut Scene, board: &mut BoardView, room: Rect) {
    let notice_height = if scene.app.notices.is_empty() { 0.0 } else { notices::HEIGHT };
    let bars_height = BARS_HEIGHT + notice_height;
    let side = room.width().min(room.height() - bars_height).max(1.0);
    let height = side + bars_height;
    let width = side.max(2.0 * SIDEBAR_WIDTH).min(room.width());
    let mut rest = Rect::from_center_size(room.center(), vec2(width, height));

    let top_row = cut_top(&mut rest, heading::HEIGHT);
    let halves = side_by_side::<2>(cut_top(&mut rest, cards::HEIGHT));
    for (color, half) in Color::BOTH.into_iter().zip(halves) {
        cards::show(ui, scene, color, half);
    }
    let board_center = cut_top(&mut rest, side).center();
    show_board(ui, scene, board, Rect::from_center_size(board_center, Vec2::splat(side)));
    status::show(ui, scene, cut_top(&mut rest, status::HEIGHT));
    controls::show(ui, scene, cut_top(&mut rest, controls::HEIGHT));
    heading::show(ui, scene, top_row);
    notices::show(ui, scene, rest);
}

fn show_board(ui: &mut Ui, scene: &mut Scene, board: &mut BoardView, rect: Rect) {
    let winning_line = board.show(ui, scene, rect);
    if let Some(outcome) = scene.app.flow.announced() {
        result::show(ui, scene, outcome, rect, winning_line);
    } else if scene.app.flow.has_just_restarted() {
        notices::show_restart(ui, scene, rect);
    }
}

/// Takes a strip, and a gap after it, off the top of `rest`.
fn cut_top(rest: &mut Rect, height: f32) -> Rect {
    let strip = rest.with_max_y(rest.top() + height);
    rest.set_top(strip.bottom() + GAP);
    strip
}

fn cut_bottom(rest: &mut Rect, height: f32) -> Rect {
    let strip = rest.with_min_y(rest.bottom() - height);
    rest.set_bottom(strip.top() - GAP);
    strip
}
