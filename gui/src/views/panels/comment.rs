//! The comment on the position, and the tools that mark the board.

use eframe::egui::{Button, Rect, Role, ScrollArea, TextEdit, Ui, WidgetInfo, vec2};

use crate::app::Action;
use crate::flow::{MarkTool, Revision};
use crate::views::board::paint_mark;
use crate::views::common::{Scene, button_at, place};

const MARK_RADIUS: f32 = 11.0;
const TOOL_WIDTH: f32 = 28.0;

#[derive(Default)]
pub struct CommentView {
    /// The comment as it is typed, which the record may tidy, and the position that it is on.
    typed: Option<(Revision, String)>,
}

impl CommentView {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, rect: Rect) {
        let Scene { flow, texts, .. } = *scene;
        let revision = flow.board_revision();
        self.typed.take_if(|(typed_at, _)| *typed_at != revision);
        let stored = || (revision, flow.tree()[flow.node()].comment().to_owned());
        let (_, text) = self.typed.get_or_insert_with(stored);
        place(ui, "comment text", rect.shrink2(vec2(6.0, 0.0)), |ui| {
            let (size, area) =
                (ui.available_size(), ScrollArea::vertical().min_scrolled_height(0.0));
            let edit =
                TextEdit::multiline(text).hint_text(texts.get("comment-hint")).desired_rows(1);
            let edit = edit.frame(Default::default()).min_size(size).desired_width(f32::INFINITY);
            let field = area.show(ui, |ui| ui.add(edit)).inner;
            ui.ctx().accesskit_node_builder(field.id, |node| node.set_label(texts.get("comment")));
            if field.changed() {
                scene.act(Action::Comment(flow.node(), text.clone()));
            }
        });
    }
}

/// While one is chosen, a click on the board draws in place of a move.
pub fn show_mark_tools(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let left = rect.right() - TOOL_WIDTH * MarkTool::ALL.len() as f32;
    ui.spacing_mut().button_padding.y = 2.0;
    ui.spacing_mut().interact_size.y = rect.height();
    for (index, tool) in MarkTool::ALL.into_iter().enumerate() {
        let start = left + TOOL_WIDTH * index as f32;
        let slot = rect.with_min_x(start + 2.0).with_max_x(start + TOOL_WIDTH);
        let (name, is_chosen) = (scene.texts.get(message(tool)), scene.tool == Some(tool));
        let button = button_at(ui, slot, true, Button::selectable(is_chosen, ""));
        button.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
        if let Some(mark) = tool.next_mark(&[]) {
            paint_mark(ui.painter(), slot.center(), MARK_RADIUS, &mark, scene.palette.text);
        }
        if button.on_hover_text(name).clicked() {
            scene.tool = (!is_chosen).then_some(tool);
        }
    }
}

fn message(tool: MarkTool) -> &'static str {
    match tool {
        MarkTool::Triangle => "mark-triangle",
        MarkTool::Square => "mark-square",
        MarkTool::Circle => "mark-circle",
        MarkTool::Cross => "mark-cross",
        MarkTool::Letter => "mark-letter",
        MarkTool::Number => "mark-number",
    }
}
