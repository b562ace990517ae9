//! The score cards: who has each colour, whose turn it is, and any score.

use eframe::egui::{
    Align, Label, Layout, Rect, RichText, Role, Stroke, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};
use heibai_rules::Color;

use super::widgets::place;
use super::{Scene, board};
use crate::flow::Player;
use crate::games::features;
use crate::setup::Style;
use crate::theme;

pub const HEIGHT: f32 = 62.0;
const STONE_RADIUS: f32 = 17.0;

pub fn show(ui: &mut Ui, scene: &Scene, color: Color, rect: Rect) {
    let flow = &scene.app.flow;
    let position = flow.position();
    let has_turn = flow.outcome().is_none() && position.to_move() == color;
    let edge = if has_turn { Stroke::new(1.5, theme::GOLD) } else { Stroke::NONE };
    ui.painter().rect(rect, theme::RADIUS, theme::RAISED, edge, StrokeKind::Inside);

    let inner = rect.shrink2(vec2(12.0, 10.0));
    let stone = pos2(inner.left() + STONE_RADIUS, inner.center().y);
    board::painter(position.variant().game()).stone(ui.painter(), stone, STONE_RADIUS, color);

    let inner = inner.with_min_x(stone.x + STONE_RADIUS + 10.0);
    let mut words = inner;
    if features(position.variant().game()).has_score {
        words.set_right(show_score(ui, scene, color, inner).left() - 4.0);
    }
    let (name, detail) = describe(scene, color);
    if detail.is_none() {
        words = words.shrink2(vec2(0.0, 10.0));
    }
    place(ui, &format!("{color} name"), words, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.add(Label::new(RichText::new(name).size(17.0)).truncate());
        if let Some(detail) = detail {
            ui.add(Label::new(theme::faint(detail)).truncate());
        }
    });
}

fn show_score(ui: &mut Ui, scene: &Scene, color: Color, within: Rect) -> Rect {
    let score = scene.app.flow.position().score(color);
    place(ui, &format!("{color} score"), within, |ui| {
        let spoken = [("color", &scene.texts.color(color) as _), ("score", &score as _)];
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = ui.label(RichText::new(score.to_string()).size(30.0));
            let spoken = scene.texts.with("score-card", &spoken);
            label.widget_info(|| WidgetInfo::labeled(Role::Label, true, &spoken));
            label.rect
        })
        .inner
    })
}

/// A player's name, and a word about them.
fn describe(scene: &Scene, color: Color) -> (String, Option<String>) {
    let Scene { app, texts, .. } = scene;
    let seat = match app.flow.player(color) {
        Player::Engine(seat) => seat,
        Player::Person if app.flow.lone_person().is_none() => return (texts.color(color), None),
        Player::Person => return (texts.get("you"), Some(texts.color(color))),
    };
    let computer = app.computer(seat);
    let detail = match (&computer.engine, computer.style) {
        (Some(_), _) => return (computer.name().to_owned(), Some(texts.color(color))),
        (None, Style::Best) => texts.with("card-level", &[("level", &texts.level(computer.level))]),
        (None, style) => texts.get(&format!("style-{}", style.name())),
    };
    let name = if app.flow.is_watched() { computer.name().into() } else { texts.get("computer") };
    (name, Some(detail))
}
