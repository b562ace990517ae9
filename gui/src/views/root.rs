//! One frame of the whole window.

use eframe::egui::{CentralPanel, Ui, ViewportCommand};
use heibai_rules::Move;

use super::common::{DialogKind, Scene, theme};
use super::dialogs::Dialog;
use super::keys;
use super::layout::Workspace;
use super::panels::engine_log;
use super::screenshot::Screenshot;
use crate::app::{Action, App, Screen};
use crate::engines::Transcript;
use crate::flow::MarkTool;
use crate::texts::Texts;

/// The little that views remember between frames.
#[derive(Default)]
pub struct Views {
    layout: Workspace,
    keys: keys::Keys,
    tool: Option<MarkTool>,
    pub(super) preview: Option<Vec<Move>>,
    pub(super) dialog: Option<Dialog>,
}

impl Views {
    pub fn show(&mut self, ui: &mut Ui, app: &App, texts: &Texts, log: &Transcript) -> Vec<Action> {
        let mut scene = Scene {
            app,
            flow: app.on_board(),
            texts,
            palette: theme::of(ui),
            // The next study begins with clicks that play.
            tool: self.tool.filter(|_| matches!(app.screen(), Screen::Study)),
            preview: self.preview.clone(),
            wants_entry: false,
            actions: Vec::new(),
            opened: None,
            picture: None,
        };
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
        let open = |scene: &mut Scene| scene.opened.take().map(|kind| Dialog::open(kind, scene));
        let dialog = open(&mut scene).or(self.dialog.take());
        let dialog = dialog.and_then(|dialog| dialog.show(ui, &mut scene));
        self.dialog = open(&mut scene).or(dialog);
        if let Some(path) = scene.picture {
            self.layout.parts.screenshot = Screenshot::Asked(path);
        }
        if (scene.tool, &scene.preview) != (self.tool, &self.preview) {
            (self.tool, self.preview) = (scene.tool, scene.preview);
            ui.ctx().request_repaint();
        }
        self.keys.note_focus(ui);
        scene.actions
    }
}
