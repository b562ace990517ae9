//! The rows of the new game dialog that suggest a handicap and a komi from the person's rank.

use eframe::egui::{Button, Ui};
use heibai_rules::{Color, Variant};

use crate::games::Rank;
use crate::settings::{HumanSide, Setup};
use crate::views::common::{Scene, field, list};

pub fn show(ui: &mut Ui, scene: &Scene, opponent: Rank, variant: &mut Variant, setup: &mut Setup) {
    let texts = scene.texts;
    let ranks = Rank::all().map(|rank| (Some(rank), texts.rank(rank)));
    let choices = [(None, texts.get("rank-unknown"))].into_iter().chain(ranks).collect();
    field(ui, texts.get("your-rank"), |ui| list(ui, "rank", &mut setup.rank, choices));
    let Some(own) = setup.rank else { return };
    let Some(terms) = own.fair_terms(opponent, *variant) else { return };
    let (side, color) = match opponent.is_weaker_than(own) {
        true => (HumanSide::White, Color::White),
        false => (HumanSide::Black, Color::Black),
    };
    let text = texts.with(
        if terms.handicap() > 0 { "fair-handicap" } else { "fair-komi" },
        &[("color", &texts.color(color)), ("count", &terms.handicap()), ("komi", &terms.komi())],
    );
    let is_in_use = (*variant, setup.human) == (terms, side);
    field(ui, texts.get("fair-terms"), |ui| {
        let button = ui.add(Button::new(text).selected(is_in_use).truncate());
        if button.clicked() {
            (*variant, setup.human) = (terms, side);
        }
        button
    });
}
