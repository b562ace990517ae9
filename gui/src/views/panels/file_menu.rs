//! The File menu, whose commands have keys too.

use eframe::egui::{
    Button, Context, Key, KeyboardShortcut, Modifiers, Popup, Response, Ui, ViewportCommand,
};
use heibai_records::Tree;

use crate::app::{Action, Permission};
use crate::messages::Toast;
use crate::views::common::{DialogKind, Purpose, Scene};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Open,
    History,
    Collection,
    Save,
    SaveAs,
    Picture,
    CopyMoves,
    CopyPosition,
    CopyRecord,
    Paste,
}

const CONTROL: Modifiers = Modifiers::COMMAND;
const SHIFTED: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A command, its message and its key.
type Item = (Command, &'static str, Option<(Modifiers, Key)>);

const GROUPS: [&[Item]; 3] = [
    &[
        (Command::Open, "open-file", Some((CONTROL, Key::O))),
        (Command::Collection, "show-collection", Some((CONTROL, Key::L))),
        (Command::History, "show-history", Some((SHIFTED, Key::O))),
    ],
    &[
        (Command::Save, "save", Some((CONTROL, Key::S))),
        (Command::SaveAs, "save-as", Some((SHIFTED, Key::S))),
        (Command::Picture, "export-picture", Some((CONTROL, Key::E))),
    ],
    &[
        (Command::CopyMoves, "copy-moves", Some((CONTROL, Key::C))),
        (Command::CopyPosition, "copy-position", Some((SHIFTED, Key::C))),
        (Command::CopyRecord, "copy-record", None),
        (Command::Paste, "paste", Some((CONTROL, Key::V))),
    ],
];

pub fn show(scene: &mut Scene, button: &Response) {
    Popup::menu(button).show(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding.x = 8.0;
        ui.set_min_width(250.0);
        for (index, group) in GROUPS.into_iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|&item| show_item(ui, scene, item));
        }
    });
}

fn show_item(ui: &mut Ui, scene: &mut Scene, (command, id, key): Item) {
    let key = key.map(|(held, key)| ui.ctx().format_shortcut(&KeyboardShortcut::new(held, key)));
    let button = Button::new(scene.texts.get(id)).shortcut_text(key.unwrap_or_default());
    if ui.add_enabled(command.is_possible(scene), button).clicked() {
        command.run(ui, scene);
    }
}

impl Command {
    pub fn of_key(key: Key, held: Modifiers) -> Option<Self> {
        let matches = |(wanted, own): (Modifiers, Key)| own == key && held.matches_exact(wanted);
        GROUPS.into_iter().flatten().find(|item| item.2.is_some_and(matches)).map(|item| item.0)
    }

    fn is_possible(self, scene: &Scene) -> bool {
        match self {
            Self::Collection if scene.app.files.collection.is_none() => false,
            Self::Open | Self::History | Self::Collection | Self::Paste => {
                scene.app.allows(Permission::Leave)
            }
            _ => true,
        }
    }

    pub fn run(self, ctx: &Context, scene: &mut Scene) {
        let Scene { app, flow, .. } = *scene;
        let game = flow.game();
        match (self, &app.current.file) {
            _ if !self.is_possible(scene) => {}
            (Self::Open, _) => scene.opened = Some(DialogKind::Path(Purpose::Open)),
            (Self::History, _) => scene.act(Action::ShowHistory),
            (Self::Collection, _) => scene.act(Action::ShowCollection),
            (Self::Save, Some(file)) if file.is_unchanged() => {
                scene.act(Action::Save(file.path.clone()))
            }
            (Self::Save | Self::SaveAs, _) => scene.opened = Some(DialogKind::Path(Purpose::Save)),
            (Self::Picture, _) => scene.opened = Some(DialogKind::Path(Purpose::Picture)),
            // Moves alone would not tell where they start from.
            (Self::CopyMoves, _) if game.custom_start().is_some() => {
                copy(ctx, scene, Tree::from_game(game).to_sgf());
            }
            (Self::CopyMoves, _) => {
                copy(ctx, scene, game.variant().move_list(&game.alternating_moves()));
            }
            (Self::CopyPosition, _) => copy(ctx, scene, game.position().fen()),
            (Self::CopyRecord, _) => copy(ctx, scene, flow.tree().to_sgf()),
            (Self::Paste, _) => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
        }
    }
}

fn copy(ctx: &Context, scene: &mut Scene, text: String) {
    ctx.copy_text(text);
    scene.act(Action::Toast(Toast::Copied));
}
