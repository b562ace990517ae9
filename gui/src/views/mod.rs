//! What the window shows. Views read the app's state and return actions.

mod board;
mod cards;
mod controls;
mod dialogs;
mod engine_log;
mod heading;
mod keys;
mod layout;
mod moves;
mod notices;
mod result;
mod status;
#[cfg(test)]
mod tests;
mod widgets;
mod zoom;

use eframe::egui::{CentralPanel, Ui};

use crate::app::{Action, App};
use crate::engines::Transcript;
use crate::texts::Texts;
use dialogs::Dialog;
pub use zoom::{MIN_SIZE, START_SIZE, fitting_zoom};

/// What a view reads, and where it leaves what the person asked for.
struct Scene<'a> {
    app: &'a App,
    texts: &'a Texts,
    actions: Vec<Action>,
    /// A dialog to open.
    opened: Option<Dialog>,
}

impl Scene<'_> {
    fn act(&mut self, action: Action) {
        self.actions.push(action);
    }
}

/// The little that views remember between frames.
#[derive(Default)]
pub struct Views {
    board: board::BoardView,
    keys: keys::Keys,
    dialog: Option<Dialog>,
}

impl Views {
    pub fn show(&mut self, ui: &mut Ui, app: &App, texts: &Texts, log: &Transcript) -> Vec<Action> {
        let mut scene = Scene { app, texts, actions: Vec::new(), opened: None };
        self.keys.read(ui, &mut scene, &mut self.dialog);
        if app.settings.display.engine_log {
            engine_log::show(ui, &mut scene, log);
        }
        CentralPanel::no_frame().show(ui, |ui| layout::show(ui, &mut scene, &mut self.board));
        self.dialog = scene.opened.take().or(self.dialog.take());
        self.dialog = self.dialog.take().and_then(|dialog| dialog.show(ui, &mut scene));
        self.keys.note_focus(ui);
        scene.actions
    }
}
