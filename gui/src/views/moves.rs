//! The list of moves so far.

use eframe::egui::{Align2, FontId, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use heibai_rules::{Color, Move};

use super::widgets::place;
use super::{Scene, board};
use crate::games::features;
use crate::theme;

const ROW_HEIGHT: f32 = 24.0;

pub fn show(ui: &mut Ui, scene: &Scene, rect: Rect) {
    let game = scene.app.flow.game();
    ui.painter().rect_filled(rect, theme::RADIUS, theme::CARD);
    if game.moves().is_empty() {
        let (text, font) = (scene.texts.get("no-moves"), FontId::proportional(14.0));
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, theme::FAINT);
        return;
    }
    // Whole rows only, so that the top one is never cut through.
    let height = ((rect.height() - 12.0) / ROW_HEIGHT).floor() * ROW_HEIGHT;
    let list = Rect::from_center_size(rect.center(), vec2(rect.width() - 12.0, height));
    let turns: Vec<_> = game.history().map(|(before, played)| (before.to_move(), played)).collect();
    place(ui, "moves", list, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        area.stick_to_bottom(true).show_rows(
            ui,
            ROW_HEIGHT,
            turns.len().div_ceil(2),
            |ui, rows| {
                for (index, pair) in turns.chunks(2).enumerate().take(rows.end).skip(rows.start) {
                    row(ui, scene, index + 1, pair);
                }
            },
        );
    });
}

fn row(ui: &mut Ui, scene: &Scene, number: usize, pair: &[(Color, Move)]) {
    let variant = scene.app.flow.game().variant();
    let name = |played| match played {
        Move::Pass => scene.texts.get("pass"),
        Move::Place(_) => variant.move_name(played),
    };
    // Where stones can bear numbers, the list has the same ones.
    let numbers = if features(variant.game()).flips {
        [Some(number), None]
    } else {
        [Some(2 * number - 1), Some(2 * number)]
    };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    response.widget_info(|| {
        let entry = |(&(_, played), number)| match number {
            Some(number) => format!("{number}. {}", name(played)),
            None => name(played),
        };
        let entries: Vec<_> = pair.iter().zip(numbers).map(entry).collect();
        WidgetInfo::labeled(Role::Label, true, entries.join(" "))
    });

    let (painter, font) = (ui.painter(), FontId::proportional(15.0));
    if number.is_multiple_of(2) {
        painter.rect_filled(rect, 5, theme::RAISED.gamma_multiply(0.45));
    }
    let at = |x| rect.left_center() + vec2(x, 0.0);
    for ((&(color, played), number), x) in pair.iter().zip(numbers).zip([58.0, 190.0]) {
        if let Some(number) = number {
            painter.text(at(x - 20.0), Align2::RIGHT_CENTER, number, font.clone(), theme::FAINT);
        }
        painter.circle_filled(at(x), 7.0, theme::FAINT.gamma_multiply(0.6));
        board::painter(variant.game()).stone(painter, at(x), 6.0, color);
        painter.text(at(x + 14.0), Align2::LEFT_CENTER, name(played), font.clone(), theme::TEXT);
    }
}
