//! What the window shows. Views read the app's state and return actions.

mod board;
mod camera;
mod cards;
mod controls;
mod count;
mod dialogs;
mod editor;
mod engine_log;
mod file_menu;
mod forms;
mod heading;
mod keys;
mod layout;
mod moves;
mod network;
mod notices;
mod panel;
mod practice;
mod result;
mod status;
mod study;
#[cfg(test)]
mod tests;
mod values;
mod widgets;
mod zoom;

use std::path::PathBuf;

use eframe::egui::{CentralPanel, Ui, ViewportCommand};

use crate::app::{Action, App};
use crate::engines::Transcript;
use crate::flow::Flow;
use crate::pen::Pen;
use crate::texts::Texts;
use camera::Camera;
use dialogs::Dialog;
pub use panel::is_wanted as has_panel;
pub use zoom::{MIN_SIZE, START_SIZE, fitting_zoom};

/// What a view reads, and where it leaves what the person asked for.
struct Scene<'a> {
    app: &'a App,
    /// The game on the board.
    flow: &'a Flow,
    texts: &'a Texts,
    /// What a click on the board draws, in place of a move.
    pen: Option<Pen>,
    actions: Vec<Action>,
    /// A dialog to open.
    opened: Option<Dialog>,
    /// Where to save a picture of the board.
    picture: Option<PathBuf>,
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
    panel: panel::Panel,
    camera: Camera,
    keys: keys::Keys,
    dialog: Option<Dialog>,
}

impl Views {
    pub fn show(&mut self, ui: &mut Ui, app: &App, texts: &Texts, log: &Transcript) -> Vec<Action> {
        let (flow, pen, actions) = (app.on_board(), self.panel.pen(app), Vec::new());
        let mut scene = Scene { app, flow, texts, pen, actions, opened: None, picture: None };
        if app.files.listing.is_some() {
            self.dialog.get_or_insert(Dialog::Games);
        }
        self.keys.read(ui, &mut scene, &mut self.dialog);
        if ui.input(|input| input.viewport().close_requested()) && app.quitting_loses_games() {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            scene.opened = Some(Dialog::Quit);
        }
        if app.settings.display.engine_log {
            engine_log::show(ui, &mut scene, log);
        }
        CentralPanel::no_frame().show(ui, |ui| self.lay_out(ui, &mut scene));
        self.dialog = scene.opened.take().or(self.dialog.take());
        self.dialog = self.dialog.take().and_then(|dialog| dialog.show(ui, &mut scene));
        if let Some(path) = scene.picture {
            self.camera = Camera::Asked(path);
        }
        self.keys.note_focus(ui);
        scene.actions
    }
}
