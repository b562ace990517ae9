//! The title, body and buttons that every dialog has.

use eframe::egui::{Button, ScrollArea, Ui, vec2};

use crate::views::common::{BUTTON_HEIGHT, button_at, side_by_side};

/// The height of a dialog's margins, title and buttons, and of some air around it.
const CHROME_HEIGHT: f32 = 160.0;

/// What comes after a frame of a dialog.
pub enum Next {
    Stay,
    Back,
}

/// A dialog's title, and its contents, which scroll in a small window.
pub fn body<R>(ui: &mut Ui, title: String, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.heading(title);
    ui.add_space(4.0);
    let height = ui.ctx().content_rect().height() - CHROME_HEIGHT;
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show(ui, contents).inner
}

/// The buttons at the foot of a dialog. Returns whether each was clicked.
pub fn footer<const N: usize>(ui: &mut Ui, buttons: [(Button, bool); N]) -> [bool; N] {
    ui.add_space(6.0);
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT));
    let mut slots = side_by_side::<N>(row).into_iter();
    buttons.map(|(button, enabled)| {
        slots.next().is_some_and(|slot| button_at(ui, slot, enabled, button).clicked())
    })
}
