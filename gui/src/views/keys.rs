//! Keyboard shortcuts.

use eframe::egui::{Context, Event, Key, Modifiers, Popup, ViewportCommand};
use heibai_rules::GameKind;

use super::Scene;
use super::dialogs::Dialog;
use crate::app::Action;

#[derive(Default)]
pub struct Keys {
    /// Whether a text field or an open list had the keyboard when the last frame ended. By the
    /// time that this frame sees Esc, egui has already taken their focus away.
    taken: bool,
}

impl Keys {
    pub fn read(&self, ctx: &Context, scene: &mut Scene, dialog: &mut Option<Dialog>) {
        if self.taken {
            return;
        }
        let game = scene.app.game();
        for event in ctx.input(|input| input.events.clone()) {
            let Event::Key { key, modifiers, repeat, pressed: true, .. } = event else { continue };
            match key {
                // Holding Esc down must not go on from closing a dialog to quitting.
                Key::Escape if repeat => {}
                Key::Escape => match dialog.take() {
                    Some(open) => *dialog = open.parent(),
                    None if scene.app.flow.announced().is_some() => {
                        scene.act(Action::PutResultAside);
                    }
                    None => ctx.send_viewport_cmd(ViewportCommand::Close),
                },
                _ if dialog.is_some() => {}
                _ => scene.actions.extend(shortcut(key, modifiers, game).filter(|action| {
                    !repeat || matches!(action, Action::Undo | Action::Redo | Action::Step)
                })),
            }
        }
    }

    pub fn note_focus(&mut self, ctx: &Context) {
        self.taken = ctx.text_edit_focused() || Popup::is_any_open(ctx);
    }
}

fn shortcut(key: Key, modifiers: Modifiers, game: GameKind) -> Option<Action> {
    Some(match key {
        Key::Z if modifiers.command && modifiers.shift => Action::Redo,
        Key::Z if modifiers.command => Action::Undo,
        Key::Y if modifiers.command => Action::Redo,
        _ if modifiers.command || modifiers.ctrl || modifiers.alt => return None,
        Key::R => Action::NewGame,
        Key::A => Action::ToggleMode,
        Key::G => {
            let from_this_one = GameKind::ALL.iter().cycle().skip_while(|&&other| other != game);
            Action::Switch(from_this_one.copied().nth(1)?)
        }
        Key::H => Action::Hint,
        Key::P => Action::TogglePause,
        Key::N => Action::Step,
        _ => return None,
    })
}
