//! The overlay that ends a game.

use eframe::egui::{
    Button, Color32, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use heibai_records::{Margin, Verdict};
use heibai_rules::{Color, Outcome};

use super::network;
use crate::app::Action;
use crate::settings::BoardSet;
use crate::views::board::painter_of;
use crate::views::common::{BUTTON_HEIGHT, Scene, button_at, side_by_side, theme};

const WIDTH: f32 = 390.0;
/// The card's height, and how far down in it the verdict, the margin and the remark are.
const WITH_SCORE: (f32, [f32; 3]) = (212.0, [24.0, 74.0, 116.0]);
const WITHOUT_SCORE: (f32, [f32; 3]) = (168.0, [16.0, 52.0, 78.0]);

pub fn show(ui: &mut Ui, scene: &mut Scene, outcome: Outcome, board: Rect, line: Option<Rect>) {
    let Scene { app, texts, .. } = *scene;
    if ui.interact(board, ui.scope_id().with("result"), Sense::CLICK).clicked() {
        scene.act(Action::NewGame);
    }
    let level = texts.level(app.adaptive_level(), app.rank_of(app.adaptive_level()));
    let next_level = texts.with("next-level", &[("level", &level)]);
    let remark = if app.current.setup.adapts() && app.mode() == app.current.setup.mode {
        next_level
    } else if let Some((news, _)) = network::detail(scene) {
        news
    } else {
        texts.get("play-again-help")
    };

    let has_score = scores(scene).is_some();
    let (height, [verdict_y, margin_y, remark_y]) =
        if has_score { WITH_SCORE } else { WITHOUT_SCORE };
    let card = place_card(vec2(board.width().min(WIDTH), height), board, line);
    let shade = Color32::from_black_alpha(if line.is_some() { 50 } else { 110 });
    let edge = Stroke::new(1.0, scene.palette.raised);
    ui.painter().rect_filled(board, if app.board_set == BoardSet::Classic { 12 } else { 0 }, shade);
    ui.painter().add(ui.visuals().window_shadow.as_shape(card, 14));
    ui.painter().rect(card, 14, scene.palette.card, edge, StrokeKind::Inside);

    let inner = card.shrink(16.0);
    let mut line = |y: f32, text: RichText| {
        let center = inner.center_top() + vec2(0.0, y);
        let rect = Rect::from_center_size(center, vec2(inner.width(), 40.0));
        ui.place(rect, Label::new(text).truncate());
    };
    line(verdict_y, RichText::new(verdict(scene, outcome)).size(30.0).color(scene.palette.accent));
    let scores = scores(scene).map(|scores| RichText::new(scores).size(26.0));
    line(margin_y, scores.unwrap_or(RichText::new(margin(scene)).size(17.0)));
    line(remark_y, theme::faint(remark));
    if has_score {
        let painter = painter_of(scene);
        for (color, x) in Color::BOTH.into_iter().zip([-110.0, 110.0]) {
            painter.stone(ui.painter(), inner.center_top() + vec2(x, margin_y), 15.0, color);
        }
    }

    let slots = side_by_side::<3>(inner.with_min_y(inner.bottom() - BUTTON_HEIGHT));
    let buttons = [
        (theme::primary_button(texts.get("play-again")), Action::NewGame),
        (Button::new(texts.get("review")), Action::Review(Default::default())),
        (Button::new(texts.get("view-board")), Action::DismissResult),
    ];
    for (slot, (button, action)) in slots.into_iter().zip(buttons) {
        if button_at(ui, slot, app.permits(&action), button).clicked() {
            scene.act(action);
        }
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
    match (outcome, scene.flow.local_side()) {
        (Outcome::Draw, _) => scene.texts.get("draw"),
        (Outcome::Win(winner), None) => scene.texts.about("color-wins", winner),
        (Outcome::Win(winner), Some(person)) if winner == person => scene.texts.get("you-win"),
        (Outcome::Win(_), _) if scene.flow.is_against_friend() => scene.texts.get("friend-wins"),
        (Outcome::Win(_), Some(_)) => scene.texts.get("computer-wins"),
    }
}

/// How they won: the score, the line, a resignation or the clock.
pub fn margin(scene: &Scene) -> String {
    let Scene { flow, texts, .. } = scene;
    let (count, number) = (flow.winning_line().len(), flow.game().moves().len());
    match (flow.verdict(), scores(scene)) {
        (Some(Verdict::Win(winner, Margin::Resignation)), _) => {
            texts.about("resigned", winner.opponent())
        }
        (Some(Verdict::Win(winner, Margin::Time)), _) => {
            texts.about("out-of-time", winner.opponent())
        }
        (Some(Verdict::Win(winner, Margin::Forfeit)), _) => {
            texts.about("forfeited", winner.opponent())
        }
        (_, Some(scores)) if flow.count().is_none() => scores,
        _ if count > 0 => texts.with("in-a-row", &[("count", &count), ("number", &number)]),
        (Some(Verdict::Win(_, Margin::Points(points))), _) => {
            texts.with("won-by", &[("points", &points)])
        }
        (_, Some(scores)) => scores,
        _ if flow.position().stones().count() == flow.game().variant().points().count() => {
            texts.get("board-full")
        }
        _ if flow.is_against_friend() => texts.get("by-agreement"),
        _ => texts.get("as-recorded"),
    }
}

/// Black's and White's, if the game was decided by them.
fn scores(scene: &Scene) -> Option<String> {
    let (flow, position) = (scene.flow, scene.flow.position());
    let is_counted = flow.count().is_some()
        || !position.variant().game().has().territory && position.outcome().is_some();
    let is_cut_short =
        matches!(flow.verdict(), Some(Verdict::Win(_, Margin::Resignation | Margin::Time)));
    (position.variant().game().has().score && is_counted && !is_cut_short)
        .then(|| Color::BOTH.map(|color| position.score(color).to_string()).join(" – "))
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
            let card = place_card(vec2(WIDTH, WITHOUT_SCORE.0), board, Some(line));
            assert!(board.contains_rect(card) && !card.intersects(line), "{line}");
        }
    }
}
