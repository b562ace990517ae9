//! The dialog that shows and changes a game's details.

use eframe::egui::{Button, Ui};
use heibai_records::Info;

use super::frame::{Next, body, footer};
use super::variant;
use crate::app::{Action, App};
use crate::flow::GameInfo;
use crate::views::common::{Scene, field, line, list, theme};

/// Each detail, its message, and an example of its form.
const FIELDS: [(Info, &str, &str); 9] = [
    (Info::Black, "color-black", ""),
    (Info::BlackRank, "info-black-rank", ""),
    (Info::White, "color-white", ""),
    (Info::WhiteRank, "info-white-rank", ""),
    (Info::Event, "column-event", ""),
    (Info::Round, "info-round", ""),
    (Info::Place, "info-place", ""),
    (Info::Date, "column-date", "2026-12-25"),
    (Info::Result, "column-result", "B+2.5, W+R, 0"),
];

pub struct InfoForm(GameInfo);

impl InfoForm {
    pub fn new(app: &App) -> Self {
        let (tree, variant) = (app.flow().tree(), app.flow().tree().variant());
        let texts = FIELDS.map(|(info, ..)| (info, tree.info(info).unwrap_or_default().to_owned()));
        Self(GameInfo { texts: texts.into(), rules: variant.rules(), komi: variant.komi() })
    }

    pub(super) fn show(&mut self, ui: &mut Ui, scene: &mut Scene) -> Next {
        let (Self(info), texts, game) = (self, scene.texts, scene.app.game());
        body(ui, texts.get("info-title"), |ui| {
            for ((_, text), (_, id, example)) in info.texts.iter_mut().zip(FIELDS) {
                field(ui, texts.get(id), |ui| ui.add(line(text).hint_text(example)));
            }
            if game.rule_sets().len() > 1 {
                let choices =
                    game.rule_sets().iter().map(|&rules| (rules, texts.rules(rules))).collect();
                field(ui, texts.get("rules"), |ui| list(ui, "rules", &mut info.rules, choices));
            }
            if game.has().komi {
                info.komi = variant::komi(ui, scene, info.komi).unwrap_or(info.komi);
            }
        });
        let apply = theme::primary_button(texts.get("apply"));
        let [cancel, apply] = footer(ui, [(Button::new(texts.get("cancel")), true), (apply, true)]);
        if apply {
            scene.act(Action::SetInfo(info.clone()));
        }
        if cancel || apply { Next::Back } else { Next::Stay }
    }
}
