//! The dialogs, and the frame that they share.

mod clock;
mod engine;
mod games;
mod network;
mod path;
mod players;
mod quit;
mod settings;
mod variant;

use eframe::egui::{Align2, Button, Color32, Context, Id, Modal, ScrollArea, Ui, vec2};
use heibai_rules::Variant;

use super::Scene;
use super::widgets::{button_at, side_by_side};
use crate::app::{Action, App};
use crate::setup::Setup;
use crate::theme::{self, BUTTON_HEIGHT};
use engine::EngineForm;
use network::{HostForm, JoinForm};
use path::PathForm;
pub use path::Purpose;

const WIDTH: f32 = 440.0;
const WIDE: f32 = 620.0;
const TALLEST: f32 = 640.0;
/// The height of a dialog's margins, title and buttons, and of some air around it.
const TRIMMINGS: f32 = 160.0;

/// An open dialog, with what has been chosen in it so far.
pub enum Dialog {
    Players(Variant, Box<Setup>),
    Settings,
    Engine(EngineForm),
    Path(PathForm),
    Host(HostForm),
    Join(JoinForm),
    /// Open for as long as the app has a list.
    Games,
    Quit,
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

    pub fn host(app: &App) -> Self {
        Self::Host(HostForm::new(app))
    }

    pub fn join(app: &App) -> Self {
        Self::Join(JoinForm::new(app))
    }

    /// The dialog that joins a game, if pasted text is an invitation to one.
    pub fn of_pasted(text: &str) -> Option<Self> {
        JoinForm::of_pasted(text).map(Self::Join)
    }

    pub fn path(purpose: Purpose, app: &App) -> Self {
        Self::Path(PathForm::new(purpose, app))
    }

    /// Whether its text field has the keyboard from the start, and so cannot keep Esc to itself.
    pub fn is_for_typing(&self) -> bool {
        matches!(self, Self::Path(_) | Self::Games | Self::Join(_))
    }

    /// Returns the dialog that this one goes back to.
    pub fn close(self, scene: &mut Scene) -> Option<Self> {
        if matches!(self, Self::Games) && scene.app.files.listing.is_some() {
            scene.act(Action::CloseList);
        }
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
            let width = if self.is_for_typing() { WIDE } else { WIDTH };
            ui.set_width(width.min(ctx.content_rect().width() - 60.0));
            match &mut self {
                Self::Players(variant, setup) => players::show(ui, scene, variant, setup),
                Self::Settings => settings::show(ui, scene),
                Self::Engine(form) => form.show(ui, scene),
                Self::Path(form) => form.show(ui, scene),
                Self::Host(form) => form.show(ui, scene),
                Self::Join(form) => form.show(ui, scene),
                Self::Games => games::show(ui, scene),
                Self::Quit => quit::show(ui, scene),
            }
        });
        // A stray click must not throw away what was typed.
        let clicked_away = shown.backdrop_response.clicked()
            && !matches!(self, Self::Engine(_) | Self::Path(_) | Self::Host(_) | Self::Join(_));
        let next = match shown.inner {
            Next::Stay if !clicked_away => return Some(self),
            Next::Stay | Next::Back => self.close(scene),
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
