//! The tab that chooses what a click on the board draws.

use eframe::egui::{Button, Label, Rect, Role, Ui, WidgetInfo, vec2};

use crate::flow::MarkTool;
use crate::views::board::paint_mark;
use crate::views::common::{BUTTON_HEIGHT, Scene, button_at, card, part, theme};

const MARK_RADIUS: f32 = 14.0;

pub fn show(ui: &mut Ui, scene: &Scene, chosen: &mut MarkTool, rect: Rect) {
    card(ui, "mark tools", rect, |ui| {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT));
        for (index, tool) in MarkTool::ALL.into_iter().enumerate() {
            let (slot, name) =
                (part(row, index, MarkTool::ALL.len()), scene.texts.get(message(tool)));
            let button = button_at(ui, slot, true, Button::new("").selected(tool == *chosen));
            button.widget_info(|| WidgetInfo::selected(Role::Button, true, tool == *chosen, &name));
            if let Some(mark) = tool.next_mark(&[]) {
                paint_mark(ui.painter(), slot.center(), MARK_RADIUS, &mark, theme::TEXT);
            }
            if button.on_hover_text(name).clicked() {
                *chosen = tool;
            }
        }
        ui.add(Label::new(theme::faint(scene.texts.get("marks-help"))).wrap());
    });
}

fn message(tool: MarkTool) -> &'static str {
    match tool {
        MarkTool::Triangle => "mark-triangle",
        MarkTool::Square => "mark-square",
        MarkTool::Circle => "mark-circle",
        MarkTool::Cross => "mark-cross",
        MarkTool::Letter => "mark-letter",
        MarkTool::Number => "mark-number",
    }
}
