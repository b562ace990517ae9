//! The tab that chooses what a click on the board draws.

use eframe::egui::{Button, Label, Rect, Role, Ui, WidgetInfo, vec2};

use crate::pen::Pen;
use crate::theme::{self, BUTTON_HEIGHT};
use crate::views::widgets::{button_at, card, part};
use crate::views::{Scene, board};

const MARK_RADIUS: f32 = 14.0;

pub fn show(ui: &mut Ui, scene: &Scene, chosen: &mut Pen, rect: Rect) {
    card(ui, "pens", rect, |ui| {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT));
        for (index, pen) in Pen::ALL.into_iter().enumerate() {
            let (slot, name) = (part(row, index, Pen::ALL.len()), scene.texts.get(message(pen)));
            let button = button_at(ui, slot, true, Button::new("").selected(pen == *chosen));
            button.widget_info(|| WidgetInfo::selected(Role::Button, true, pen == *chosen, &name));
            if let Some(mark) = pen.next_mark(&[]) {
                board::paint_mark(ui.painter(), slot.center(), MARK_RADIUS, &mark, theme::TEXT);
            }
            if button.on_hover_text(name).clicked() {
                *chosen = pen;
            }
        }
        ui.add(Label::new(theme::faint(scene.texts.get("marks-help"))).wrap());
    });
}

fn message(pen: Pen) -> &'static str {
    match pen {
        Pen::Triangle => "pen-triangle",
        Pen::Square => "pen-square",
        Pen::Circle => "pen-circle",
        Pen::Cross => "pen-cross",
        Pen::Letter => "pen-letter",
        Pen::Number => "pen-number",
    }
}
