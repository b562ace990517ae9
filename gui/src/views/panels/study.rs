//! The study panel: the moves, the tree of variations, marks, the review, and the comment.

use eframe::egui::{Rect, ScrollArea, TextEdit, Ui};

use super::{mark_tools, moves, review, tree};
use crate::app::Action;
use crate::flow::{MarkTool, Revision};
use crate::views::common::{Scene, cut_bottom, cut_top, has_changed, place, segments, theme};

const TABS_HEIGHT: f32 = 30.0;
/// The comment's share of the panel, and its least and greatest height.
const COMMENT_SHARE: f32 = 0.3;
const COMMENT_HEIGHTS: (f32, f32) = (36.0, 170.0);

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Moves,
    Tree,
    Marks,
    Review,
}

#[derive(Default)]
pub struct StudyView {
    tab: Tab,
    tool: MarkTool,
    tree: tree::TreeView,
    /// The comment as it is typed, which the record may tidy, and the position that it is on.
    comment: Option<(Revision, String)>,
}

impl StudyView {
    /// What a click on the board draws, in place of a move.
    pub fn tool(&self) -> Option<MarkTool> {
        (self.tab == Tab::Marks).then_some(self.tool)
    }

    /// The next study begins with clicks that play.
    pub fn leave_marks_tab(&mut self) {
        if self.tab == Tab::Marks {
            self.tab = Tab::default();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, mut rect: Rect) {
        let review = scene.app.advice.review.as_ref().map(|review| review.id);
        if has_changed(ui, review) && review.is_some() {
            self.tab = Tab::Review;
        }
        let tabs = [
            (Tab::Moves, "tab-moves"),
            (Tab::Tree, "tab-tree"),
            (Tab::Marks, "tab-marks"),
            (Tab::Review, "tab-review"),
        ];
        place(ui, "tabs", cut_top(&mut rect, TABS_HEIGHT), |ui| {
            segments(ui, &mut self.tab, tabs.map(|(tab, id)| (tab, scene.texts.get(id))));
        });
        if self.tab == Tab::Review {
            return review::show(ui, scene, rect);
        }
        let height = (rect.height() * COMMENT_SHARE).clamp(COMMENT_HEIGHTS.0, COMMENT_HEIGHTS.1);
        let comment = cut_bottom(&mut rect, height);
        if self.tab == Tab::Tree {
            self.tree.show(ui, scene, rect);
        } else if self.tab == Tab::Marks {
            mark_tools::show(ui, scene, &mut self.tool, rect);
        } else {
            moves::show(ui, scene, rect);
        }
        self.show_comment(ui, scene, comment);
    }

    fn show_comment(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        let Scene { flow, texts, .. } = *scene;
        let revision = flow.board_revision();
        self.comment.take_if(|(typed_at, _)| *typed_at != revision);
        let stored = || (revision, flow.tree()[flow.node()].comment().to_owned());
        let (_, text) = self.comment.get_or_insert_with(stored);
        ui.painter().rect_filled(rect, theme::RADIUS, theme::SUNKEN);
        place(ui, "comment", rect.shrink(6.0), |ui| {
            let (size, area) =
                (ui.available_size(), ScrollArea::vertical().min_scrolled_height(0.0));
            let edit = TextEdit::multiline(text).hint_text(texts.get("comment")).desired_rows(1);
            let edit = edit.frame(Default::default()).min_size(size).desired_width(f32::INFINITY);
            let field = area.show(ui, |ui| ui.add(edit)).inner;
            ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(texts.get("comment")));
            if field.changed() {
                scene.act(Action::Comment(flow.node(), text.clone()));
            }
        });
    }
}
