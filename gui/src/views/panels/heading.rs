//! The row over the cards: the board and the rules, or the opening's name.

use eframe::egui::{Button, Label, Rect, Ui};

use crate::app::Permission;
use crate::games::{has_variants, openings};
use crate::views::common::{DialogKind, Scene, place, theme};

pub const HEIGHT: f32 = 26.0;

pub fn show(ui: &mut Ui, scene: &mut Scene, rect: Rect) {
    let (Scene { app, texts, .. }, variant) = (&*scene, scene.flow.game().variant());
    let mut is_clicked = false;
    place(ui, "heading", rect, |ui| {
        ui.horizontal_centered(|ui| {
            if has_variants(variant.game()) {
                is_clicked = ui
                    .add_enabled(app.allows(Permission::Leave), Button::new(texts.variant(variant)))
                    .clicked();
            }
            let komi = variant
                .game()
                .has()
                .komi
                .then(|| format!("{} {}", texts.get("komi"), variant.komi()));
            let plain = || (!has_variants(variant.game())).then(|| texts.game(variant.game()));
            if let Some(text) = komi.or_else(|| opening(scene)).or_else(plain) {
                ui.add(Label::new(theme::faint(text).size(theme::BODY_SIZE)).truncate());
            }
        })
    });
    if is_clicked {
        scene.opened = Some(DialogKind::NewGame);
    }
}

pub fn opening(scene: &Scene) -> Option<String> {
    let name = openings::name(scene.flow.game())?;
    Some(scene.texts.with("opening", &[("name", &scene.texts.get(name))]))
}
