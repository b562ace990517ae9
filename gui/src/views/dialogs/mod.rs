//! The dialogs, and the frame and form rows that they share.

mod engine;
mod players;
mod settings;
mod variant;

use eframe::egui::{
    Align, Align2, Button, Color32, ComboBox, Context, Id, Label, Layout, Modal, Response,
    ScrollArea, Sense, Ui, vec2,
};
use heibai_rules::Variant;

use super::Scene;
use super::widgets::{button_at, part, side_by_side};
use crate::app::App;
use crate::setup::Setup;
use crate::theme::{self, BUTTON_HEIGHT};
use engine::EngineForm;

const WIDTH: f32 = 400.0;
const TALLEST: f32 = 560.0;
const LABEL_WIDTH: f32 = 104.0;
/// The height of a dialog's margins, title and buttons, and of some air around it.
const TRIMMINGS: f32 = 160.0;

/// An open dialog, with what has been chosen in it so far.
pub enum Dialog {
    Players(Variant, Box<Setup>),
    Settings,
    Engine(EngineForm),
}

/// What comes after a frame of a dialog.
enum Next {
    Stay,
    Back,
    Open(Dialog),
}

impl Dialog {
    /// The dialog that sets up a game, starting from the one in play.
    pub fn new_game(app: &App) -> Self {
        Self::Players(app.flow.game().variant(), Box::new(app.setup.clone()))
    }

    /// The dialog that closing this one goes back to.
    pub fn parent(&self) -> Option<Self> {
        matches!(self, Self::Engine(_)).then_some(Self::Settings)
    }

    /// Shows the dialog, and returns the one for the next frame.
    pub fn show(mut self, ctx: &Context, scene: &mut Scene) -> Option<Self> {
        let id = Id::unique(std::mem::discriminant(&self));
        // Hung from the top, so that a choice which adds rows does not move what is above them.
        let top = ((ctx.content_rect().height() - TALLEST) / 2.0).max(16.0);
        let modal = Modal::new(id)
            .area(Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top)))
            .frame(theme::dialog(&ctx.global_style()))
            .backdrop_color(Color32::from_black_alpha(150));
        let shown = modal.show(ctx, |ui| {
            ui.set_width(WIDTH.min(ctx.content_rect().width() - 60.0));
            match &mut self {
                Self::Players(variant, setup) => players::show(ui, scene, variant, setup),
                Self::Settings => settings::show(ui, scene),
                Self::Engine(form) => form.show(ui, scene),
            }
        });
        // A stray click must not throw away what was typed.
        let clicked_away = shown.backdrop_response.clicked() && !matches!(self, Self::Engine(_));
        let next = match shown.inner {
            Next::Stay if !clicked_away => return Some(self),
            Next::Stay | Next::Back => self.parent(),
            Next::Open(dialog) => Some(dialog),
        };
        ctx.request_repaint();
        next
    }
}

/// A dialog's title, and its contents, which scroll in a small window.
fn body<R>(ui: &mut Ui, title: String, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.heading(title);
    ui.add_space(4.0);
    let height = ui.ctx().content_rect().height() - TRIMMINGS;
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show(ui, contents).inner
}

/// The buttons at the foot of a dialog. Returns whether each was clicked.
fn footer<const N: usize>(ui: &mut Ui, buttons: [(Button, bool); N]) -> [bool; N] {
    ui.add_space(6.0);
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), BUTTON_HEIGHT));
    let mut slots = side_by_side::<N>(row).into_iter();
    buttons.map(|(button, enabled)| {
        slots.next().is_some_and(|slot| button_at(ui, slot, enabled, button).clicked())
    })
}

/// A row of a form: a label, and the widget that it names.
fn field(ui: &mut Ui, label: String, widget: impl FnOnce(&mut Ui) -> Response) {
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
fn remark(ui: &mut Ui, text: String) {
    ui.horizontal_top(|ui| {
        ui.add_space(LABEL_WIDTH + theme::GAP);
        ui.add(Label::new(theme::faint(text)).wrap());
    });
}

/// Buttons side by side, of which one is chosen.
fn segments<T: PartialEq>(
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
fn list<T: PartialEq>(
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
