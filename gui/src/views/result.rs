//! The overlay that ends a game.

use eframe::egui::{
    Button, Color32, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use heibai_rules::{Color, Outcome};

use super::widgets::{button_at, side_by_side};
use super::{Scene, board};
use crate::app::Action;
use crate::games::features;
use crate::theme::{self, BUTTON_HEIGHT};

/// The card's height, and how far down in it the verdict, the margin and the remark are.
const WITH_SCORE: (f32, [f32; 3]) = (212.0, [24.0, 74.0, 116.0]);
const WITHOUT_SCORE: (f32, [f32; 3]) = (168.0, [16.0, 52.0, 78.0]);

pub fn show(ui: &mut Ui, scene: &mut Scene, outcome: Outcome, board: Rect, line: Option<Rect>) {
    let Scene { app, texts, .. } = *scene;
    if ui.interact(board, ui.scope_id().with("result"), Sense::CLICK).clicked() {
        scene.act(Action::NewGame);
    }
    let next_level = texts.with("next-level", &[("level", &texts.level(app.adaptive_level()))]);
    let remark = if app.setup.adapts() { next_level } else { texts.get("play-again-help") };

    let has_score = features(app.game()).has_score;
    let (height, [verdict_y, margin_y, remark_y]) =
        if has_score { WITH_SCORE } else { WITHOUT_SCORE };
    let card = place_card(vec2(board.width().min(330.0), height), board, line);
    let shade = Color32::from_black_alpha(if line.is_some() { 50 } else { 110 });
    let edge = Stroke::new(1.0, theme::GOLD);
    ui.painter().rect_filled(board, board::CORNER_RADIUS, shade);
    ui.painter().add(ui.visuals().window_shadow.as_shape(card, 14));
    ui.painter().rect(card, 14, theme::CARD, edge, StrokeKind::Inside);

    let inner = card.shrink(16.0);
    let mut line = |y: f32, text: RichText| {
        let center = inner.center_top() + vec2(0.0, y);
        let rect = Rect::from_center_size(center, vec2(inner.width(), 40.0));
        ui.place(rect, Label::new(text).truncate());
    };
    line(verdict_y, RichText::new(verdict(scene, outcome)).size(30.0).color(theme::GOLD));
    line(margin_y, RichText::new(margin(scene)).size(if has_score { 26.0 } else { 17.0 }));
    line(remark_y, theme::faint(remark));
    if has_score && app.flow.resigned().is_none() {
        let painter = board::painter(app.flow.game().variant().game());
        for (color, x) in Color::BOTH.into_iter().zip([-76.0, 76.0]) {
            painter.stone(ui.painter(), inner.center_top() + vec2(x, margin_y), 15.0, color);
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

/// The middle of the board, or else the place that hides least of the winning line.
fn place_card(size: Vec2, board: Rect, line: Option<Rect>) -> Rect {
    let middle = Rect::from_center_size(board.center(), size);
    let Some(line) = line else { return middle };
    let reach = ((board.height() - size.y) / 2.0 - theme::GAP).max(0.0);
    let distance = |card: &Rect| (card.center().y - line.center().y).abs();
    let [top, bottom] = [-reach, reach].map(|down| middle.translate(vec2(0.0, down)));
    let farthest = if distance(&top) >= distance(&bottom) { top } else { bottom };
    if middle.intersects(line.expand(theme::GAP)) { farthest } else { middle }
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

/// How they won: the score, the line, or a resignation.
pub fn margin(scene: &Scene) -> String {
    let flow = &scene.app.flow;
    let (count, number) = (flow.winning_line().len(), flow.game().moves().len());
    match flow.resigned() {
        Some(loser) => scene.texts.about("resigned", loser),
        None if features(scene.app.game()).has_score => {
            Color::BOTH.map(|color| flow.position().score(color).to_string()).join(" – ")
        }
        None if count == 0 => scene.texts.get("board-full"),
        None => scene.texts.with("in-a-row", &[("count", &count), ("number", &number)]),
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::Pos2;

    use super::*;

    #[test]
    fn the_card_leaves_any_winning_line_in_view() {
        let board = Rect::from_min_size(Pos2::ZERO, Vec2::splat(660.0));
        for top in (30..=430).step_by(40) {
            let line = Rect::from_min_size(Pos2::new(230.0, top as f32), Vec2::splat(200.0));
            let card = place_card(vec2(330.0, WITHOUT_SCORE.0), board, Some(line));
            assert!(board.contains_rect(card) && !card.intersects(line), "{line}");
        }
    }
}
