//! What each of two watched engines makes of the game: its value, and the line that it expects.

use eframe::egui::{Label, Rect, Ui, pos2, vec2};
use heibai_rules::Color;

use crate::app::{App, Screen};
use crate::flow::EngineRole;
use crate::views::board::small_stone;
use crate::views::common::{Scene, place, theme, values};

pub const HEIGHT: f32 = 92.0;
const LINE_MOVES: usize = 20;

pub fn is_wanted(app: &App) -> bool {
    matches!(app.screen(), Screen::Play) && app.flow().is_watched() && app.flow().count().is_none()
}

pub fn show(ui: &mut Ui, scene: &Scene, rect: Rect) {
    ui.painter().rect_filled(rect, theme::RADIUS, scene.palette.card);
    let halves = rect.shrink2(vec2(12.0, 7.0)).split_top_bottom_at_fraction(0.5);
    for (color, half) in Color::BOTH.into_iter().zip(<[Rect; 2]>::from(halves)) {
        small_stone(ui.painter(), pos2(half.left() + 6.0, half.top() + 10.0), 6.0, color);
        let opinion = scene.flow.opinion(color);
        let value = opinion.map(|it| values::of_progress(scene, EngineRole::Watched(color), it));
        let value =
            value.filter(|it| !it.is_empty()).unwrap_or_else(|| scene.texts.get("no-value"));
        let line = opinion.map(|it| values::line(scene, &it.line, LINE_MOVES)).unwrap_or_default();
        place(ui, &format!("{color} opinion"), half.with_min_x(half.left() + 20.0), |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(value).truncate());
            ui.add(Label::new(theme::faint(line)).truncate());
        });
    }
}
