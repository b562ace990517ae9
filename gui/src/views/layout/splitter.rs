//! The gap between two panes, which can be dragged, or moved with the arrow keys.

use eframe::egui::{
    CursorIcon, FocusDirection, Id, Key, Modifiers, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use crate::views::common::Scene;

const KEY_STEP: f32 = 20.0;

/// Returns how far it is to move, to the right or down.
pub fn show(ui: &Ui, scene: &Scene, name: (&str, usize), gap: Rect) -> f32 {
    let (axis, cursor, keys) = match gap.height() > gap.width() {
        true => (Vec2::X, CursorIcon::ResizeHorizontal, [Key::ArrowLeft, Key::ArrowRight]),
        false => (Vec2::Y, CursorIcon::ResizeVertical, [Key::ArrowUp, Key::ArrowDown]),
    };
    let response = ui
        .interact(gap, Id::unique(("splitter", name)), Sense::drag())
        .on_hover_and_drag_cursor(cursor);
    response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, scene.texts.get(name.0)));
    if response.hovered() || response.dragged() || response.has_focus() {
        ui.painter().rect_filled(gap.shrink2(vec2(3.0, 3.0)), 1, scene.palette.accent);
    }
    let mut distance = response.drag_delta().dot(axis);
    for (key, way) in keys.into_iter().zip([-1.0, 1.0]).filter(|_| response.has_focus()) {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            distance += way * KEY_STEP;
            // egui would move the focus too.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }
    distance
}
