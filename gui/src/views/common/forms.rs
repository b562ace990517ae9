//! The rows and choices that forms are made of.

use eframe::egui::{Align, Button, ComboBox, Label, Layout, Response, Sense, TextEdit, Ui, vec2};

use super::theme;
use super::widgets::{button_at, part};

const LABEL_WIDTH: f32 = 104.0;

/// A row of a form: a label, and the widget that it names.
pub fn field(ui: &mut Ui, label: String, widget: impl FnOnce(&mut Ui) -> Response) {
    ui.horizontal(|ui| {
        let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(label)
        });
        widget(ui).labelled_by(label.inner.id);
    });
}

/// A remark under a form's row.
pub fn remark(ui: &mut Ui, text: String) {
    ui.horizontal_top(|ui| {
        ui.add_space(LABEL_WIDTH + theme::GAP);
        ui.add(Label::new(theme::faint(text)).wrap());
    });
}

/// A field of one line, as wide as there is room for.
pub fn line(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(vec2(8.0, 5.0)).desired_width(f32::INFINITY)
}

/// Buttons side by side, of which one is chosen.
pub fn segments<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String), IntoIter: ExactSizeIterator>,
) -> Response {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y + 2.0);
    let (row, response) = ui.allocate_exact_size(size, Sense::hover());
    let choices = choices.into_iter();
    let count = choices.len();
    for (index, (choice, name)) in choices.enumerate() {
        let slot = part(row, index, count);
        if button_at(ui, slot, true, Button::new(name).selected(*value == choice)).clicked() {
            *value = choice;
        }
    }
    response
}

/// A list that drops down.
pub fn list<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: Vec<(T, String)>,
) -> Response {
    let current = choices.iter().find(|(choice, _)| choice == value).map(|(_, name)| name.clone());
    let combo = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
    let shown = combo.selected_text(current.unwrap_or_default()).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (choice, name) in choices {
            ui.selectable_value(value, choice, name);
        }
    });
    shown.response
}
