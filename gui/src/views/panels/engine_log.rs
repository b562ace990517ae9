//! The panel that shows the conversation with the engines.

use eframe::egui::{Align, Frame, Label, Layout, Panel, RichText, ScrollArea, TextStyle, Ui, Vec2};
use heibai_protocol::client::Direction;

use crate::app::Action;
use crate::engines::{Line, Transcript};
use crate::flow::EngineRole;
use crate::settings::Display;
use crate::views::common::Scene;

const SHARE: f32 = 0.28;

/// The panel takes either width or height from a window, whichever the board can better spare.
pub fn room_taken(window: Vec2) -> Vec2 {
    SHARE * window * if window.x > 1.6 * window.y { Vec2::X } else { Vec2::Y }
}

pub fn show(ui: &mut Ui, scene: &mut Scene, log: &Transcript) {
    let taken = room_taken(ui.available_size());
    let panel = if taken.x > 0.0 { Panel::right("log") } else { Panel::bottom("log") };
    let frame = Frame::new().fill(scene.palette.sunken).inner_margin(10);
    panel.exact_size(taken.max_elem()).resizable(false).frame(frame).show(ui, |ui| {
        header(ui, scene, log);
        lines(ui, scene, log);
    });
}

fn header(ui: &mut Ui, scene: &mut Scene, log: &Transcript) {
    ui.horizontal(|ui| {
        ui.label(scene.texts.get("engine-log"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button(scene.texts.get("close")).clicked() {
                scene.act(Action::SetDisplay(Display {
                    engine_log: false,
                    ..scene.app.settings.display
                }));
            }
            if ui.button(scene.texts.get("clear")).clicked() {
                log.clear();
            }
            if ui.button(scene.texts.get("copy")).clicked() {
                let lines =
                    log.lines(0..log.len()).into_iter().map(|line| written(scene, &line) + "\n");
                ui.ctx().copy_text(lines.collect());
            }
        });
    });
}

fn lines(ui: &mut Ui, scene: &Scene, log: &Transcript) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let row_height = ui.text_style_height(&TextStyle::Monospace);
    let area = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
    area.show_rows(ui, row_height, log.len(), |ui, rows| {
        for line in log.lines(rows) {
            let color = match line.direction {
                Direction::Sent => scene.palette.accent,
                Direction::Received => scene.palette.text,
                Direction::Stderr => scene.palette.warning,
            };
            let text = RichText::new(written(scene, &line)).monospace().color(color);
            ui.add(Label::new(text).extend().selectable(true));
        }
    });
}

fn written(scene: &Scene, line: &Line) -> String {
    let role = match line.role {
        EngineRole::Opponent => scene.texts.get("computer"),
        EngineRole::Watched(color) => scene.texts.color(color),
        EngineRole::Adviser => scene.texts.get("hint"),
        EngineRole::Analyst => scene.texts.get("analyst"),
        EngineRole::Reviewer => scene.texts.get("tab-review"),
    };
    let mark = match line.direction {
        Direction::Sent => '<',
        Direction::Received => '>',
        Direction::Stderr => '!',
    };
    format!("{role} {mark} {}", line.text)
}
