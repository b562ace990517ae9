//! The tools of the board editor.

use eframe::egui::{Label, Rect, RichText, Ui};
use heibai_rules::Color;

use crate::app::{Action, Edit, Editor};
use crate::views::common::{Scene, card, segments, theme};

pub fn show(ui: &mut Ui, scene: &mut Scene, editor: &Editor, rect: Rect) {
    let texts = scene.texts;
    card(ui, "editor", rect, |ui| {
        ui.spacing_mut().item_spacing.y = theme::GAP;
        if editor.stones_due().is_some() {
            ui.add(Label::new(theme::faint(texts.get("handicap-help"))).wrap());
            return;
        }
        let (mut brush, mut turn) = (editor.brush, editor.to_move);
        let stones = Color::BOTH.map(|it| (Some(it), texts.get(&format!("brush-{it}"))));
        ui.label(theme::faint(texts.get("brush")));
        segments(ui, &mut brush, [&stones[..], &[(None, texts.get("brush-erase"))]].concat());
        ui.label(theme::faint(texts.get("next-to-move")));
        segments(ui, &mut turn, Color::BOTH.map(|color| (color, texts.about("turn", color))));
        let edits = [
            (brush != editor.brush, Edit::Brush(brush)),
            (turn != editor.to_move, Edit::Turn(turn)),
            (ui.button(texts.get("clear-board")).clicked(), Edit::Clear),
        ];
        scene.actions.extend(edits.into_iter().filter(|it| it.0).map(|it| Action::Edit(it.1)));
        if let Err(cause) = editor.position() {
            let problem = texts.because("position-refused", &cause.into());
            ui.add(Label::new(RichText::new(problem).color(scene.palette.warning)).wrap());
        }
    });
}
