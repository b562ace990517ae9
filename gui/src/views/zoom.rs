//! The window's size, and the zoom that a very small one needs.

use eframe::egui::{Vec2, vec2};

use super::panels::engine_log;

pub const START_SIZE: Vec2 = vec2(1080.0, 720.0);
pub const MIN_SIZE: Vec2 = vec2(400.0, 400.0);

/// With less room than this, wide or tall, everything shrinks so that nothing is cut off.
const SMALL: [Vec2; 2] = [vec2(760.0, 520.0), vec2(420.0, 740.0)];
/// The same while a panel is shown.
const SMALL_WITH_PANEL: [Vec2; 2] = [vec2(800.0, 600.0), vec2(440.0, 900.0)];
/// The zoom goes in steps, since each new one draws every glyph again.
const STEP: f32 = 1.0 / 16.0;

/// Never more than 1: a larger window shows more, in text of the same size.
pub fn fitting_zoom(window: Vec2, shows_log: bool, has_panel: bool) -> f32 {
    let room = if shows_log { window - engine_log::room_taken(window) } else { window };
    let [wide, tall] = if has_panel { SMALL_WITH_PANEL } else { SMALL };
    let zoom = (room / wide).min_elem().max((room / tall).min_elem());
    ((zoom / STEP).floor() * STEP).clamp(0.25, 1.0)
}
