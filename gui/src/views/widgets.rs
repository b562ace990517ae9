//! Small pieces that several views share.

use eframe::egui::{Button, Rect, Response, Ui, UiBuilder, vec2};

use crate::theme::GAP;

/// Shows widgets inside a rectangle, whatever came before them.
pub fn place<R>(ui: &mut Ui, name: &str, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    contents(&mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect)))
}

/// Splits a rectangle into equal parts, from left to right, with gaps between them.
pub fn side_by_side<const N: usize>(rect: Rect) -> [Rect; N] {
    std::array::from_fn(|index| part(rect, index, N))
}

/// One of the `count` parts that [`side_by_side`] would give.
pub fn part(rect: Rect, index: usize, count: usize) -> Rect {
    let step = (rect.width() + GAP) / count as f32;
    rect.with_max_x(rect.left() + step - GAP).translate(vec2(step * index as f32, 0.0))
}

/// A button that fills a rectangle.
pub fn button_at(ui: &mut Ui, rect: Rect, enabled: bool, button: Button) -> Response {
    let mut slot = ui.new_child(UiBuilder::new().max_rect(rect));
    slot.spacing_mut().button_padding.x = 4.0;
    if !enabled {
        slot.disable();
    }
    slot.put(rect, button.truncate())
}
