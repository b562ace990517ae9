//! The open dialog: how it opens, is shown and closes.

use eframe::egui::{Align2, Color32, Context, Id, Modal, vec2};
use heibai_rules::Variant;

use super::engine::EngineForm;
use super::frame::Next;
use super::go_networks::NetworksForm;
use super::info::InfoForm;
use super::network::{HostForm, JoinForm};
use super::path::PathForm;
use super::{analysis, games, keys, players, quit, settings};
use crate::app::Action;
use crate::settings::Setup;
use crate::views::common::{DialogKind, Scene, theme};

const WIDTH: f32 = 440.0;
const WIDE: f32 = 620.0;
const WIDEST: f32 = 1000.0;
const TALLEST: f32 = 640.0;

/// An open dialog, with what has been chosen in it so far.
pub enum Dialog {
    Players(Variant, Box<Setup>),
    Settings,
    Engine(EngineForm),
    Path(PathForm),
    Host(HostForm),
    Join(JoinForm),
    Info(InfoForm),
    Analysis,
    GoNetworks(NetworksForm),
    Keys,
    /// Open for as long as the app has a list.
    Games,
    Quit,
}

impl Dialog {
    pub fn open(kind: DialogKind, scene: &mut Scene) -> Self {
        let app = scene.app;
        match kind {
            DialogKind::NewGame => {
                Self::Players(app.flow().game().variant(), Box::new(app.current.setup.clone()))
            }
            DialogKind::Engine(saved) => {
                Self::Engine(saved.as_ref().map(EngineForm::editing).unwrap_or_default())
            }
            DialogKind::Settings => Self::Settings,
            DialogKind::Path(purpose) => Self::Path(PathForm::new(purpose, app)),
            DialogKind::Host => Self::Host(HostForm::new(app)),
            DialogKind::Join(invitation) => Self::Join(JoinForm::new(app, invitation)),
            DialogKind::Info => Self::Info(InfoForm::new(app)),
            DialogKind::Analysis => Self::Analysis,
            DialogKind::GoNetworks => {
                scene.act(Action::ListGoNetworks);
                Self::GoNetworks(NetworksForm::new(app))
            }
            DialogKind::Keys => Self::Keys,
            DialogKind::Quit => Self::Quit,
        }
    }

    /// Whether Esc closes it even from a text field, which then has the keyboard from the start or
    /// holds nothing that would be lost.
    pub fn is_for_typing(&self) -> bool {
        matches!(self, Self::Path(_) | Self::Games | Self::Join(_) | Self::Settings)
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
            let width = match self {
                Self::Games | Self::Keys => WIDEST,
                Self::Path(_) | Self::Join(_) | Self::GoNetworks(_) => WIDE,
                _ => WIDTH,
            };
            ui.set_width(width.min(ctx.content_rect().width() - 60.0));
            match &mut self {
                Self::Players(variant, setup) => players::show(ui, scene, variant, setup),
                Self::Settings => settings::show(ui, scene),
                Self::Engine(form) => form.show(ui, scene),
                Self::Path(form) => form.show(ui, scene),
                Self::Host(form) => form.show(ui, scene),
                Self::Join(form) => form.show(ui, scene),
                Self::Info(form) => form.show(ui, scene),
                Self::Analysis => analysis::show(ui, scene),
                Self::GoNetworks(form) => form.show(ui, scene),
                Self::Keys => keys::show(ui, scene),
                Self::Games => games::show(ui, scene),
                Self::Quit => quit::show(ui, scene),
            }
        });
        // A stray click must not throw away what was typed.
        let clicked_away = shown.backdrop_response.clicked()
            && !matches!(
                self,
                Self::Engine(_) | Self::Info(_) | Self::Path(_) | Self::Host(_) | Self::Join(_)
            );
        if matches!(shown.inner, Next::Stay) && !clicked_away {
            return Some(self);
        }
        ctx.request_repaint();
        self.close(scene)
    }
}
