//! The rows of a dialog that choose the board and the rules.

use std::collections::BTreeSet;

use eframe::egui::Ui;
use heibai_rules::Variant;

use super::{field, remark, segments};
use crate::games::{features, vary};
use crate::views::Scene;

pub fn show(ui: &mut Ui, scene: &Scene, variant: &mut Variant) {
    let (texts, game) = (scene.texts, variant.game());
    let (mut size, mut rules) = (variant.size(), variant.rules());
    // A flag or the settings file may have chosen a size that is not on the menu.
    let in_play = scene.app.flow.game().variant().size();
    let sizes: BTreeSet<_> = features(game).sizes.iter().copied().chain([in_play]).collect();
    let sizes = sizes.into_iter().map(|size| (size, format!("{size}×{size}")));
    field(ui, texts.get("board-size"), |ui| segments(ui, &mut size, sizes));
    let rule_sets = game.rule_sets().iter().map(|&rules| (rules, texts.rules(rules)));
    field(ui, texts.get("rules"), |ui| segments(ui, &mut rules, rule_sets));
    remark(ui, texts.get(&format!("rules-{rules}-help")));
    *variant = vary(*variant, Some(size), Some(rules.name())).unwrap_or(*variant);
}
