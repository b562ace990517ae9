//! The room beside the board for whatever needs more than the move list.

use eframe::egui::{Rect, Ui};

use super::study::StudyView;
use super::{Scene, count, editor, practice};
use crate::app::App;

/// Less room than this is left empty, as it may be under a notice.
const MIN_HEIGHT: f32 = 100.0;

enum Contents {
    Editor,
    Practice,
    Study,
    Count,
}

/// The first of these that applies has the room.
fn contents(app: &App) -> Option<Contents> {
    let claims = [
        (app.editor.is_some(), Contents::Editor),
        (app.practice.is_some(), Contents::Practice),
        (app.flow.is_studied(), Contents::Study),
        (app.flow.is_counting() || app.flow.count().is_some(), Contents::Count),
    ];
    claims.into_iter().find_map(|(applies, contents)| applies.then_some(contents))
}

/// Whether the layout must make room, which a tall window otherwise does not.
pub fn is_wanted(app: &App) -> bool {
    contents(app).is_some()
}

#[derive(Default)]
pub struct Panel {
    study: StudyView,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        match contents(scene.app).filter(|_| rect.height() >= MIN_HEIGHT) {
            Some(Contents::Editor) => editor::show(ui, scene, rect),
            Some(Contents::Practice) => practice::show(ui, scene, rect),
            Some(Contents::Study) => self.study.show(ui, scene, rect),
            Some(Contents::Count) => count::show(ui, scene, rect),
            None => {}
        }
    }
}
