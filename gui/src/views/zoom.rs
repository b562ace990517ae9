//! The window's size, and the zoom that suits it.

use eframe::egui::{Vec2, vec2};

use super::panels::engine_log;

pub const START_SIZE: Vec2 = vec2(1000.0, 700.0);
pub const MIN_SIZE: Vec2 = vec2(400.0, 400.0);

/// With less room than this, wide or tall, everything shrinks so that nothing is cut off.
const SMALL: [Vec2; 2] = [vec2(780.0, 490.0), vec2(420.0, 720.0)];
/// The same while a panel is shown.
const SMALL_WITH_PANEL: [Vec2; 2] = [vec2(820.0, 600.0), vec2(440.0, 900.0)];
/// In a larger window than this, the text grows to keep up with the board.
const LARGE: [Vec2; 2] = [vec2(1080.0, 760.0), vec2(680.0, 960.0)];
/// The zoom goes in steps, since each new one draws every glyph again.
const STEP: f32 = 1.0 / 16.0;

pub fn fitting_zoom(window: Vec2, shows_log: bool, has_panel: bool) -> f32 {
    let scale = |size: Vec2, [wide, tall]: [Vec2; 2]| {
        (size / wide).min_elem().max((size / tall).min_elem())
    };
    let room = if shows_log { window - engine_log::room_taken(window) } else { window };
    let zoom = scale(room, if has_panel { SMALL_WITH_PANEL } else { SMALL })
        .min(scale(window, LARGE).max(1.0));
    ((zoom / STEP).floor() * STEP).clamp(0.25, 4.0)
}
