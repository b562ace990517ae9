//! The count of a game of Go, part by part.

use eframe::egui::{Label, Rect, RichText, Ui};
use heibai_rules::Color;
use heibai_rules::go::{Scoring, Sum};

use crate::views::common::{Scene, card, table_row, theme};

pub fn show(ui: &mut Ui, scene: &Scene, rect: Rect) {
    let Scene { flow, texts, .. } = *scene;
    card(ui, "count", rect, |ui| {
        let Some(count) = flow.count() else { return };
        let rules = flow.game().variant().rules();
        let by_territory = rules.scoring() == Scoring::Territory;
        let sums = Color::BOTH.map(|color| count.sum(color));
        let parts = [
            ("count-territory", true, sums.map(|sum| sum.territory as f32)),
            ("count-stones", !by_territory, sums.map(|sum| sum.stones as f32)),
            ("count-prisoners", by_territory, sums.map(|sum| sum.prisoners as f32)),
            ("handicap", sums[1].handicap > 0, sums.map(|sum| sum.handicap as f32)),
            ("komi", true, sums.map(|sum| sum.komi.points())),
        ];
        table_row(ui, "", Color::BOTH.map(|color| theme::faint(texts.color(color))));
        for (id, _, part) in parts.into_iter().filter(|&(_, counts, _)| counts) {
            table_row(ui, &texts.get(id), part.map(|points| RichText::new(points.to_string())));
        }
        ui.separator();
        let total = |sum: Sum| {
            RichText::new(sum.total().to_string()).size(20.0).color(scene.palette.accent)
        };
        table_row(ui, &texts.get("count-total"), sums.map(total));
        if flow.is_counting() {
            let id = if rules.has_dead_stones() { "count-help" } else { "count-all-alive" };
            ui.add(Label::new(theme::faint(texts.get(id))).wrap());
        }
    });
}
