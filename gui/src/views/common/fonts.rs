//! Finds the system's Chinese fonts, and tells whether a text can be drawn.

use std::sync::Arc;

use eframe::egui::{Context, FontId};
use egui_system_font_provider::SystemFontProvider;

use crate::settings::Language;

/// Looks to the system for the characters that the built-in font lacks. Many have a different
/// shape in each Chinese script and in Japanese, so the choice follows the language.
pub fn prefer(ctx: &Context, language: Language) {
    let script = if language == Language::English { Language::Simplified } else { language };
    let provider = SystemFontProvider::new().with_locale(Some(script.tag()));
    ctx.set_font_providers(vec![Arc::new(provider)]);
}

pub fn can_draw(ctx: &Context, text: &str) -> bool {
    let font = FontId::default();
    ctx.fonts_mut(|fonts| text.chars().all(|c| c.is_ascii() || fonts.has_glyph(&font, c)))
}
