//! The buttons.

use eframe::egui::{Button, Key, KeyboardShortcut, Modifiers, Rect, Ui, vec2};

use super::Scene;
use super::dialogs::Dialog;
use super::widgets::{button_at, side_by_side};
use crate::app::Action;
use crate::settings::Display;
use crate::theme::{self, BUTTON_HEIGHT, GAP};

pub const HEIGHT: f32 = 3.0 * BUTTON_HEIGHT + 2.0 * GAP;

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let first_row = rect.with_max_y(rect.top() + BUTTON_HEIGHT);
    let row = |index: f32| first_row.translate(vec2(0.0, index * (BUTTON_HEIGHT + GAP)));
    play_row(ui, scene, row(0.0));
    game_row(ui, scene, row(1.0));
    window_row(ui, scene, row(2.0));
}

fn play_row(ui: &mut Ui, scene: &mut Scene, row: Rect) {
    let flow = &scene.app.flow;
    let plain = |key| KeyboardShortcut::new(Modifiers::NONE, key);
    let command = |key| KeyboardShortcut::new(Modifiers::COMMAND, key);
    let mut buttons = vec![
        ("undo", command(Key::Z), flow.can_undo(), Action::Undo),
        ("redo", command(Key::Y), flow.can_redo(), Action::Redo),
    ];
    let slots = if flow.is_watched() {
        let in_play = flow.outcome().is_none();
        let pause = if flow.is_paused() { "resume" } else { "pause" };
        buttons.push((pause, plain(Key::P), in_play, Action::TogglePause));
        buttons.push(("step", plain(Key::N), in_play, Action::Step));
        side_by_side::<4>(row).to_vec()
    } else {
        buttons.push(("hint", plain(Key::H), flow.is_persons_turn(), Action::Hint));
        side_by_side::<3>(row).to_vec()
    };
    for (slot, (id, shortcut, enabled, action)) in slots.into_iter().zip(buttons) {
        let button = button_at(ui, slot, enabled, Button::new(scene.texts.get(id)));
        if button.on_hover_text(ui.ctx().format_shortcut(&shortcut)).clicked() {
            scene.act(action);
        }
    }
}

fn game_row(ui: &mut Ui, scene: &mut Scene, row: Rect) {
    let Scene { app, texts, .. } = *scene;
    let [left, middle, right] = side_by_side(row);
    let new_game = theme::primary_button(texts.get("new-game"));
    if button_at(ui, left, true, new_game).on_hover_text("R").clicked() {
        scene.act(Action::NewGame);
    }
    let mode = texts.with("mode-button", &[("mode", &texts.mode(app.setup.mode))]);
    if button_at(ui, middle.union(right), true, Button::new(mode)).clicked() {
        scene.opened = Some(Dialog::new_game(app));
    }
}

fn window_row(ui: &mut Ui, scene: &mut Scene, row: Rect) {
    let Scene { app, texts, .. } = *scene;
    let [left, right] = side_by_side(row);
    if button_at(ui, left, true, Button::new(texts.get("settings"))).clicked() {
        scene.opened = Some(Dialog::Settings);
    }
    let display = app.settings.display;
    let log = Button::new(texts.get("engine-log")).selected(display.engine_log);
    if button_at(ui, right, true, log).clicked() {
        scene.act(Action::SetDisplay(Display { engine_log: !display.engine_log, ..display }));
    }
}
