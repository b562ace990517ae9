//! The dialog that asks before a quit would lose a game.

use eframe::egui::{Button, Label, Ui, ViewportCommand};

use super::frame::{Next, body, footer};
use crate::app::Action;
use crate::views::common::{DialogKind, Purpose, Scene, theme};

pub fn show(ui: &mut Ui, scene: &mut Scene) -> Next {
    if !scene.app.quitting_loses_games() {
        return Next::Back;
    }
    let texts = scene.texts;
    body(ui, texts.get("unsaved-title"), |ui| ui.add(Label::new(texts.get("unsaved-help")).wrap()));
    let [cancel, quit] = ["cancel", "quit-anyway"].map(|id| (Button::new(texts.get(id)), true));
    match footer(ui, [cancel, quit, (theme::primary_button(texts.get("save-as")), true)]) {
        [true, ..] => Next::Back,
        [_, true, _] => {
            scene.act(Action::GiveUpSaving);
            ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            Next::Back
        }
        [.., true] => {
            scene.opened = Some(DialogKind::Path(Purpose::Save));
            Next::Back
        }
        _ => Next::Stay,
    }
}
