//! Colours, sizes and the look of widgets. Each board painter has its own colours.

use eframe::egui::style::ScrollStyle;
use eframe::egui::{
    Button, Color32, Context, CornerRadius, CursorIcon, FontId, Frame, Margin, RichText, Stroke,
    Style, TextStyle, Theme, vec2,
};

// No green here comes near the felt's, by which screenshot checks find the board.
pub const GROUND: Color32 = Color32::from_rgb(20, 30, 20);
pub const SUNKEN: Color32 = Color32::from_rgb(14, 21, 15);
pub const CARD: Color32 = Color32::from_rgb(30, 41, 32);
pub const RAISED: Color32 = Color32::from_rgb(46, 58, 48);
const HOVERED: Color32 = Color32::from_rgb(64, 77, 66);
pub const TEXT: Color32 = Color32::from_rgb(238, 240, 230);
pub const FAINT: Color32 = Color32::from_rgb(164, 177, 162);
pub const GOLD: Color32 = Color32::from_rgb(236, 190, 74);
const DARK_GOLD: Color32 = Color32::from_rgb(96, 78, 30);
pub const HINT: Color32 = Color32::from_rgb(130, 205, 255);
pub const WARNING: Color32 = Color32::from_rgb(255, 190, 150);
pub const WARNING_GROUND: Color32 = Color32::from_rgb(64, 38, 28);

pub const GAP: f32 = 8.0;
pub const BUTTON_HEIGHT: f32 = 34.0;
pub const RADIUS: u8 = 10;

pub fn install(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        set_sizes(style);
        set_colors(style);
        style.interaction.selectable_labels = false;
    });
}

pub fn card() -> Frame {
    Frame::new().fill(CARD).corner_radius(RADIUS).inner_margin(Margin::symmetric(12, 8))
}

pub fn dialog(style: &Style) -> Frame {
    Frame::window(style).inner_margin(18)
}

/// The one button of a view that most people want.
pub fn primary_button(text: String) -> Button<'static> {
    Button::new(RichText::new(text).color(SUNKEN)).fill(GOLD)
}

pub fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(FAINT)
}

fn set_sizes(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(13.0)),
        (TextStyle::Body, FontId::proportional(15.0)),
        (TextStyle::Button, FontId::proportional(15.0)),
        (TextStyle::Heading, FontId::proportional(22.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP);
    spacing.button_padding = vec2(10.0, 5.0);
    spacing.interact_size.y = 28.0;
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = GAP;
    spacing.combo_height = 420.0;
    // A bar that is always seen tells that there is more.
    spacing.scroll =
        ScrollStyle { foreground_color: true, dormant_handle_opacity: 0.3, ..ScrollStyle::thin() };
}

fn set_colors(style: &mut Style) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = GROUND;
    visuals.window_fill = CARD;
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.window_corner_radius = CornerRadius::same(14);
    visuals.extreme_bg_color = SUNKEN;
    visuals.weak_text_color = Some(FAINT.gamma_multiply(0.7));
    visuals.selection.bg_fill = DARK_GOLD;
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 226, 150));
    visuals.slider_trailing_fill = true;
    visuals.interact_cursor = Some(CursorIcon::PointingHand);
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, CARD, RAISED),
        (&mut widgets.inactive, RAISED, Color32::TRANSPARENT),
        (&mut widgets.hovered, HOVERED, FAINT.gamma_multiply(0.5)),
        (&mut widgets.open, HOVERED, Color32::TRANSPARENT),
        (&mut widgets.active, HOVERED, TEXT),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke = Stroke::new(1.5, TEXT);
        widget.corner_radius = CornerRadius::same(6);
        widget.expansion = 0.0;
    }
}
