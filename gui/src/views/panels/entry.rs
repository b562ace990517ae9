//! The field in which moves are typed.

use eframe::egui::{Id, Key, Label, Rect, RichText, Ui, vec2};
use heibai_rules::Move;

use crate::app::{Action, Screen};
use crate::flow::play_out;
use crate::views::common::{Scene, forms, place, theme};

#[derive(Default)]
pub struct MoveEntry {
    /// While it is open: the text, and whether that was refused.
    typed: Option<(String, bool)>,
    is_new: bool,
}

impl MoveEntry {
    /// It is first shown in the next frame, so that the key that opened it is not typed into it.
    pub fn open_if_asked(&mut self, ui: &Ui, scene: &Scene) {
        if scene.wants_entry {
            (self.typed, self.is_new) = (Some(Default::default()), true);
            ui.ctx().request_repaint();
        }
    }

    /// Returns whether it is open. Enter plays, and keeps it open for the next move.
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) -> bool {
        let Some((text, is_refused)) = &mut self.typed else { return false };
        ui.painter().rect_filled(rect, theme::RADIUS, scene.palette.card);
        let (name, id) = (scene.texts.get("type-move"), Id::unique("move entry"));
        if std::mem::take(&mut self.is_new) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = place(ui, "entry", rect.shrink2(vec2(12.0, 4.0)), |ui| {
            ui.horizontal_centered(|ui| {
                let field = ui.add(forms::line(text).id(id).desired_width(110.0));
                let (help, ink) = match is_refused {
                    true => ("entry-refused", scene.palette.warning),
                    false => ("entry-help", scene.palette.faint),
                };
                ui.add(Label::new(RichText::new(scene.texts.get(help)).small().color(ink)).wrap());
                field
            })
        })
        .inner;
        ui.ctx().accesskit_node_builder(id, |node| node.set_label(name));
        *is_refused &= !field.changed();
        if field.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !text.trim().is_empty()
        {
            match action_for(scene, text) {
                Some(action) => {
                    scene.act(action);
                    text.clear();
                }
                None => *is_refused = true,
            }
            field.request_focus();
        } else if ui.memory(|memory| !memory.has_focus(id)) {
            self.typed = None;
            ui.ctx().request_repaint();
        }
        true
    }
}

/// What the text comes to, unless it cannot be played.
fn action_for(scene: &Scene, text: &str) -> Option<Action> {
    let Scene { app, flow, .. } = *scene;
    let moves = flow.game().variant().parse_moves(text).ok()?;
    let is_legal =
        app.takes_moves() && play_out(flow.position(), &moves).moves().len() >= moves.len();
    let takes_any_point = app.editor().is_some() || flow.is_counting() && !flow.is_studied();
    match (&moves[..], scene.tool) {
        (&[Move::Place(point)], Some(tool)) => Some(Action::Mark(point, tool)),
        (&[Move::Place(point)], None) if is_legal || takes_any_point => Some(Action::Click(point)),
        ([Move::Pass], _) if is_legal => Some(Action::Pass),
        _ => (is_legal && matches!(app.screen(), Screen::Study))
            .then_some(Action::AddLine(moves, usize::MAX)),
    }
}
