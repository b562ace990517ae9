//! A list of a folder's files, for desktops that have no chooser of their own.

use std::path::{Path, PathBuf};

use eframe::egui::{
    Align2, Button, Label, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};

use crate::messages::Cause;
use crate::platform::files::{self, file_name};
use crate::views::common::{ROW_HEIGHT, Scene, highlight, theme, write};

const ROWS: f32 = 9.0;

pub struct FolderList {
    pub folder: PathBuf,
    /// Each entry, and whether it is a folder.
    entries: Result<Vec<(PathBuf, bool)>, Cause>,
}

pub enum Choice {
    Folder,
    File(PathBuf),
}

impl FolderList {
    /// The nearest folder that holds a path, or else the home folder.
    pub fn near(path: &Path) -> Self {
        let found = path.ancestors().find(|it| files::is_folder(it)).map(Path::to_owned);
        let folder = found.or_else(files::home_dir).unwrap_or_else(|| ".".into());
        Self::of(files::absolute(&folder).unwrap_or(folder))
    }

    fn of(folder: PathBuf) -> Self {
        Self { entries: files::entries(&folder).map_err(Cause::io), folder }
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &Scene) -> Option<Choice> {
        let mut clicked = None;
        ui.horizontal(|ui| {
            let parent = self.folder.parent();
            if ui.add_enabled(parent.is_some(), Button::new(scene.texts.get("folder-up"))).clicked()
            {
                clicked = parent.map(|it| (it.to_owned(), true));
            }
            ui.add(Label::new(self.folder.display().to_string()).truncate());
        });
        match &self.entries {
            Ok(entries) => clicked = clicked.or(self.show_entries(ui, scene, entries)),
            Err(cause) => {
                drop(ui.label(RichText::new(scene.texts.cause(cause)).color(scene.palette.warning)))
            }
        }
        let (path, is_folder) = clicked?;
        if !is_folder {
            return Some(Choice::File(path));
        }
        *self = Self::of(path);
        Some(Choice::Folder)
    }

    fn show_entries(
        &self,
        ui: &mut Ui,
        scene: &Scene,
        entries: &[(PathBuf, bool)],
    ) -> Option<(PathBuf, bool)> {
        let (mut clicked, height) = (None, ROWS * ROW_HEIGHT);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical()
                .id_salt(&self.folder)
                .max_height(height)
                .min_scrolled_height(height);
            area.auto_shrink(false).show_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
                for entry @ (path, is_folder) in entries.iter().take(rows.end).skip(rows.start) {
                    let (rect, row) = ui.allocate_exact_size(
                        vec2(ui.available_width(), ROW_HEIGHT),
                        Sense::click(),
                    );
                    let name = file_name(path) + if *is_folder { "/" } else { "" };
                    row.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
                    highlight(ui, &row, false);
                    let ink = if *is_folder { scene.palette.accent } else { scene.palette.text };
                    write(
                        ui.painter(),
                        rect.shrink2(vec2(6.0, 0.0)),
                        Align2::LEFT_CENTER,
                        name,
                        theme::BODY_SIZE,
                        ink,
                    );
                    if row.clicked() {
                        clicked = Some(entry.clone());
                    }
                }
            });
        });
        clicked
    }
}
