//! The list of moves. A click on one shows its position.

use eframe::egui::{Align2, Id, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use heibai_records::NodeId;
use heibai_rules::{Color, Move};

use crate::app::Action;
use crate::flow::Step;
use crate::games::is_numbered;
use crate::views::board::small_stone;
use crate::views::common::theme::{BODY_SIZE, SMALL_SIZE};
use crate::views::common::{ROW_HEIGHT, Scene, has_changed, highlight, loss, place, write};

/// A list that is wide enough for this many of them has four moves in a row, and not two.
const WIDE_CELLS: f32 = 4.0 * 130.0;

#[derive(Clone, Copy)]
struct Turn {
    node: NodeId,
    color: Color,
    played: Move,
    number: Option<usize>,
}

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let (flow, mut count, mut current) = (scene.flow, 0, 0);
    let mut turns = Vec::new();
    for &node in flow.nodes() {
        if let Some((color, played)) = flow.tree()[node].played() {
            let has_number = is_numbered(flow.game().variant().game(), played);
            count += usize::from(has_number);
            turns.push(Turn { node, color, played, number: has_number.then_some(count) });
        }
        if node == flow.node() {
            current = turns.len().saturating_sub(1);
        }
    }
    if turns.is_empty() {
        write(
            ui.painter(),
            rect,
            Align2::CENTER_CENTER,
            scene.texts.get("no-moves"),
            SMALL_SIZE,
            scene.palette.faint,
        );
        return;
    }
    let across = if rect.width() >= WIDE_CELLS { 4 } else { 2 };
    // Whole rows only, so that the top one is never cut through.
    let (rows, seen) = (turns.len().div_ceil(across), (rect.height() / ROW_HEIGHT) as usize);
    place(ui, "moves", rect.with_max_y(rect.top() + seen as f32 * ROW_HEIGHT), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // egui takes a jump past the last frame's end for a pull, and would fling the list back.
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if has_changed(ui, (flow.board_revision(), seen, across)) {
            let top = (current / across).saturating_sub(seen / 2).min(rows.saturating_sub(seen));
            area = area.vertical_scroll_offset(top as f32 * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, rows, |ui, rows| {
            for turns in turns.chunks(across).take(rows.end).skip(rows.start) {
                row(ui, scene, turns, across);
            }
        });
    });
}

fn row(ui: &mut Ui, scene: &mut Scene, turns: &[Turn], across: usize) {
    let Scene { flow, texts, .. } = *scene;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    response.widget_info(|| {
        let entry = |turn: &Turn| {
            let name = texts.move_name(flow.game().variant(), turn.played);
            turn.number.map_or_else(|| name.clone(), |number| format!("{number}. {name}"))
        };
        WidgetInfo::labeled(
            Role::Label,
            true,
            turns.iter().map(entry).collect::<Vec<_>>().join(" "),
        )
    });
    let width = rect.width() / across as f32;
    for (index, &turn) in turns.iter().enumerate() {
        show_turn(
            ui,
            scene,
            turn,
            rect.with_max_x(rect.left() + width).translate(vec2(width * index as f32, 0.0)),
        );
    }
}

fn show_turn(ui: &Ui, scene: &mut Scene, turn: Turn, cell: Rect) {
    let Scene { app, flow, palette, .. } = *scene;
    let name = scene.texts.move_name(flow.game().variant(), turn.played);
    let response = ui.interact(cell, Id::unique(("move", turn.node)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    if response.clicked() {
        scene.act(Action::Go(Step::To(turn.node)));
    }
    highlight(
        ui,
        &response,
        turn.node == flow.node() && (flow.is_studied() || flow.is_elsewhere()),
    );
    let (painter, stone) = (ui.painter(), cell.left_center() + vec2(33.0, 0.0));
    if let Some(number) = turn.number {
        let slot = cell.with_max_x(cell.left() + 24.0);
        write(
            painter,
            slot.with_min_x(slot.left() - 12.0),
            Align2::RIGHT_CENTER,
            number.to_string(),
            SMALL_SIZE,
            palette.faint,
        );
    }
    small_stone(painter, stone, 5.0, turn.color);
    write(
        painter,
        cell.with_min_x(stone.x + 9.0),
        Align2::LEFT_CENTER,
        name,
        BODY_SIZE,
        palette.text,
    );
    if !flow.is_studied() {
        return;
    }
    if !flow.tree()[turn.node].comment().is_empty() {
        painter.circle_filled(stone, 2.5, loss::BEST);
    }
    if let Some(job) = &app.current.review
        && let Some(lost) = job.at(turn.node).and_then(|it| it.loss).filter(|&lost| lost > 0.0)
    {
        loss::chip(
            painter,
            cell.with_max_x((cell.left() + 124.0).min(cell.right() - 1.0)),
            lost,
            job.review.unit(),
        );
    }
}
