//! The study panel: the moves, the tree of variations, marks, the review, and the comment.

mod graph;
mod pens;
mod review;
mod tree;

use eframe::egui::{Rect, ScrollArea, TextEdit, Ui};

use super::forms::segments;
use super::widgets::{cut_bottom, cut_top, has_changed, place};
use super::{Scene, moves};
use crate::app::Action;
use crate::flow::Ticket;
use crate::pen::Pen;
use crate::theme;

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
    pen: Pen,
    tree: tree::TreeView,
    /// The comment as it is typed, which the record may tidy, and the position that it is on.
    comment: Option<(Ticket, String)>,
}

impl StudyView {
    /// What a click on the board draws, in place of a move.
    pub fn pen(&self) -> Option<Pen> {
        (self.tab == Tab::Marks).then_some(self.pen)
    }

    /// The next study begins with clicks that play.
    pub fn put_pen_down(&mut self) {
        if self.tab == Tab::Marks {
            self.tab = Tab::default();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, mut rect: Rect) {
        let review = scene.app.review.as_ref().map(|review| review.ticket);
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
            pens::show(ui, scene, &mut self.pen, rect);
        } else {
            moves::show(ui, scene, rect);
        }
        self.show_comment(ui, scene, comment);
    }

    fn show_comment(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        let Scene { flow, texts, .. } = *scene;
        let stamp = flow.board_stamp();
        self.comment.take_if(|(typed_at, _)| *typed_at != stamp);
        let stored = || (stamp, flow.tree()[flow.node()].comment().to_owned());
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
