//! The room beside the board for whatever needs more than the move list.

use eframe::egui::{Rect, Ui};

use super::network::{self, NetworkView};
use super::study::StudyView;
use super::widgets::cut_bottom;
use super::{Scene, count, editor, practice};
use crate::app::App;
use crate::pen::Pen;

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
    contents(app).is_some() || app.network.is_some()
}

#[derive(Default)]
pub struct Panel {
    study: StudyView,
    network: NetworkView,
}

impl Panel {
    /// What a click on the board draws. A pen lasts only while its tab is on view.
    pub fn pen(&mut self, app: &App) -> Option<Pen> {
        if !matches!(contents(app), Some(Contents::Study)) {
            self.study.put_pen_down();
        }
        self.study.pen()
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, mut rect: Rect) {
        let contents = contents(scene.app);
        if let Some(network) = &scene.app.network {
            // Study needs all of the room, and gives some up only for an offer.
            let is_needed =
                matches!(contents, Some(Contents::Count)) || network.friends_offer().is_some();
            let height = if contents.is_none() {
                rect.height()
            } else {
                network::LOW_HEIGHT.min(rect.height())
            };
            if (contents.is_none() || is_needed) && height >= MIN_HEIGHT {
                self.network.show(ui, scene, cut_bottom(&mut rect, height));
            }
        }
        match contents.filter(|_| rect.height() >= MIN_HEIGHT) {
            Some(Contents::Editor) => editor::show(ui, scene, rect),
            Some(Contents::Practice) => practice::show(ui, scene, rect),
            Some(Contents::Study) => self.study.show(ui, scene, rect),
            Some(Contents::Count) => count::show(ui, scene, rect),
            None => {}
        }
    }
}
