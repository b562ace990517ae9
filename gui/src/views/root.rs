//! One frame of the whole window.

use eframe::egui::{CentralPanel, Ui, ViewportCommand};

use super::common::{DialogKind, Scene};
use super::dialogs::Dialog;
use super::keys;
use super::layout::Workspace;
use super::panels::engine_log;
use super::screenshot::Screenshot;
use crate::app::{Action, App};
use crate::engines::Transcript;
use crate::texts::Texts;

/// The little that views remember between frames.
#[derive(Default)]
pub struct Views {
    layout: Workspace,
    keys: keys::Keys,
    pub(super) dialog: Option<Dialog>,
}

impl Views {
    pub fn show(&mut self, ui: &mut Ui, app: &App, texts: &Texts, log: &Transcript) -> Vec<Action> {
        let (flow, tool, actions) = (app.on_board(), self.layout.panel.tool(app), Vec::new());
        let mut scene = Scene { app, flow, texts, tool, actions, opened: None, picture: None };
        if app.files.listing.is_some() {
            self.dialog.get_or_insert(Dialog::Games);
        }
        self.keys.read(ui, &mut scene, &mut self.dialog);
        if ui.input(|input| input.viewport().close_requested()) && app.quitting_loses_games() {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            scene.opened = Some(DialogKind::Quit);
        }
        if app.settings.display.engine_log {
            engine_log::show(ui, &mut scene, log);
        }
        CentralPanel::no_frame().show(ui, |ui| self.layout.show(ui, &mut scene));
        // Twice, since one dialog may open another.
        let open = |scene: &mut Scene| scene.opened.take().map(|kind| Dialog::open(kind, app));
        let dialog = open(&mut scene).or(self.dialog.take());
        let dialog = dialog.and_then(|dialog| dialog.show(ui, &mut scene));
        self.dialog = open(&mut scene).or(dialog);
        if let Some(path) = scene.picture {
            self.layout.screenshot = Screenshot::Asked(path);
        }
        self.keys.note_focus(ui);
        scene.actions
    }
}
