//! The list of moves. A click on one shows its position.

use eframe::egui::{Align2, FontId, Id, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use heibai_records::NodeId;
use heibai_rules::{Color, Move};

use crate::app::Action;
use crate::flow::Step;
use crate::views::board::small_stone;
use crate::views::common::{Scene, has_changed, place, theme, values};

const ROW_HEIGHT: f32 = 24.0;

#[derive(Clone, Copy)]
struct Turn {
    node: NodeId,
    color: Color,
    played: Move,
}

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let flow = scene.flow;
    let turn =
        |&node| flow.tree()[node].played().map(|(color, played)| Turn { node, color, played });
    let turns: Vec<_> = flow.nodes().iter().filter_map(turn).collect();
    ui.painter().rect_filled(rect, theme::RADIUS, theme::CARD);
    if turns.is_empty() {
        let (text, font) = (scene.texts.get("no-moves"), FontId::proportional(14.0));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, theme::FAINT);
        return;
    }
    // Whole rows only, so that the top one is never cut through.
    let (rows, seen) = (turns.len().div_ceil(2), ((rect.height() - 12.0) / ROW_HEIGHT) as usize);
    let size = vec2(rect.width() - 12.0, seen as f32 * ROW_HEIGHT);
    place(ui, "moves", Rect::from_center_size(rect.center(), size), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        // egui takes a jump past the last frame's end for a pull, and would fling the list back.
        ui.spacing_mut().scroll.kinetic.rubber_band = false;
        let mut area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if has_changed(ui, (flow.board_revision(), seen)) {
            let current = flow.tree().move_number(flow.node()).saturating_sub(1) / 2;
            let top = current.saturating_sub(seen / 2).min(rows.saturating_sub(seen));
            area = area.vertical_scroll_offset(top as f32 * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, rows, |ui, rows| {
            for (index, pair) in turns.chunks(2).enumerate().take(rows.end).skip(rows.start) {
                row(ui, scene, index + 1, pair);
            }
        });
    });
}

fn row(ui: &mut Ui, scene: &mut Scene, number: usize, pair: &[Turn]) {
    let Scene { flow, texts, .. } = *scene;
    let variant = flow.game().variant();
    // Where stones can bear numbers, the list has the same ones.
    let numbers = if variant.game().has().flips {
        [Some(number), None]
    } else {
        [Some(2 * number - 1), Some(2 * number)]
    };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    response.widget_info(|| {
        let entry = |(turn, number): (&Turn, _)| match number {
            Some(number) => format!("{number}. {}", texts.move_name(variant, turn.played)),
            None => texts.move_name(variant, turn.played),
        };
        let entries: Vec<_> = pair.iter().zip(numbers).map(entry).collect();
        WidgetInfo::labeled(Role::Label, true, entries.join(" "))
    });
    if number.is_multiple_of(2) {
        ui.painter().rect_filled(rect, 5, theme::RAISED.gamma_multiply(0.45));
    }
    let cells = <[Rect; 2]>::from(rect.split_left_right_at_fraction(0.5));
    for ((&turn, number), cell) in pair.iter().zip(numbers).zip(cells) {
        show_turn(ui, scene, turn, number, cell);
    }
}

fn show_turn(ui: &Ui, scene: &mut Scene, turn: Turn, number: Option<usize>, cell: Rect) {
    let (flow, variant) = (scene.flow, scene.flow.game().variant());
    let name = scene.texts.move_name(variant, turn.played);
    let response = ui.interact(cell, Id::unique(("move", turn.node)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    if response.clicked() {
        scene.act(Action::Go(Step::To(turn.node)));
    }
    let (painter, font) = (ui.painter(), FontId::proportional(15.0));
    if turn.node == flow.node() && (flow.is_studied() || flow.is_elsewhere()) {
        painter.rect_filled(cell, 5, ui.visuals().selection.bg_fill);
    } else if response.hovered() {
        painter.rect_filled(cell, 5, theme::RAISED);
    }
    let at = |x| cell.left_center() + vec2(x, 0.0);
    if let Some(number) = number {
        painter.text(at(32.0), Align2::RIGHT_CENTER, number, font.clone(), theme::FAINT);
    }
    small_stone(painter, at(46.0), 6.0, turn.color);
    painter.text(at(58.0), Align2::LEFT_CENTER, name, font, theme::TEXT);
    if flow.is_studied() && !flow.tree()[turn.node].comment().is_empty() {
        painter.circle_filled(at(46.0), 2.5, theme::HINT);
    }
    if let Some(open) = scene.app.advice.review.as_ref().filter(|_| flow.is_studied())
        && let Some(reviewed) = open.at(turn.node)
        && let Some(loss) = reviewed.loss.filter(|&loss| loss > 0.0)
    {
        let (end, text) =
            (cell.right_center() - vec2(6.0, 0.0), values::loss(loss, open.review.unit()));
        let ink = values::grade_color(reviewed.grade);
        painter.text(end, Align2::RIGHT_CENTER, text, FontId::proportional(13.0), ink);
    }
}
