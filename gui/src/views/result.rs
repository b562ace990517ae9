//! The overlay that ends a game.

use eframe::egui::{Button, Color32, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use heibai_rules::{Color, Outcome};

use super::widgets::{button_at, side_by_side};
use super::{Scene, board};
use crate::app::Action;
use crate::theme::{self, BUTTON_HEIGHT};

pub fn show(ui: &mut Ui, scene: &mut Scene, outcome: Outcome, board: Rect) {
    let Scene { app, texts, .. } = *scene;
    if ui.interact(board, ui.scope_id().with("result"), Sense::CLICK).clicked() {
        scene.act(Action::NewGame);
    }
    let next_level = texts.with("next-level", &[("level", &texts.level(app.adaptive_level()))]);
    let remark = if app.setup.adapts() { next_level } else { texts.get("play-again-help") };

    let card = Rect::from_center_size(board.center(), vec2(board.width().min(330.0), 212.0));
    let edge = Stroke::new(1.0, theme::GOLD);
    ui.painter().rect_filled(board, board::CORNER_RADIUS, Color32::from_black_alpha(110));
    ui.painter().add(ui.visuals().window_shadow.as_shape(card, 14));
    ui.painter().rect(card, 14, theme::CARD, edge, StrokeKind::Inside);

    let inner = card.shrink(16.0);
    let mut line = |y: f32, text: RichText| {
        let center = inner.center_top() + vec2(0.0, y);
        let rect = Rect::from_center_size(center, vec2(inner.width(), 40.0));
        ui.place(rect, Label::new(text).truncate());
    };
    line(24.0, RichText::new(verdict(scene, outcome)).size(30.0).color(theme::GOLD));
    line(74.0, RichText::new(margin(scene)).size(26.0));
    line(116.0, theme::faint(remark));
    if app.flow.resigned().is_none() {
        let painter = board::painter(app.flow.game().variant().game());
        for (color, x) in Color::BOTH.into_iter().zip([-76.0, 76.0]) {
            painter.stone(ui.painter(), inner.center_top() + vec2(x, 74.0), 15.0, color);
        }
    }

    let [left, right] = side_by_side(inner.with_min_y(inner.bottom() - BUTTON_HEIGHT));
    if button_at(ui, left, true, theme::primary_button(texts.get("play-again"))).clicked() {
        scene.act(Action::NewGame);
    }
    if button_at(ui, right, true, Button::new(texts.get("view-board"))).clicked() {
        scene.act(Action::PutResultAside);
    }
}

/// Who won.
pub fn verdict(scene: &Scene, outcome: Outcome) -> String {
    match (outcome, scene.app.flow.lone_person()) {
        (Outcome::Draw, _) => scene.texts.get("draw"),
        (Outcome::Win(winner), None) => scene.texts.about("color-wins", winner),
        (Outcome::Win(winner), Some(person)) if winner == person => scene.texts.get("you-win"),
        (Outcome::Win(_), Some(_)) => scene.texts.get("computer-wins"),
    }
}

/// How they won: the score, or a resignation.
pub fn margin(scene: &Scene) -> String {
    let flow = &scene.app.flow;
    match flow.resigned() {
        Some(loser) => scene.texts.about("resigned", loser),
        None => Color::BOTH.map(|color| flow.position().score(color).to_string()).join(" – "),
    }
}
